// Package flowdiff finds what differs between two flows, in the terms of NiFi's
// "Show local changes".
package flowdiff

import (
	"fmt"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// Difference is one change to one component.
type Difference struct {
	// GroupID is the component's parent, and empty for the root group. A parameter
	// context has its name for an ID.
	ComponentID, ComponentName, GroupID string
	Kind                                flow.Kind
	// Type is NiFi's name for the change, where it has one.
	Type string
	// Description never holds a sensitive value.
	Description string
	// Environmental means that it does not make a versioned group locally modified.
	Environmental bool
}

// KindContext is the Kind of a change to a parameter context or its parameters.
const KindContext flow.Kind = "PARAMETER_CONTEXT"

// The Types that concern a component as a whole. NiFi has no name for a move.
const (
	Added   = "Component Added"
	Removed = "Component Removed"
	Moved   = "Parent Group Changed"
)

// otherSetting is the Type of a change that NiFi has no name for.
const otherSetting = "Setting Changed"

// Compare lists how after differs from before, with each component's changes
// together. Components match by ID, parameter contexts by name, and the two roots
// always. All that an added or removed group holds is listed too. types may be nil.
func Compare(before, after *flow.Flow, types func(name string) (*sdk.Descriptor, bool)) []Difference {
	c := &comparison{types: types, before: side{flow: before}, after: side{flow: after}}
	rootA, rootB := rootEntry(before.Root), rootEntry(after.Root)
	c.pair(&rootA, &rootB)
	c.extra(before.Extra, after.Extra, environmental)
	if before.Root != after.Root {
		c.gather(&place{group: before.Root}, &place{group: after.Root})
		c.match()
	}
	c.contexts()
	return c.found
}

type comparison struct {
	types         func(name string) (*sdk.Descriptor, bool)
	before, after side
	// a and b are the two versions of the component at hand. One may be nil.
	a, b  *entry
	found []Difference
}

// importance says whether a change modifies a versioned group.
type importance bool

const (
	local         importance = false
	environmental importance = true
)

func (c *comparison) report(changeType string, weight importance, format string, args ...any) {
	subject, owner := c.b, &c.after
	if subject == nil {
		subject, owner = c.a, &c.before
	}
	d := Difference{
		ComponentID: subject.ID, ComponentName: owner.nameOf(subject), Kind: subject.kind,
		Type: changeType, Description: fmt.Sprintf(format, args...),
		Environmental: bool(weight) || c.a.versionedApart() && c.b.versionedApart(),
	}
	if subject.parent != nil {
		d.GroupID = subject.parent.ID
	}
	c.found = append(c.found, d)
}

// setting reports a plain value that changed.
func setting[T comparable](c *comparison, changeType string, weight importance, name string, a, b T) {
	if a != b {
		c.changed(changeType, weight, name, a, b)
	}
}

func (c *comparison) changed(changeType string, weight importance, name string, a, b any) {
	from, to := contrast(a, b)
	c.report(changeType, weight, "%s changed from %s to %s", name, from, to)
}
