package record

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/runnelhq/runnel/sdk"
)

// The events that the host records itself, under NiFi's names.
const (
	CreateEvent             sdk.EventType = "CREATE"
	ForkEvent               sdk.EventType = "FORK"
	JoinEvent               sdk.EventType = "JOIN"
	CloneEvent              sdk.EventType = "CLONE"
	ContentModifiedEvent    sdk.EventType = "CONTENT_MODIFIED"
	AttributesModifiedEvent sdk.EventType = "ATTRIBUTES_MODIFIED"
	RouteEvent              sdk.EventType = "ROUTE"
	DropEvent               sdk.EventType = "DROP"
	ExpireEvent             sdk.EventType = "EXPIRE"
	ReplayEvent             sdk.EventType = "REPLAY"
)

// Kinds is a set of event types. Its bits are stored.
type Kinds uint32

// The bits, in the order of eventTypes.
const (
	created Kinds = 1 << iota
	forked
	joined
	cloned
	contentModified
	attributesModified
	routed
	dropped
	expired
	replayed
	received
	fetched
)

var eventTypes = [...]sdk.EventType{
	CreateEvent, ForkEvent, JoinEvent, CloneEvent, ContentModifiedEvent, AttributesModifiedEvent, RouteEvent, DropEvent,
	ExpireEvent, ReplayEvent, sdk.Receive, sdk.Fetch, sdk.Send, sdk.Upload, sdk.RemoteInvocation, sdk.AddInfo,
}

// EventTypes lists every type of event.
func EventTypes() []sdk.EventType { return slices.Clone(eventTypes[:]) }

// KindOf gives the set of one type. All unknown types share a bit.
func KindOf(t sdk.EventType) Kinds {
	if i := slices.Index(eventTypes[:], t); i >= 0 {
		return 1 << i
	}
	return 1 << 31
}

// kinds gives the events that the processor reported, and the one or none that
// the host adds before and after them.
func (e *Entry) kinds() (first, reported, last Kinds) {
	for i := range e.Events {
		reported |= KindOf(e.Events[i].Type)
	}
	switch {
	case reported&replayed != 0:
	case e.Origin == Created && reported&received == 0:
		first = created
	case e.Origin == Forked:
		first = forked
	case e.Origin == Joined:
		first = joined
	case e.Origin == Cloned:
		first = cloned
	case e.Before == nil || reported&fetched != 0:
	case e.Content != e.Before.Content:
		first = contentModified
	case e.Attributes != e.Before.Attributes && reported == 0:
		first = attributesModified
	}
	switch {
	case e.Fate == Transferred && e.Queue == 0, e.Fate == Removed:
		last = dropped
	case e.Fate == Expired:
		last = expired
	case e.Fate == SetAside, e.Fate == Transferred && first|reported == 0:
		last = routed
	}
	return first, reported, last
}

// AppendEvents tells the entry as NiFi's events. Every step that moves a FlowFile
// has one. A fork, join or clone is an event of the new FlowFile.
func (e *Entry) AppendEvents(events []sdk.Event) []sdk.Event {
	first, _, last := e.kinds()
	if first != 0 {
		events = append(events, sdk.Event{Type: eventTypes[bits.TrailingZeros32(uint32(first))]})
	}
	if events = append(events, e.Events...); last == 0 {
		return events
	}
	event := sdk.Event{Type: eventTypes[bits.TrailingZeros32(uint32(last))]}
	switch {
	case e.Fate == Removed:
		event.Details = cmp.Or(e.Relationship, "Removed")
	case e.Fate == SetAside:
		event.Details = "Set aside: its content is damaged"
	case last == dropped:
		event.Details = "Auto-terminated by " + e.Relationship
	}
	return append(events, event)
}
