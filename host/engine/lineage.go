package engine

import (
	"slices"

	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// notInherited says whether an attribute is about one FlowFile alone, as in NiFi.
func notInherited(name string) bool {
	return name == "alternate.identifier" || name == "discard.reason"
}

func (s *session) create(origin record.Origin) *handle {
	h := s.newHandle()
	h.ID, h.Origin = s.run.engine.Store.IDs.New(), origin
	h.Entered = s.now.UnixMilli()
	h.LineageStart = h.Entered
	s.made++
	return h
}

func (s *session) Create(parents ...sdk.FlowFile) sdk.FlowFile {
	switch len(parents) {
	case 0:
		return s.create(record.Created)
	case 1:
		child := s.childOf(s.own(parents[0]), record.Forked)
		child.Delete("alternate.identifier")
		child.Delete("discard.reason")
		return child
	}
	return s.join(parents)
}

func (s *session) Clone(ff sdk.FlowFile) sdk.FlowFile { return s.clone(s.own(ff)) }

func (s *session) clone(parent *handle) *handle {
	child := s.childOf(parent, record.Cloned)
	child.Content, child.Entered = parent.Content, parent.Entered
	return child
}

func (s *session) childOf(parent *handle, origin record.Origin) *handle {
	parent.freeze()
	if parent.heritage == nil {
		parent.heritage = parent.Entry.Attributes
		// A filename that was never set is the parent's uuid, and the child keeps it.
		if _, stored := parent.heritage.Lookup(sdk.Filename); !stored {
			var draft flowfile.Draft
			draft.Put(flowfile.Change{Name: sdk.Filename, Value: parent.Get(sdk.Filename)})
			parent.heritage = draft.Apply(parent.heritage, nil)
		}
	}
	child := s.create(origin)
	child.Entry.Attributes, child.LineageStart, child.root = parent.heritage, parent.LineageStart, parent.root
	child.parent[0] = parent.ID
	child.Parents = child.parent[:]
	return child
}

// join makes a FlowFile with the attributes on which its parents agree, and a
// filename and path of its own.
func (s *session) join(parents []sdk.FlowFile) *handle {
	child := s.create(record.Joined)
	child.Parents = make([]uint64, len(parents))
	var shared []flowfile.Change
	var last *flowfile.Attributes
	for i, ff := range parents {
		parent := s.own(ff)
		parent.freeze()
		child.Parents[i], child.LineageStart = parent.ID, min(child.LineageStart, parent.LineageStart)
		if child.root == nil {
			child.root = parent.root
		}
		if i == 0 {
			shared = parent.Entry.Attributes.List()
		} else if parent.Entry.Attributes != last {
			shared = slices.DeleteFunc(shared, func(a flowfile.Change) bool {
				value, ok := parent.Entry.Attributes.Lookup(a.Name)
				return !ok || value != a.Value
			})
		}
		last = parent.Entry.Attributes
	}
	for _, a := range shared {
		if a.Name != sdk.Filename && a.Name != sdk.Path && !notInherited(a.Name) {
			child.Set(a.Name, a.Value)
		}
	}
	s.unit.tangled = true
	return child
}
