package workspace

import (
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// Consequences tells what the draft will do beside changing settings.
func (d *Draft) Consequences() (told []string) {
	after, engine := d.Preview(), d.workspace.Engine
	for _, item := range d.Below(d.Root, flow.KindProcessor, flow.KindInput, flow.KindOutput) {
		was, is := d.Before.Planned(item.ID), after.Planned(item.ID)
		switch ran := was != nil && was.State == flow.Running; {
		case is.State == flow.Running && !ran:
			told = append(told, is.Label+" starts")
		case ran && is.State != flow.Running:
			told = append(told, is.Label+" stops")
		case ran && was.Fingerprint != is.Fingerprint:
			told = append(told, is.Label+" restarts")
		}
	}
	for _, item := range d.Before.Below(d.Root, flow.KindProcessor, flow.KindService) {
		if d.byID[item.ID] != nil {
			continue
		}
		label := d.Before.Planned(item.ID).Label
		if len(engine.State(item.ID, sdk.NodeState))+len(engine.State(item.ID, sdk.ClusterState)) > 0 {
			told = append(told, label+" loses its state")
		}
		if len(takeSecrets(flow.Clone(item), d.catalog)) > 0 {
			told = append(told, label+" loses its secrets")
		}
	}
	return told
}
