package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/sdk/units"
)

const tokensPath = "/runnel-api/tokens"

func tokenCommand() *cobra.Command {
	server := &clientFlags{}
	cmd := parentCommand("token", "Manage your API tokens", listTokensCommand(server), addTokenCommand(server), removeTokenCommand(server))
	server.register(cmd)
	return cmd
}

func listTokensCommand(server *clientFlags) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "list", Short: "List your API tokens", Args: cobra.NoArgs,
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			all, err := client.Do[dto.Tokens](cmd.Context(), c, http.MethodGet, tokensPath, nil)
			if err != nil {
				return err
			} else if asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(all.Tokens)
			}
			rows := [][]string{{"NAME", "ROLE", "CREATED", "EXPIRES", "ID"}}
			for _, t := range all.Tokens {
				expires := "never"
				if !t.Expires.IsZero() {
					expires = t.Expires.Local().Format(time.DateTime)
				}
				rows = append(rows, []string{t.Name, t.Role, t.Created.Local().Format(time.DateTime), expires, t.ID})
			}
			return printTable(cmd, rows)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func addTokenCommand(server *clientFlags) *cobra.Command {
	var token dto.Token
	cmd := &cobra.Command{
		Use: "add NAME", Short: "Make an API token, and print it once", Args: cobra.ExactArgs(1),
		Example: "  export " + tokenVariable + "=$(runnel token add deploy --role editor --expires 90d)",
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			token.Name = args[0]
			made, err := client.Do[dto.Token](cmd.Context(), c, http.MethodPost, tokensPath, token)
			return tell(cmd, err, "%s", made.Token)
		}),
	}
	cmd.Flags().StringVar(&token.Role, "role", "", "the highest `ROLE` that it has: "+roleNames+" (default: yours)")
	cmd.Flags().Func("expires", "end it after a `DURATION`, such as 90d (default: never)", func(text string) error {
		life, err := units.ParseDuration(text)
		token.Expires = time.Now().Add(life)
		return err
	})
	return cmd
}

func removeTokenCommand(server *clientFlags) *cobra.Command {
	return &cobra.Command{
		Use: "rm NAME|ID", Short: "Revoke one of your API tokens", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			all, err := client.Do[dto.Tokens](cmd.Context(), c, http.MethodGet, tokensPath, nil)
			if err != nil {
				return err
			}
			named := slices.DeleteFunc(all.Tokens, func(t dto.Token) bool { return t.ID != args[0] && t.Name != args[0] })
			if len(named) == 0 {
				return fmt.Errorf("you have no token %q", args[0])
			} else if len(named) > 1 {
				return fmt.Errorf("%d of your tokens are named %q; give the id from `runnel token list`", len(named), args[0])
			}
			revoked, err := client.Do[dto.Token](cmd.Context(), c, http.MethodDelete, tokensPath+"/"+url.PathEscape(named[0].ID), nil)
			return tell(cmd, err, "Revoked %s.", revoked.Name)
		}),
	}
}
