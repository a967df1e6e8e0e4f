package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/sdk/units"
)

const pluginsPath = "/runnel-api/plugins"

// pluginServerCommands are those of `runnel plugin` that call a server.
func pluginServerCommands() []*cobra.Command {
	server := &clientFlags{}
	commands := []*cobra.Command{pushCommand(server), listPluginsCommand(server), usePluginCommand(server), allowCommand(server), removePluginCommand(server)}
	for _, cmd := range commands {
		server.register(cmd)
	}
	return commands
}

func versionPath(name, version string) string {
	return pluginsPath + "/" + url.PathEscape(name) + "/versions/" + url.PathEscape(version)
}

func adopt(cmd *cobra.Command, c *client.Client, name, version string) error {
	p, err := client.Do[dto.Plugin](cmd.Context(), c, http.MethodPost, versionPath(name, version)+"/adopt", nil)
	return tell(cmd, err, "Version %s of %s runs in %s.", p.Version, p.Name, plural(int64(len(p.UsedBy)), "processor"))
}

func pushCommand(server *clientFlags) *cobra.Command {
	var name, version string
	var use bool
	cmd := &cobra.Command{
		Use: "push FILE", Short: "Upload a plugin to a server", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			query := url.Values{"name": {name}, "version": {version}}
			p, err := client.Do[dto.Plugin](cmd.Context(), c, http.MethodPost, pluginsPath+"?"+query.Encode(), client.Body{Media: "application/wasm", Reader: file})
			if err := tell(cmd, err, "Pushed %s %s, with %s.", p.Name, p.Version, strings.Join(p.Processors, ", ")); err != nil {
				return err
			}
			if len(p.Needs) > 0 && len(p.Grants) == 0 {
				asked := p.Asks
				if len(asked) == 0 {
					asked = []string{strings.Join(p.Needs, ":… ") + ":…"}
				}
				_ = tell(cmd, nil, "It asks for grants. An admin can run: runnel plugin allow %s %s %s", p.Name, p.Version, strings.Join(asked, " ")) // as above
			}
			if use {
				return adopt(cmd, c, p.Name, p.Version)
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&name, "name", "", "call it `NAME`, in place of its own")
	cmd.Flags().StringVar(&version, "version", "", "call it `VERSION`, in place of its own")
	cmd.Flags().BoolVar(&use, "use", false, "then move the plugin's processors to it")
	return cmd
}

func listPluginsCommand(server *clientFlags) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "list", Short: "List a server's plugins, with what they use", Args: cobra.NoArgs,
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			all, err := client.Do[dto.Plugins](cmd.Context(), c, http.MethodGet, pluginsPath, nil)
			if err != nil {
				return err
			} else if asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(all.Plugins)
			}
			rows := [][]string{{"NAME", "VERSION", "TYPES", "USED BY", "CPU", "MEMORY", "TRAPS", "GRANTS"}}
			for _, p := range all.Plugins {
				rows = append(rows, []string{
					p.Name, p.Version, strings.Join(p.Processors, ", ") + p.Error, fmt.Sprint(len(p.UsedBy)), formatSeconds(p.Usage.CPUSeconds),
					units.FormatSize(p.Usage.Memory), fmt.Sprint(p.Usage.Traps), strings.Join(p.Grants, " "),
				})
			}
			return printTable(cmd, rows)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func formatSeconds(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond).String()
}

func usePluginCommand(server *clientFlags) *cobra.Command {
	return &cobra.Command{
		Use: "use NAME VERSION", Short: "Move a plugin's processors to a version, newer or older", Args: cobra.ExactArgs(2),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			return adopt(cmd, c, args[0], args[1])
		}),
	}
}

func allowCommand(server *clientFlags) *cobra.Command {
	return &cobra.Command{
		Use: "allow NAME VERSION [GRANT…]", Short: "Set all that a version may reach", Args: cobra.MinimumNArgs(2),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			p, err := client.Do[dto.Plugin](cmd.Context(), c, http.MethodPut, versionPath(args[0], args[1])+"/grants", dto.PluginGrants{Grants: args[2:]})
			return tell(cmd, err, "Version %s of %s has %s.", p.Version, p.Name, plural(int64(len(p.Grants)), "grant"))
		}),
	}
}

func removePluginCommand(server *clientFlags) *cobra.Command {
	return &cobra.Command{
		Use: "rm NAME [VERSION]", Short: "Delete a version, or all of them, unless a processor uses it", Args: cobra.RangeArgs(1, 2),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			path := pluginsPath + "/" + url.PathEscape(args[0])
			if len(args) == 2 {
				path = versionPath(args[0], args[1])
			}
			_, err := client.Do[dto.Plugins](cmd.Context(), c, http.MethodDelete, path, nil)
			return tell(cmd, err, "Removed %s.", strings.Join(args, " "))
		}),
	}
}
