// Package serve runs the server from start to finish, as `runnel serve` does.
package serve

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/runnelhq/runnel/host/api"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
)

// AdminName is the first user's.
const AdminName = "admin"

const shutdownPatience = 5 * time.Second

// Options configure a server.
type Options struct {
	Hub tenant.Options
	// API lacks its Hub and Hosts.
	API    api.Options
	Listen string
	// TLS turns it on for loopback too. So do CertFile and KeyFile, which replace the
	// certificate that is made otherwise.
	TLS               bool
	CertFile, KeyFile string
	// AdminPassword is for the first start. Without it, ShowPassword is given a random one.
	AdminPassword string
	ShowPassword  func(password string)
	// ResetAdmin treats this start as the first, for one who is locked out.
	ResetAdmin bool
	// Seed, if set, is started in the root group while that is empty.
	Seed *flow.Flow
	// Ready is called once requests are answered.
	Ready func(url string)
}

// Run serves until ctx ends.
func Run(ctx context.Context, options Options) (err error) {
	// Nothing starts unless it can be stopped through the API.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	hub, err := tenant.Open(options.Hub)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hub.Close()) }()
	options.API.Hub = hub

	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(hub.Log.Handler(), slog.LevelDebug),
	}
	scheme, serve := "http", func() error { return server.Serve(listener) }
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() || options.TLS || options.CertFile != "" {
		certificate, err := loadCertificate(options)
		if err != nil {
			return err
		}
		server.TLSConfig, options.API.Hosts = &tls.Config{Certificates: []tls.Certificate{certificate}}, certificate.Leaf.DNSNames
		scheme, serve = "https", func() error { return server.ServeTLS(listener, "", "") }
	}
	if host, _, _ := net.SplitHostPort(options.Listen); host != "" {
		options.API.Hosts = append(options.API.Hosts, host)
	}
	handler, err := api.New(options.API)
	if err != nil {
		return err
	}
	if err := addAdmin(hub.Users, options); err != nil {
		return err
	}
	if options.Seed != nil {
		if err := seed(hub, options.Seed); err != nil {
			return fmt.Errorf("cannot start the seed flow: %w", err)
		}
	}
	server.Handler = handler
	server.RegisterOnShutdown(handler.EndStreams)

	failed := make(chan error, 1)
	go func() { failed <- serve() }()
	options.Ready(scheme + "://" + listener.Addr().String())
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownPatience)
	defer cancel()
	if server.Shutdown(patience) != nil {
		return errors.Join(err, server.Close())
	}
	return err
}

func addAdmin(users *auth.Directory, options Options) error {
	if len(users.Users(tenant.Main)) > 0 && !options.ResetAdmin {
		return nil
	}
	password := options.AdminPassword
	if password == "" {
		password = rand.Text()
	}
	_, err := users.Update(tenant.Main, AdminName, auth.Admin, &password)
	if refusal.KindOf(err) == refusal.NotFound {
		err = users.Add(auth.User{Name: AdminName, Tenant: tenant.Main, Role: auth.Admin}, &password)
	}
	if err != nil {
		return fmt.Errorf("cannot set up the user %s: %w", AdminName, err)
	}
	if options.AdminPassword == "" {
		options.ShowPassword(password)
	}
	return nil
}
