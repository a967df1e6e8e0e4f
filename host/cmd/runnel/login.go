package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/serve"
)

func loginCommand() *cobra.Command {
	var server clientFlags
	var passwords passwordFlags
	var user string
	cmd := &cobra.Command{
		Use:   "login",
		Short: "Log in to a server, for the commands that call it",
		Long: `Login keeps a token in your configuration directory, and never the password.
Later commands use this server and --ca, unless they name others.`,
		Example: "  runnel login --server https://flows.example.com:8443 --user ada",
		Args:    cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			c, logins, err := server.saved()
			if err != nil {
				return err
			}
			password, err := passwords.read(cmd, "Password")
			if err != nil {
				return err
			}
			earlier := *c
			if err := c.LogIn(cmd.Context(), user, password); err != nil {
				return adviseOnTrust(err)
			}
			login := client.Login{Token: c.Token}
			if c.CAFile != "" {
				if login.CAFile, err = filepath.Abs(c.CAFile); err != nil {
					return err
				}
			}
			logins.Latest, logins.Servers[c.Server] = c.Server, login
			if err := logins.Save(); err != nil {
				return fmt.Errorf("cannot keep the login: %w", err)
			}
			if earlier.Tenant = ""; earlier.Token != "" {
				_ = earlier.LogOut(cmd.Context()) // it has most likely expired
			}
			if os.Getenv(tokenVariable) != "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s is set, and is used in place of this login\n", tokenVariable)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Logged in to %s as %s.\n", c.Server, console.Line(user))
			return err
		}),
	}
	server.register(cmd)
	passwords.register(cmd)
	cmd.Flags().StringVarP(&user, "user", "u", serve.AdminName, "log in as `NAME`")
	return cmd
}

func logoutCommand() *cobra.Command {
	var server clientFlags
	cmd := &cobra.Command{
		Use:   "logout",
		Short: "Revoke and forget the token that login kept",
		Args:  cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			c, logins, err := server.saved()
			if err != nil {
				return err
			}
			if c.Tenant = ""; c.Token == "" {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "You are not logged in to %s.\n", c.Server)
				return err
			}
			logins.Servers[c.Server] = client.Login{CAFile: logins.Servers[c.Server].CAFile}
			if err := logins.Save(); err != nil {
				return err
			}
			if err := c.LogOut(cmd.Context()); err != nil && client.StatusOf(err) != http.StatusUnauthorized {
				return fmt.Errorf("the token is forgotten here, but holds until it expires: %w", err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Logged out of %s.\n", c.Server)
			return err
		}),
	}
	server.register(cmd)
	return cmd
}
