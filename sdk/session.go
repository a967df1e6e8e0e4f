package sdk

import (
	"iter"
	"time"
)

// Session is a transaction over FlowFiles and state: all of it commits, or none.
// The host commits it after Trigger returns. Every FlowFile in it must by then
// be transferred, requeued, held or removed, and may not change after that.
//
// A Session and its FlowFiles are for one goroutine, and are invalid once the
// call that received the Session returns. Misuse panics.
type Session interface {
	// Next takes a queued FlowFile. It returns nil when there is none, or when
	// the batch is large enough.
	Next() FlowFile

	// Create makes an empty FlowFile. It inherits the attributes that all its
	// parents share, and their earliest lineage start.
	Create(parents ...FlowFile) FlowFile

	// Clone makes a FlowFile with the attributes and content that ff has now.
	// With [FlowFile.Slice] it splits content without copying any.
	Clone(ff FlowFile) FlowFile

	// Transfer sends ff to a relationship. A FlowFile made in this session may
	// leave memory now, so a split of any size fits if it transfers as it goes.
	Transfer(ff FlowFile, relationship string)

	// Requeue returns a taken FlowFile, with its changes, to its queue.
	Requeue(ff FlowFile)

	// Remove drops ff from the flow.
	Remove(ff FlowFile)

	// Hold keeps a taken FlowFile, as it was queued, in a named bin for a later
	// session. It still counts toward back pressure, and is queued again when
	// the processor stops.
	Hold(ff FlowFile, bin string)

	// Bins lists the bins that hold FlowFiles, oldest first.
	Bins() []Bin

	// Release takes all of a bin's FlowFiles, in the order they were held.
	Release(bin string) []FlowFile

	// Park sets aside a taken FlowFile that cannot go on yet, as it was queued, and
	// writes nothing. It is first in its queue again by a time or, given the zero
	// time, soon after anything in the flow has moved. It may be back earlier.
	Park(ff FlowFile, until time.Time)

	// WakeAt asks for the next trigger to come by then, even if nothing is queued.
	WakeAt(at time.Time)

	// HasRoom says whether a relationship's connections are short of back pressure.
	// It counts this session's transfers if the processor [Descriptor.Chooses].
	HasRoom(relationship string) bool

	// IsSource says whether no other component feeds the processor. One whose input
	// is [InputAllowed] learns from it whether to work without a FlowFile.
	IsSource() bool

	// Settle marks the work so far as complete: it commits even if the trigger
	// fails later. All FlowFiles so far need a destination, and become invalid.
	Settle()

	// State gives the component's state. Sessions that use it take turns from
	// this call to their commit, so no update is lost.
	State(scope StateScope) State

	// Report adds a provenance event that the host cannot see for itself. Call
	// it before ff is given its destination.
	Report(ff FlowFile, event Event)

	// Count adds to a named counter when the session commits.
	Count(name string, delta int64)

	// After runs fn once: with nil when the work is committed and synced to
	// disk, or with the cause when it is undone. Acknowledge to the outside
	// (delete a source file, commit an offset) only there.
	After(fn func(err error))

	// Yield asks not to be triggered for the component's Yield Duration.
	Yield()

	// Unfinished says that a source stopped short of the end of its listing, so
	// a run that triggers each source once triggers this one again.
	Unfinished()
}

// Bin describes FlowFiles held together.
type Bin struct {
	Name  string
	Count int
	Bytes int64
	// Since is when the first FlowFile was held, in Unix milliseconds.
	Since int64
}

// StateScope says who sees a piece of state.
type StateScope string

// The scopes of state. On a single node they differ only in name.
const (
	NodeState    StateScope = "LOCAL"
	ClusterState StateScope = "CLUSTER"
)

// State is a durable map that commits with its session.
type State interface {
	Get(key string) (value string, ok bool)
	Set(key, value string)
	Delete(key string)
	// All yields the entries in no particular order. The loop may delete them.
	All() iter.Seq2[string, string]
}

// EventType is a provenance event's type, under NiFi's name.
type EventType string

// The events that processors report. The host records the other kinds itself.
const (
	Receive          EventType = "RECEIVE"
	Fetch            EventType = "FETCH"
	Send             EventType = "SEND"
	Upload           EventType = "UPLOAD"
	RemoteInvocation EventType = "REMOTE_INVOCATION"
	// AddInfo ties a FlowFile to an identifier outside, given as the TransitURI.
	AddInfo EventType = "ADDINFO"
)

// Event records an exchange with the outside.
type Event struct {
	Type       EventType
	TransitURI string
	Details    string
}
