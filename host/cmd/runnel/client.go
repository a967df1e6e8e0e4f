package main

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/console"
)

const (
	defaultServer = "http://127.0.0.1:8080"
	tokenVariable = "RUNNEL_TOKEN"
)

// clientFlags say which server to call, and how.
type clientFlags struct{ server, caFile, tenant string }

// register adds the flags to a command and to all below it.
func (f *clientFlags) register(cmd *cobra.Command) {
	flags := cmd.PersistentFlags()
	flags.StringVar(&f.server, "server", "", "the server's `URL` (default: RUNNEL_SERVER, the latest login's, or "+defaultServer+")")
	flags.StringVar(&f.caFile, "ca", "", "trust only the certificates in `FILE` (default: RUNNEL_CA, or the login's)")
	flags.StringVar(&f.tenant, "tenant", "", "act within the tenant `NAME`, as an admin of the main one (default: RUNNEL_TENANT)")
}

// saved gives a client with the token of an earlier login, if there was one.
func (f *clientFlags) saved() (*client.Client, *client.Logins, error) {
	logins, err := client.ReadLogins()
	if err != nil {
		return nil, nil, err
	}
	server, err := client.ParseServer(cmp.Or(f.server, os.Getenv(variableOf("server")), logins.Latest, defaultServer))
	if err != nil {
		return nil, nil, usageError{err}
	}
	login := logins.Servers[server]
	c, err := client.New(client.Options{
		Server: server, Token: login.Token,
		Tenant: cmp.Or(f.tenant, os.Getenv(variableOf("tenant"))), CAFile: cmp.Or(f.caFile, os.Getenv(variableOf("ca")), login.CAFile),
	})
	return c, logins, err
}

// work is work for a command that calls the server as a user who has logged in.
func (f *clientFlags) work(body func(cmd *cobra.Command, c *client.Client, args []string) error) func(*cobra.Command, []string) error {
	return work(func(cmd *cobra.Command, args []string) error {
		c, _, err := f.saved()
		if err != nil {
			return err
		}
		given := strings.TrimSpace(os.Getenv(tokenVariable))
		if c.Token = cmp.Or(given, c.Token); c.Token == "" {
			return fmt.Errorf("you are not logged in to %s; run `runnel login`, or set %s", c.Server, tokenVariable)
		}
		switch err := body(cmd, c, args); {
		case client.StatusOf(err) != http.StatusUnauthorized:
			return adviseOnTrust(err)
		case given != "":
			return fmt.Errorf("%s does not take the token in %s, which may have expired or been revoked", c.Server, tokenVariable)
		}
		return fmt.Errorf("your login to %s has expired or been revoked; run `runnel login`", c.Server)
	})
}

func adviseOnTrust(err error) error {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return fmt.Errorf("%w\nIf its certificate is self-signed, give --ca a copy of server/tls.crt from its data directory", err)
	}
	return err
}

// parentCommand only holds others.
func parentCommand(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		return fmt.Errorf("name one of %s", strings.Join(names, ", "))
	}}
	cmd.AddCommand(children...)
	return cmd
}

// printTable aligns rows, of which the first is the heading.
func printTable(cmd *cobra.Command, rows [][]string) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.ReplaceAll(console.Line(cell), "\t", " ")
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
