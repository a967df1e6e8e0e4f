package tenant

import (
	"cmp"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	maxGrants   = 1000
	maxCPUShare = 1_000_000
	// unlimited is more than any machine has, and can be doubled.
	unlimited = 1 << 60
)

// Record is what the server stores of a tenant.
type Record struct {
	Name   string
	Grants []string
	Quotas Quotas
}

// Quotas limit a tenant. A zero field has its default.
type Quotas struct {
	// CPUShare is its weight against the other tenants that are at work.
	CPUShare int64
	// PluginMemory is for all of its plugins' instances together.
	PluginMemory int64
	// QueuedBytes is where its sources pause. Its files may take as much again, and its history half.
	QueuedBytes int64
	Components  int64
}

// InForce fills in the defaults, which hold the main tenant to no size. Zero is then no limit.
func (r Record) InForce() Quotas {
	q, defaults := r.Quotas, Quotas{CPUShare: 100, PluginMemory: 1 << 30, QueuedBytes: 10 << 30, Components: 10_000}
	if r.Name == Main {
		defaults = Quotas{CPUShare: defaults.CPUShare, Components: workspace.MaxItems}
	}
	return Quotas{
		cmp.Or(q.CPUShare, defaults.CPUShare), cmp.Or(q.PluginMemory, defaults.PluginMemory),
		cmp.Or(q.QueuedBytes, defaults.QueuedBytes), cmp.Or(q.Components, defaults.Components),
	}
}

// RunsCommands says whether it has a grant that amounts to all access to the host.
func (r Record) RunsCommands() bool {
	grants, _ := grant.Parse(r.Grants...) // they were checked
	return len(grants.Only(sdk.RunCommands)) > 0
}

func (r Record) check() error {
	q := r.Quotas
	switch {
	case min(q.CPUShare, q.PluginMemory, q.QueuedBytes, q.Components) < 0 || max(q.PluginMemory, q.QueuedBytes) > unlimited:
		return refusal.Invalid.Errorf("A quota is a positive size, or 0 for its default.")
	case q.CPUShare > maxCPUShare || q.Components > workspace.MaxItems || len(r.Grants) > maxGrants:
		return refusal.Invalid.Errorf("A tenant may have a CPU share of %d, %d components and %d grants at most.", maxCPUShare, workspace.MaxItems, maxGrants)
	}
	_, err := grant.Parse(r.Grants...)
	return refusal.Invalid.Wrap(err)
}
