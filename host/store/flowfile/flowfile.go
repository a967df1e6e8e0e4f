// Package flowfile is a FlowFile as it rests in a queue: small, immutable, and
// sharing what it can with its neighbours.
package flowfile

import (
	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/journal"
)

// FlowFile is kept by value, so that moving one allocates nothing.
type FlowFile struct {
	// ID is sequential, and never zero.
	ID uint64
	// Attributes lacks the uuid, and the filename and path until they are set.
	Attributes *Attributes
	Content    content.Claim

	// Entered, LineageStart and PenalizedUntil are Unix milliseconds.
	Entered, LineageStart, PenalizedUntil int64
	// Queued is Unix nanoseconds, and rises within a commit to keep its order.
	Queued  int64
	Retries uint32

	// Described is the journal segment that holds all of this FlowFile, if any.
	// Further records in that segment need only say what changes.
	Described uint32
	// Logged is the record that must be synced for the FlowFile to be durable.
	Logged journal.Position
	// Rank is for the queue that holds it, to sort by. It is not stored.
	Rank int64
}
