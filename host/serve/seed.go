package serve

import (
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/tenant"
	"github.com/runnelhq/runnel/host/workspace"
)

// seed puts a flow in the main tenant's root group and starts it, unless anything is there.
func seed(hub *tenant.Hub, f *flow.Flow) error {
	main, err := hub.Tenant(tenant.Main)
	if err != nil {
		return err
	}
	live, err := main.Live()
	if err != nil {
		return err
	}
	if view := live.View(); len(view.In(view.Root)) > 0 {
		return nil
	}
	_, err = live.Edit(workspace.Author{User: AdminName}, func(d *workspace.Draft) error {
		d.Sync(d.Root, f, workspace.Import{AsCode: true})
		d.Activate(workspace.IDs(d.Below(d.Root)))
		return nil
	})
	return err
}
