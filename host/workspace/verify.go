package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/sdk/units"
)

const (
	// MaxItems is the most that a workspace can hold.
	MaxItems = 100_000
	// MaxDepth is how deep groups may nest.
	MaxDepth = 100
	maxName  = 4096
)

// The settings of all items together may have so many bytes for each that there could be.
const (
	bytesPerItem = 8 << 10
	leastBytes   = 16 << 20
)

// Limits are the most that a workspace may hold.
type Limits struct {
	Items int
	// FileBytes is for assets and plugins.
	FileBytes int64
}

func fileSize(item *Item) int64 {
	switch value := item.Value.(type) {
	case *Asset:
		return value.Size
	case *Plugin:
		return value.Size
	}
	return 0
}

// checkTotal lets a workspace that is over a limit shrink.
func (d *Draft) checkTotal(what string, limit int64, sizeOf func(*Item) int64) error {
	total := func(items *Items) (sum int64) {
		for _, item := range items.byID {
			sum += sizeOf(item)
		}
		return sum
	}
	if after := total(&d.Items); after > limit && after > total(&d.Before.Items) {
		return refusal.Conflict.Errorf("The %s would have %s, over their quota of %s.", what, units.FormatSize(after), units.FormatSize(limit))
	}
	return nil
}

// checkShape comes before the plan, whose work it bounds.
func (d *Draft) checkShape() error {
	limits := d.workspace.options.Limits()
	if d.Count() > limits.Items && d.Count() > d.Before.Count() {
		return refusal.Conflict.Errorf("The flow would have %d components, over its quota of %d.", d.Count(), limits.Items)
	}
	if err := d.checkTotal("assets and plugins", limits.FileBytes, fileSize); err != nil {
		return err
	}
	regrouped := false
	for id := range d.changed {
		item := d.byID[id]
		if item == nil {
			continue
		}
		if regrouped = regrouped || item.Kind == flow.KindGroup; len(item.Name()) > maxName {
			return refusal.Invalid.Errorf("A name may have %d bytes at most.", maxName)
		}
		if err := d.checkName(item); err != nil {
			return err
		}
	}
	if regrouped && d.depthOf(d.Root) > MaxDepth {
		return refusal.Conflict.Errorf("Process groups may be nested %d deep at most.", MaxDepth)
	}
	return nil
}

func (d *Draft) depthOf(groupID string) (depth int) {
	for _, child := range d.In(groupID, flow.KindGroup) {
		depth = max(depth, 1+d.depthOf(child.ID))
	}
	return depth
}

func (d *Draft) checkName(item *Item) error {
	switch before := d.Before.byID[item.ID]; {
	case d.imported, before != nil && before.Name() == item.Name() && before.Parent == item.Parent:
		return nil
	case !isOneOf(item, []flow.Kind{flow.KindInput, flow.KindOutput, KindContext, KindTemplate, KindRegistry}):
		return nil
	case strings.TrimSpace(item.Name()) == "":
		return refusal.Invalid.Errorf("The %s needs a name.", Noun(item.Kind))
	}
	for _, other := range d.In(item.Parent, item.Kind) {
		if other.ID != item.ID && other.Name() == item.Name() {
			return refusal.Conflict.Errorf("The %s already exists.", other)
		}
	}
	return nil
}

// checkResult refuses an edit that breaks the flow's structure, or what is running.
func (d *Draft) checkResult(after *View) error {
	known := map[string]int{}
	for _, problem := range d.Before.Plan.Structural {
		known[problem.ComponentID]++
	}
	for _, problem := range after.Plan.Structural {
		id := problem.ComponentID
		switch known[id]--; {
		case known[id] >= 0, d.excused[id], d.imported && (d.changed[id] || after.byID[id] == nil):
		case d.imported:
			return refusal.Conflict.Errorf("The %s is outside the group, and depends on it: %s.", d.Before.describe(id), problem.Message)
		default:
			return refusal.Invalid.Errorf("%s: %s.", problem.Component, problem.Message)
		}
	}
	if err := cmp.Or(d.checkSensitivity(after), d.checkMeanings(after)); err != nil {
		return err
	}
	for id, planned := range after.components {
		item, before := after.byID[id], d.Before.byID[id]
		if len(planned.Problems) == 0 || item.State() != flow.Running {
			continue
		}
		problems := strings.Join(after.Problems(id), "; ")
		switch {
		case before == nil || before.State() != flow.Running:
			return refusal.Conflict.Errorf("The %s is not valid: %s.", item, problems)
		case d.Before.Valid(id):
			return refusal.Conflict.Errorf("The %s is in use, and would no longer be valid: %s.", item, problems)
		}
	}
	if d.guardState {
		return cmp.Or(d.checkTypes(), refusal.Conflict.Wrap(d.workspace.Engine.CheckRenames(after.Plan)))
	}
	return nil
}

// describe names a connection by its ends.
func (v *View) describe(id string) string {
	if c := v.Queue(id); c != nil {
		return `connection "` + c.Label + `"`
	}
	return v.byID[id].String()
}

// checkTypes refuses to let a slip in a type's name replace a component that works.
func (d *Draft) checkTypes() error {
	replaced := map[[2]string]*Item{}
	for id := range d.changed {
		if gone := d.Before.byID[id]; gone != nil && d.byID[id] == nil && gone.Extension() != nil {
			if _, known := d.Before.Catalog.DescriptorOf(gone.Extension()); known {
				replaced[[2]string{gone.Parent, gone.Name()}] = gone
			}
		}
	}
	for id := range d.changed {
		item := d.byID[id]
		if item == nil || item.Extension() == nil {
			continue
		}
		_, known := d.catalog.DescriptorOf(item.Extension())
		if gone := replaced[[2]string{item.Parent, item.Name()}]; gone != nil && !known {
			return refusal.Conflict.Errorf("The %s would be replaced by one that cannot run: %s.", gone, d.catalog.Unknown(item.Extension().Type))
		}
	}
	return nil
}

// checkSensitivity refuses a parameter that overrides one of the other kind.
func (d *Draft) checkSensitivity(after *View) error {
	for _, context := range after.In("", KindContext) {
		lineage, sensitive := after.Lineage(context.Name()), map[string]bool{}
		if d.imported || !slices.ContainsFunc(lineage, func(owner *Item) bool { return d.changed[owner.ID] }) {
			continue
		}
		for _, owner := range lineage {
			for _, p := range owner.Value.(*flow.ParameterContext).Parameters {
				if other, seen := sensitive[p.Name]; seen && other != p.Sensitive {
					return refusal.Conflict.Errorf("In the %s, the parameter %q would override one that differs in being sensitive.", context, p.Name)
				}
				sensitive[p.Name] = p.Sensitive
			}
		}
	}
	return nil
}
