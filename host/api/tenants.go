package api

import (
	"fmt"
	"net/http"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/tenant"
)

func tenantRoutes() []*route {
	routes := []*route{
		get("/tenants", auth.Admin, "Lists the tenants", func(c *call) (dto.Tenants, error) {
			return dto.Tenants{Tenants: each(c, c.server.Hub.Tenants(), showTenant)}, nil
		}),
		post("/tenants", auth.Admin, "Adds a tenant", func(c *call, in *dto.Tenant) (dto.Tenant, error) {
			record := tenant.Record{Name: in.Name}
			updateTenant(&record, in)
			t, err := c.server.Hub.Add(record)
			return c.managed(t, "Add", err)
		}).creates(),
		get("/tenants/{name}", auth.Admin, "Gets a tenant's grants, quotas and usage", func(c *call) (out dto.Tenant, err error) {
			t, err := c.server.Hub.Tenant(c.param("name"))
			if err != nil {
				return out, err
			}
			return showTenant(c, t), nil
		}),
		put("/tenants/{name}", auth.Admin, "Changes quotas, or replaces the grants, which restarts the tenant's flow", func(c *call, in *dto.Tenant) (dto.Tenant, error) {
			t, err := c.server.Hub.Update(c.param("name"), func(record *tenant.Record) { updateTenant(record, in) })
			return c.managed(t, "Configure", err)
		}),
		ask(http.MethodDelete, "/tenants/{name}", auth.Admin, "Deletes a tenant, with its users and data", func(c *call) (dto.Tenant, error) {
			name := c.param("name")
			return dto.Tenant{Name: name}, c.recordInMain(c.server.Hub.Remove(name, c.flag("force", false)), "Remove", name, "")
		}).with("force"),
	}
	for _, r := range routes {
		r.forMainTenant().withoutFlow()
	}
	return append(routes, get("/usage", auth.Viewer, "Gets the caller's tenant's grants, quotas and usage",
		func(c *call) (dto.Tenant, error) { return showTenant(c, c.tenant), nil }).withoutFlow())
}

func updateTenant(record *tenant.Record, in *dto.Tenant) {
	if in.Grants != nil {
		record.Grants = in.Grants
	}
	assign(&record.Quotas.CPUShare, in.Quotas.CPUShare)
	assign(&record.Quotas.PluginMemory, in.Quotas.PluginMemory)
	assign(&record.Quotas.QueuedBytes, in.Quotas.QueuedBytes)
	assign(&record.Quotas.Components, in.Quotas.Components)
}

func (c *call) managed(t *tenant.Tenant, operation string, err error) (out dto.Tenant, _ error) {
	if err != nil {
		return out, err
	}
	return showTenant(c, t), c.recordInMain(nil, operation, t.Name, fmt.Sprintf("Grants %q, quotas %+v", t.Record().Grants, t.Record().InForce()))
}

// recordInMain keeps other tenants' names out of the log of the one that the caller acts in.
func (c *call) recordInMain(failure error, operation, name, details string) error {
	main, err := c.server.Hub.Tenant(tenant.Main)
	if err != nil {
		return err
	}
	c.live, _ = main.Live() // without it, the server's log has the record
	return c.recordUnless(failure, operation, "Tenant", name, details)
}

func showTenant(_ *call, t *tenant.Tenant) dto.Tenant {
	record := t.Record()
	q := record.InForce()
	shown := dto.Tenant{Name: t.Name, Grants: record.Grants, Quotas: dto.Quotas{
		CPUShare: &q.CPUShare, PluginMemory: &q.PluginMemory, QueuedBytes: &q.QueuedBytes, Components: &q.Components,
	}}
	shown.HostAccess = t.Name == tenant.Main || record.RunsCommands()
	if live, err := t.Live(); err == nil {
		shown.Usage = &dto.Usage{
			PluginMemory: live.Plugins.Sandbox.Budget.Used(), QueuedBytes: live.Store.Queued(), Components: int64(live.View().Count()), SourcesPaused: live.Store.LowOnSpace(),
		}
		for _, status := range live.Engine.Status() {
			shown.Usage.BusySeconds += status.Busy.Seconds()
		}
	}
	return shown
}
