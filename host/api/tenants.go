package api

import (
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
		post("/tenants", auth.Admin, "Adds a tenant", func(c *call, in *dto.Tenant) (out dto.Tenant, err error) {
			t, err := c.server.Hub.Add(tenant.Record{Name: in.Name})
			if err != nil {
				return out, err
			}
			return showTenant(c, t), c.recordUnless(nil, "Add", "Tenant", t.Name, "")
		}).creates(),
		ask(http.MethodDelete, "/tenants/{name}", auth.Admin, "Deletes a tenant, with its users and data", func(c *call) (dto.Tenant, error) {
			name := c.param("name")
			if name == c.tenant.Name {
				c.live = nil
			}
			return dto.Tenant{Name: name}, c.recordUnless(c.server.Hub.Remove(name, c.flag("force", false)), "Remove", "Tenant", name, "")
		}).with("force"),
	}
	for _, r := range routes {
		r.forMainTenant().withoutFlow()
	}
	return routes
}

func showTenant(_ *call, t *tenant.Tenant) dto.Tenant {
	_, err := t.Live()
	return dto.Tenant{Name: t.Name, Available: err == nil}
}
