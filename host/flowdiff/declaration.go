package flowdiff

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// declaration knows a type's other spellings. That of an unknown type has only its Type.
type declaration struct{ *sdk.Descriptor }

func (c *comparison) declared(typeName string) declaration {
	if c.types != nil {
		if d, ok := c.types(typeName); ok {
			return declaration{d}
		}
	}
	return declaration{&sdk.Descriptor{Type: typeName}}
}

// sourceType is the declaration of the processor that a connection leaves.
func (c *comparison) sourceType(s *side, connection *flow.Connection) declaration {
	if s.processorTypes == nil {
		s.processorTypes = map[string]string{}
		for g := range s.flow.Root.Walk() {
			for _, p := range g.Processors {
				s.processorTypes[p.ID] = p.Type
			}
		}
	}
	return c.declared(s.processorTypes[connection.From])
}

func (d declaration) sameType(other declaration) bool {
	return d.Type == other.Type || d.Type == other.Name() || d.Name() == other.Type
}

func (d declaration) schedule(p *flow.Processor) string {
	if p.Strategy == flow.CronDriven {
		return cmp.Or(p.Schedule, "* * * * * ?")
	}
	return cmp.Or(p.Schedule, d.Schedule, "0 sec")
}

// relationships gives the set of their current names.
func (d declaration) relationships(names []string) []string {
	current := make([]string, 0, len(names))
	for _, name := range names {
		for _, r := range d.Relationships {
			if slices.Contains(r.EarlierNames, name) {
				name = r.Name
			}
		}
		if name != "" {
			current = append(current, name)
		}
	}
	slices.Sort(current)
	return slices.Compact(current)
}

// property finds a property by any of its names, or gives nil. The name that ranks
// lowest is the one that counts.
func (d declaration) property(name string) (p *sdk.Property, rank int) {
	for i := range d.Properties {
		if p := &d.Properties[i]; p.Name == name {
			return p, 0
		} else if earlier := slices.Index(p.EarlierNames, name); earlier >= 0 {
			return p, earlier + 1
		}
	}
	return nil, 0
}
