package main

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/console"
)

const (
	usersPath = "/runnel-api/users"
	roleNames = "viewer, operator, editor or admin"
)

func userCommand() *cobra.Command {
	server := &clientFlags{}
	cmd := parentCommand("user", "Manage a server's users",
		listUsersCommand(server), addUserCommand(server), setUserCommand(server), removeUserCommand(server), ownPasswordCommand(server))
	server.register(cmd)
	return cmd
}

// tell prints what was done, unless it failed.
func tell(cmd *cobra.Command, err error, format string, args ...any) error {
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), console.Line(fmt.Sprintf(format, args...)))
	}
	return err
}

func listUsersCommand(server *clientFlags) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "list", Short: "List the tenant's users", Args: cobra.NoArgs,
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			all, err := client.Do[dto.Users](cmd.Context(), c, http.MethodGet, usersPath, nil)
			if err != nil {
				return err
			} else if asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(all.Users)
			}
			rows := [][]string{{"NAME", "ROLE", "LOGIN"}}
			for _, u := range all.Users {
				rows = append(rows, []string{u.Name, u.Role, map[bool]string{false: "password", true: "oidc"}[u.OIDC]})
			}
			return printTable(cmd, rows)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func addUserCommand(server *clientFlags) *cobra.Command {
	var user dto.User
	var passwords passwordFlags
	cmd := &cobra.Command{
		Use: "add NAME", Short: "Add a user", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			if user.Name = args[0]; !user.OIDC {
				password, err := passwords.readNew(cmd)
				if err != nil {
					return err
				}
				user.Password = &password
			}
			added, err := client.Do[dto.User](cmd.Context(), c, http.MethodPost, usersPath, user)
			return tell(cmd, err, "Added %s to the tenant %s, with the role %s.", added.Name, added.Tenant, added.Role)
		}),
	}
	passwords.register(cmd)
	cmd.Flags().StringVar(&user.Role, "role", string(auth.Viewer), "the `ROLE`: "+roleNames)
	cmd.Flags().BoolVar(&user.OIDC, "oidc", false, "log in through the identity provider, with no password")
	cmd.MarkFlagsMutuallyExclusive("oidc", "password-stdin")
	return cmd
}

func setUserCommand(server *clientFlags) *cobra.Command {
	var change dto.User
	var passwords passwordFlags
	var askPassword bool
	cmd := &cobra.Command{
		Use: "set NAME", Short: "Change a user's role or password", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			also := ""
			if askPassword || passwords.fromStdin {
				password, err := passwords.readNew(cmd)
				if err != nil {
					return err
				}
				change.Password, also = &password, ", a new password, and no tokens"
			}
			u, err := client.Do[dto.User](cmd.Context(), c, http.MethodPut, usersPath+"/"+url.PathEscape(args[0]), change)
			return tell(cmd, err, "%s has the role %s%s.", u.Name, u.Role, also)
		}),
	}
	passwords.register(cmd)
	cmd.Flags().StringVar(&change.Role, "role", "", "the new `ROLE`: "+roleNames)
	cmd.Flags().BoolVar(&askPassword, "password", false, "ask for a new password, which revokes the user's tokens")
	cmd.MarkFlagsOneRequired("role", "password", "password-stdin")
	return cmd
}

func removeUserCommand(server *clientFlags) *cobra.Command {
	return &cobra.Command{
		Use: "rm NAME", Short: "Delete a user, and the user's tokens", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			u, err := client.Do[dto.User](cmd.Context(), c, http.MethodDelete, usersPath+"/"+url.PathEscape(args[0]), nil)
			return tell(cmd, err, "Removed %s.", u.Name)
		}),
	}
}

func ownPasswordCommand(server *clientFlags) *cobra.Command {
	var passwords passwordFlags
	cmd := &cobra.Command{
		Use: "password", Short: "Change your own password, given the current one", Args: cobra.NoArgs,
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, _ []string) (err error) {
			var change dto.PasswordChange
			if change.Current, err = passwords.read(cmd, "Current password"); err != nil {
				return err
			}
			if change.Password, err = passwords.readNew(cmd); err != nil {
				return err
			}
			_, err = client.Do[dto.User](cmd.Context(), c, http.MethodPut, "/runnel-api/me/password", change)
			return tell(cmd, err, "Your password is changed, and your tokens are revoked. Log in again.")
		}),
	}
	passwords.register(cmd)
	return cmd
}
