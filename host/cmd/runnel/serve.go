package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/serve"
	"github.com/runnelhq/runnel/web"
)

const adminPasswordVariable = "RUNNEL_ADMIN_PASSWORD"

func defaultServerDir() string { return filepath.Join(dataRoot, "server") }

type serveFlags struct {
	flowFlags
	serve.Options
	oidc   auth.OIDC
	config string
	seed   string
	level  slog.Level
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run flows under NiFi's REST API",
		Long: `Serve runs the engine, the REST API and the web UI: plain HTTP on loopback, and TLS anywhere else.

The first start adds the user admin, with the password in ` + adminPasswordVariable + `
or else a random one, which is printed once.

Each flag can also be a variable, such as RUNNEL_PUBLIC_URL for --public-url, or a
key in the YAML file that --config names.`,
		Args:    cobra.NoArgs,
		PreRunE: func(cmd *cobra.Command, _ []string) error { return fillFlags(cmd.Flags(), &f.config) },
		RunE:    work(func(cmd *cobra.Command, _ []string) error { return f.run(cmd) }),
	}
	f.registerSurroundings(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.config, "config", "", "read flags from a YAML `FILE`")
	flags.StringVar(&f.Hub.Dir, "data", defaultServerDir(), "keep everything in `DIR`")
	flags.StringVar(&f.Listen, "listen", "127.0.0.1:8080", "serve on `ADDR`")
	flags.StringVar(&f.Hub.Bind, "bind", "", "make processors listen on `ADDR` only")
	flags.StringVar(&f.Hub.KeyFile, "key-file", "", "keep the key to the secrets in `FILE` (default: in the data directory)")
	flags.BoolVar(&f.TLS, "tls", false, "serve TLS on loopback too, as nipyapi needs")
	flags.StringVar(&f.CertFile, "tls-cert", "", "serve TLS with the PEM certificate chain in `FILE`")
	flags.StringVar(&f.KeyFile, "tls-key", "", "the `FILE` with that certificate's private key")
	flags.Func("public-url", "the `URL` at which a reverse proxy offers this server", f.setPublicURL)
	flags.StringVar(&f.oidc.Issuer, "oidc-issuer", "", "log users in through the OpenID Connect provider at `URL`")
	flags.StringVar(&f.oidc.ClientID, "oidc-client-id", "", "this server's `ID` at the provider")
	flags.StringVar(&f.oidc.ClientSecret, "oidc-client-secret", "", "its `SECRET` there, best given as a variable")
	flags.StringVar(&f.oidc.Claim, "oidc-claim", "email", "the `CLAIM` that holds a user's name")
	flags.BoolVar(&f.ResetAdmin, "reset-admin", false, "give the user admin a new password, as at the first start")
	flags.StringVar(&f.seed, "seed", "", "if the root group is empty, put `FLOW` there and start it")
	retentionFlags(cmd, &f.Hub.Provenance, &f.Hub.Archive)
	logLevelFlag(cmd, &f.level)
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	cmd.MarkFlagsRequiredTogether("oidc-issuer", "oidc-client-id")
	return cmd
}

func (f *serveFlags) setPublicURL(text string) error {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.User != nil {
		return errors.New("it must be like https://flows.example.com or https://example.com/runnel")
	}
	f.API.PublicURL = u
	return nil
}

func (f *serveFlags) run(cmd *cobra.Command) error {
	planner, err := f.planner(cmd)
	if err != nil {
		return err
	}
	defer planner.close()
	if f.seed != "" {
		if f.Seed, err = planner.read(f.seed); err != nil {
			return err
		}
	}
	log := console.New(os.Stderr).Logger(f.level)
	f.Hub.Log, f.Hub.Compiler, f.Hub.Grants = log, planner.Compiler, planner.env.Grants
	if f.Hub.PluginCompiler, err = pluginCompiler(); err != nil {
		return err
	}
	for _, path := range []string{f.config, f.KeyFile} {
		if path != "" {
			f.Hub.Protected = append(f.Hub.Protected, path)
		}
	}
	if f.oidc.Issuer != "" {
		f.API.OIDC = &f.oidc
	}
	f.API.UI = web.Files()
	f.AdminPassword = os.Getenv(adminPasswordVariable)
	// No grant may reach the server's own secrets.
	if err := errors.Join(os.Unsetenv(adminPasswordVariable), os.Unsetenv(variableOf("oidc-client-secret"))); err != nil {
		return err
	}
	f.ShowPassword = func(password string) {
		fmt.Fprintf(cmd.OutOrStdout(), "Log in as %s with this password, which is not shown again: %s\n", serve.AdminName, password)
	}
	f.Ready = func(url string) { fmt.Fprintln(cmd.OutOrStdout(), "Runnel is at", url) }
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return serve.Run(ctx, f.Options)
}
