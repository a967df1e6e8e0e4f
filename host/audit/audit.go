// Package audit records who did what.
package audit

import (
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/store/meta"
)

const (
	collection = "audit"
	// Retained is how many of the latest actions are kept.
	Retained = 100_000
)

// Action is one thing that a user did. It holds no secret.
type Action struct {
	ID                               int64
	Time                             time.Time
	User, Operation, Details         string
	SourceID, SourceName, SourceType string
}

// Log is one tenant's actions. It is safe for concurrent use.
type Log struct {
	documents meta.Documents

	mu     sync.Mutex
	lastID int64
}

// Open continues a log.
func Open(documents meta.Documents) (*Log, error) {
	l := &Log{documents: documents}
	keys, err := documents.Keys(collection)
	if len(keys) > 0 {
		l.lastID, err = strconv.ParseInt(keys[len(keys)-1], 10, 64)
	}
	return l, err
}

func key(id int64) string { return fmt.Sprintf("%016d", id) }

// Record durably adds actions, in one transaction with the writes that they made.
func (l *Log) Record(actions []Action, writes ...meta.Write) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	id := l.lastID
	for _, action := range actions {
		id++
		action.ID, action.Time = id, time.Now()
		if writes = append(writes, meta.Write{Collection: collection, Key: key(id), Value: action}); id > Retained {
			writes = append(writes, meta.Write{Collection: collection, Key: key(id - Retained)})
		}
	}
	if err := l.documents.Save(writes...); err != nil {
		return err
	}
	l.lastID = id
	return nil
}

// Action finds one by its ID.
func (l *Log) Action(id int64) (action Action, found bool, err error) {
	found, err = l.documents.Load(collection, key(id), &action)
	return action, found, err
}

// Find gives the actions that match, oldest first.
func (l *Log) Find(match func(*Action) bool) (found []*Action, err error) {
	err = meta.Each(l.documents, collection, func(_ string, action *Action) {
		if match(action) {
			found = append(found, action)
		}
	})
	return found, err
}
