package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// retiredProperties declares what GetHTTP and PostHTTP, which only NiFi 1 has, have in common.
func retiredProperties() []sdk.Property {
	return []sdk.Property{
		{Name: sslService, Service: tlscontext.API, Description: "The keys and authorities for HTTPS. Without it, the system's authorities are trusted."},
		{Name: "Username", Description: "The account for a server that asks for basic or digest authentication."},
		{Name: "Password", Sensitive: true, Description: "Its password."},
		{Name: "Connection Timeout", Kind: sdk.Duration, Default: "30 sec", Required: true, Description: "How long connecting may take."},
		{Name: "Data Timeout", Kind: sdk.Duration, Default: "30 sec", Required: true, Description: "How long the server may be silent."},
		{Name: "User Agent", Description: "The User-Agent header."},
		proxy.Property(),
		{Name: "Proxy Host", Description: "An HTTP proxy to use if there is no Proxy Configuration Service."},
		{Name: "Proxy Port", Kind: sdk.Port, Description: "That proxy's port."},
	}
}

// retiredClient is InvokeHTTP's client under the [retiredProperties].
type retiredClient struct {
	host   sdk.Host
	client *httpclient.Client
	agent  string
	// basic is the Authorization header, which only the servers in challengers have asked for.
	basic       string
	challengers sync.Map
}

func newRetiredClient(c sdk.Config, o httpclient.Options) (r *retiredClient, err error) {
	r = &retiredClient{host: c.Host, agent: cmp.Or(c.Get("User Agent").Text, "Runnel")}
	o.TLS, o.Proxy, o.HTTP1Only, o.IdleTimeout, o.IdleConnections = tlscontext.Of(c.Get(sslService)), proxy.Of(c), true, 30*time.Second, 16
	o.ConnectTimeout, o.ReadTimeout, o.WriteTimeout = c.Get("Connection Timeout").Duration(), c.Get("Data Timeout").Duration(), c.Get("Data Timeout").Duration()
	if host, port := c.Get("Proxy Host"), c.Get("Proxy Port"); (host.IsSet || port.IsSet) && !c.Get(proxy.ServiceProperty).IsSet {
		o.Proxy, err = proxy.New(proxy.HTTP, host, port, sdk.Value{}, sdk.Value{})
	}
	if user, password := c.Get("Username"), c.Get("Password").Text; user.IsSet {
		o.Digest, r.basic = url.UserPassword(user.Text, password), httpclient.Basic(user.Text, password)
	}
	if target := c.Get("URL"); target.Expression == nil {
		if _, bad := httpclient.ParseURL(target.Text); bad != nil {
			err = errors.Join(err, sdk.Invalid(target.Name, "%v", bad))
		}
	}
	r.client = httpclient.New(c.Host, o)
	return r, err
}

func (r *retiredClient) Stop(context.Context) error {
	r.client.Close()
	return nil
}

// sendFunc is [exchange.send], or its like.
type sendFunc func(context.Context, *httpclient.Client, httpclient.Request) (*httpclient.Response, io.Reader, error)

// do sends a request, and again with the account if the server asks for that.
func (r *retiredClient) do(ctx context.Context, x *exchange, send sendFunc, request httpclient.Request) (*httpclient.Response, io.Reader, error) {
	if request.Header.Get("User-Agent") == "" {
		request.Header = request.Header.With("User-Agent", r.agent)
	}
	origin := request.URL.Scheme + "://" + request.URL.Host
	if _, asked := r.challengers.Load(origin); !asked {
		response, body, err := send(ctx, r.client, request)
		if err != nil || r.basic == "" || !wantsBasic(response) {
			return response, body, err
		}
		x.wait(response.Close)
		r.challengers.Store(origin, true)
	}
	request.Header = request.Header.With("Authorization", r.basic)
	return send(ctx, r.client, request)
}

func wantsBasic(r *httpclient.Response) bool {
	return r.Status == http.StatusUnauthorized && strings.Contains(strings.ToLower(r.Header.Joined().Get("WWW-Authenticate")), "basic")
}
