package cache

import (
	"context"

	"github.com/runnelhq/runnel/sdk"
)

// Map is a cache. It is safe for concurrent use.
type Map interface {
	// Get gives a key's entry, which counts as a use of it.
	Get(ctx context.Context, s sdk.Session, key string) (Entry, error)
	// Update changes a key's entry as decide says, with no other change in between. decide may
	// run several times. A writer that gives its name can tell an entry that it wrote before a crash.
	Update(ctx context.Context, s sdk.Session, key, writer string, decide func(Entry) (Action, string)) error
}

// Entry is what a cache has for a key.
type Entry struct {
	Value string
	Found bool
	// Own means that this writer wrote it, in work that was undone.
	Own bool
}

// Action is what [Map.Update] does with an entry.
type Action uint8

// The actions. Touch counts as a use of the entry, and Leave does not.
const (
	Leave Action = iota
	Touch
	Store
	Remove
)
