package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/sdk/units"
)

const tenantsPath = "/runnel-api/tenants"

func tenantPath(name string) string { return tenantsPath + "/" + url.PathEscape(name) }

func tenantCommand() *cobra.Command {
	server := &clientFlags{}
	cmd := parentCommand("tenant", "Manage a server's tenants, with their grants and quotas",
		listTenantsCommand(server), showTenantCommand(server), addTenantCommand(server), setTenantCommand(server), removeTenantCommand(server))
	server.register(cmd)
	return cmd
}

func registerTenantSettings(cmd *cobra.Command, t *dto.Tenant) {
	number := func(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }
	quota := func(name, usage string, into **int64, parse func(string) (int64, error)) {
		cmd.Flags().Func(name, usage, func(text string) error {
			value, err := parse(text)
			*into = &value
			return err
		})
	}
	quota("cpu-share", "its `WEIGHT` against other tenants at work (default 100)", &t.Quotas.CPUShare, number)
	quota("plugin-memory", "the `SIZE` of all its plugins' memory (default 1 GB)", &t.Quotas.PluginMemory, units.ParseSize)
	quota("queued", "the `SIZE` of queued data at which its sources pause (default 10 GB)", &t.Quotas.QueuedBytes, units.ParseSize)
	quota("components", "the `NUMBER` of components that it may have (default 10000)", &t.Quotas.Components, number)
	cmd.Flags().StringArrayVar(&t.Grants, "grant", nil, "add a `GRANT`, such as read:/data, connect:db.example.com:5432 or listen:9000 (repeatable)")
}

// quotaCells gives the CPU, memory, queue and components, as use of limit.
func quotaCells(t dto.Tenant) []string {
	if t.Usage == nil {
		return []string{"unavailable", "", "", ""}
	}
	of := func(used int64, limit *int64, format func(int64) string) string {
		if *limit == 0 {
			return format(used)
		}
		return format(used) + " of " + format(*limit)
	}
	queued := of(t.Usage.QueuedBytes, t.Quotas.QueuedBytes, units.FormatSize)
	if t.Usage.SourcesPaused {
		queued += ", sources paused"
	}
	return []string{
		fmt.Sprintf("%s busy, share %d", formatSeconds(t.Usage.BusySeconds), *t.Quotas.CPUShare), of(t.Usage.PluginMemory, t.Quotas.PluginMemory, units.FormatSize),
		queued, of(t.Usage.Components, t.Quotas.Components, func(n int64) string { return fmt.Sprint(n) }),
	}
}

func printTenant(cmd *cobra.Command, t dto.Tenant, err error) error {
	if err != nil {
		return err
	}
	cells := quotaCells(t)
	rows := [][]string{{"Tenant", t.Name}, {"CPU", cells[0]}, {"Plugin memory", cells[1]}, {"Queued", cells[2]}, {"Components", cells[3]}}
	for _, grant := range t.Grants {
		rows = append(rows, []string{"Grant", grant})
	}
	if t.HostAccess {
		rows = append(rows, []string{"Host access", "its editors can do all that the server's own user can"})
	}
	return printTable(cmd, rows)
}

func listTenantsCommand(server *clientFlags) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "list", Short: "List the tenants", Args: cobra.NoArgs,
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			all, err := client.Do[dto.Tenants](cmd.Context(), c, http.MethodGet, tenantsPath, nil)
			if err != nil {
				return err
			} else if asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(all.Tenants)
			}
			rows := [][]string{{"NAME", "CPU", "PLUGIN MEMORY", "QUEUED", "COMPONENTS", "GRANTS"}}
			for _, t := range all.Tenants {
				grants := fmt.Sprint(len(t.Grants))
				if t.HostAccess {
					grants = "host access"
				}
				rows = append(rows, slices.Concat([]string{t.Name}, quotaCells(t), []string{grants}))
			}
			return printTable(cmd, rows)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func showTenantCommand(server *clientFlags) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "show [NAME]", Short: "Show a tenant's grants, quotas and usage, or your own", Args: cobra.MaximumNArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			path := "/runnel-api/usage"
			if len(args) > 0 {
				path = tenantPath(args[0])
			}
			t, err := client.Do[dto.Tenant](cmd.Context(), c, http.MethodGet, path, nil)
			if err == nil && asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(t)
			}
			return printTenant(cmd, t, err)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func addTenantCommand(server *clientFlags) *cobra.Command {
	var wanted dto.Tenant
	cmd := &cobra.Command{
		Use: "add NAME", Short: "Add a tenant; then add its users with `runnel user add --tenant NAME`", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			wanted.Name = args[0]
			t, err := client.Do[dto.Tenant](cmd.Context(), c, http.MethodPost, tenantsPath, wanted)
			return printTenant(cmd, t, err)
		}),
	}
	registerTenantSettings(cmd, &wanted)
	return cmd
}

func setTenantCommand(server *clientFlags) *cobra.Command {
	var wanted dto.Tenant
	var revoked []string
	cmd := &cobra.Command{
		Use: "set NAME", Short: "Change a tenant's quotas or grants; a change of grants restarts its flow", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			t, err := client.Do[dto.Tenant](cmd.Context(), c, http.MethodGet, tenantPath(args[0]), nil)
			if err != nil {
				return err
			}
			for _, grant := range revoked {
				if !slices.Contains(t.Grants, grant) {
					return fmt.Errorf("%s has no grant %q, but %q", t.Name, grant, t.Grants)
				}
			}
			added := slices.DeleteFunc(wanted.Grants, func(grant string) bool { return slices.Contains(t.Grants, grant) })
			wanted.Grants = slices.DeleteFunc(append(t.Grants, added...), func(grant string) bool { return slices.Contains(revoked, grant) })
			t, err = client.Do[dto.Tenant](cmd.Context(), c, http.MethodPut, tenantPath(args[0]), wanted)
			return printTenant(cmd, t, err)
		}),
	}
	registerTenantSettings(cmd, &wanted)
	cmd.Flags().StringArrayVar(&revoked, "revoke", nil, "take a `GRANT` away (repeatable)")
	return cmd
}

func removeTenantCommand(server *clientFlags) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use: "rm NAME", Short: "Delete a tenant, with its users, flow and data", Args: cobra.ExactArgs(1),
		RunE: server.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			t, err := client.Do[dto.Tenant](cmd.Context(), c, http.MethodDelete, fmt.Sprintf("%s?force=%t", tenantPath(args[0]), force), nil)
			return tell(cmd, err, "Removed %s.", t.Name)
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "even if FlowFiles are queued")
	return cmd
}
