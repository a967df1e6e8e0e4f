// Package bulletin keeps the latest warnings and errors of a tenant's components.
package bulletin

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/meta"
)

const (
	collection = "bulletins"
	// perSource keeps one component's flood from hiding the others' bulletins.
	perSource = 20
	retention = 24 * time.Hour
	maxText   = 8 << 10
)

// Bulletin is one message. One about the whole tenant has no Source.
type Bulletin struct {
	ID                              int64
	Time                            time.Time
	Level, Category, Message, Stack string
	Source
}

// Source is the component that a bulletin is about.
type Source struct {
	SourceID, SourceName, GroupID string
	Kind                          flow.Kind
}

// Board is safe for concurrent use.
type Board struct {
	documents meta.Documents

	mu       sync.Mutex
	bySource map[string][]Bulletin
	unsaved  map[string]bool
	lastID   int64
}

// Open reads the bulletins that were saved.
func Open(documents meta.Documents) (*Board, error) {
	// IDs rise across restarts, even if the last ones were cleared.
	b := &Board{documents: documents, bySource: map[string][]Bulletin{}, unsaved: map[string]bool{}, lastID: time.Now().UnixMicro()}
	return b, meta.Each(documents, collection, func(_ string, saved *[]Bulletin) {
		for _, bulletin := range *saved {
			b.bySource[bulletin.SourceID] = append(b.bySource[bulletin.SourceID], bulletin)
			b.lastID = max(b.lastID, bulletin.ID)
		}
	})
}

// Post adds a bulletin, and gives it with its ID and time.
func (b *Board) Post(bulletin Bulletin) Bulletin {
	bulletin.Category, bulletin.Message, bulletin.Stack = shorten(bulletin.Category), shorten(bulletin.Message), shorten(bulletin.Stack)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastID++
	bulletin.ID, bulletin.Time = b.lastID, time.Now()
	kept := b.bySource[bulletin.SourceID]
	b.bySource[bulletin.SourceID] = append(kept[max(len(kept)+1-perSource, 0):], bulletin)
	b.unsaved[bulletin.SourceID] = true
	return bulletin
}

func shorten(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}

// LastID is that of the latest bulletin, or less than that of the next.
func (b *Board) LastID() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.lastID
}

// Find gives the latest bulletins that match, oldest first.
func (b *Board) Find(limit int, match func(*Bulletin) bool) (found []Bulletin) {
	b.mu.Lock()
	for _, kept := range b.bySource {
		found = append(found, kept...)
	}
	b.mu.Unlock()
	found = slices.DeleteFunc(found, func(bulletin Bulletin) bool { return !match(&bulletin) })
	slices.SortFunc(found, func(a, b Bulletin) int { return cmp.Compare(a.ID, b.ID) })
	return found[max(len(found)-limit, 0):]
}

// Of gives one source's bulletins since a time, oldest first.
func (b *Board) Of(sourceID string, since time.Time) []Bulletin {
	b.mu.Lock()
	defer b.mu.Unlock()
	kept := b.bySource[sourceID]
	return slices.Clone(kept[countUntil(kept, since):])
}

func countUntil(bulletins []Bulletin, until time.Time) (count int) {
	for count < len(bulletins) && !bulletins[count].Time.After(until) {
		count++
	}
	return count
}

// Clear removes a source's bulletins up to a time, and counts them.
func (b *Board) Clear(sourceID string, until time.Time) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.clear(sourceID, until)
}

func (b *Board) clear(sourceID string, until time.Time) int {
	kept := b.bySource[sourceID]
	count := countUntil(kept, until)
	if count > 0 {
		b.bySource[sourceID], b.unsaved[sourceID] = kept[count:], true
	}
	if count == len(kept) {
		delete(b.bySource, sourceID)
	}
	return count
}

// Save forgets the old bulletins, and stores what has changed.
func (b *Board) Save() error {
	b.mu.Lock()
	for id := range b.bySource {
		b.clear(id, time.Now().Add(-retention))
	}
	var writes []meta.Write
	for id := range b.unsaved {
		write := meta.Write{Collection: collection, Key: "source " + id}
		if kept := b.bySource[id]; len(kept) > 0 {
			write.Value = slices.Clone(kept)
		}
		writes = append(writes, write)
	}
	clear(b.unsaved)
	b.mu.Unlock()
	if len(writes) == 0 {
		return nil
	}
	return b.documents.Save(writes...)
}
