// Package record is what the journal holds for one commit. Recovery and
// provenance both read it, so each fact is written once.
package record

import (
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

// Record is one commit.
type Record struct {
	Component uint32
	// Time is in Unix nanoseconds.
	Time    int64
	Entries []*Entry
	State   []StateChange
	// Summary is worked out from the Entries when the record is written.
	Summary

	// Partial marks entries that a large session wrote ahead. They count only
	// once a later record lists them in Parts, with their Pages.
	Partial bool
	Parts   []journal.Position
	Pages   []Pages

	// PagedIn is the ID of a page whose FlowFiles are back in memory.
	PagedIn uint64
}

// Entry is what happened to one FlowFile.
type Entry struct {
	// FlowFile is as the commit left it, and Before as the session took it: nil
	// for a new one.
	flowfile.FlowFile
	Before *flowfile.FlowFile

	Route
	Parents []uint64
	Events  []sdk.Event
}

// Route is where a FlowFile came from and went to.
type Route struct {
	Origin Origin
	Fate   Fate
	// From and Queue are the numbers of the queues that it left and joined, or zero.
	From, Queue uint32
	// Relationship is, for a FlowFile that was Removed, any reason that was given.
	Relationship string
}

// Origin is how a FlowFile came to be in a session.
type Origin uint8

// The origins. Their values are stored.
const (
	Taken Origin = iota
	Created
	Forked
	Joined
	Cloned
)

// Fate is what a session did with a FlowFile.
type Fate uint8

// The fates. Their values are stored.
const (
	// Undecided is never journalled.
	Undecided Fate = iota
	// Transferred with no Queue is auto-terminated.
	Transferred
	Requeued
	Removed
	Expired
	// SetAside is the fate of a FlowFile whose content is damaged.
	SetAside
)

// StateKey names one component's state in one scope.
type StateKey struct {
	Component uint32
	Scope     sdk.StateScope
}

// StateChange sets or deletes one value of state.
type StateChange struct {
	StateKey
	Key, Value string
	Deleted    bool
}

// Pages are added to a queue ahead of the record's entries.
type Pages struct {
	Queue uint32
	Pages []*queue.Page
}
