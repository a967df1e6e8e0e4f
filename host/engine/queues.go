package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func (e *Engine) connection(id string) (*connection, error) {
	if c := e.current.Load().queues[id]; c != nil {
		return c, nil
	}
	return nil, fmt.Errorf("the flow has no connection %s", id)
}

// Peek gives the first FlowFiles that wait in a connection.
func (e *Engine) Peek(id string, limit int) ([]flowfile.FlowFile, error) {
	c, err := e.connection(id)
	if err != nil {
		return nil, err
	}
	return e.Store.Peek(c.queue, limit)
}

// Empty durably drops as many FlowFiles as wait in a connection now, but none that
// a processor has taken. The reason goes into their provenance.
func (e *Engine) Empty(ctx context.Context, id, reason string) (total queue.Amount, err error) {
	c, err := e.connection(id)
	if err != nil {
		return total, err
	}
	txn, afterAllPenalties := e.Store.NewTxn(), time.UnixMilli(queue.Never)
	for wanted, _ := c.queue.Size(); total.Count < wanted && ctx.Err() == nil; {
		lease, err := txn.Take(c.queue, int(min(wanted-total.Count, 8*maxBatch)), afterAllPenalties, false)
		gone, commitErr := discard(txn, lease, c.queue.Number, record.Route{Fate: record.Removed, Relationship: reason})
		if total.Add(gone.Count, gone.Bytes); err != nil || commitErr != nil {
			return total, errors.Join(err, commitErr)
		} else if gone.Count == 0 {
			break
		}
	}
	return total, errors.Join(ctx.Err(), e.Store.Sync())
}

// discard commits the end of all that a lease holds.
func discard(txn *store.Txn, lease *queue.Lease, component uint32, route record.Route) (gone queue.Amount, err error) {
	entries := make([]*record.Entry, len(lease.Files))
	for i := range entries {
		route.From = lease.Queue().Number
		entries[i] = &record.Entry{FlowFile: lease.Files[i], Before: &lease.Files[i], Route: route}
		gone.Add(1, lease.Files[i].Content.Size)
		lease.Consume(i)
	}
	if _, err := txn.Commit(component, entries); err != nil {
		return queue.Amount{}, err
	}
	return gone, nil
}

// ReplayOf gives what Replay would queue, and the connection's ID, or else why
// it cannot. A step that took a FlowFile is done again; one that made it has its
// result sent on again.
func (e *Engine) ReplayOf(step history.Step) (f *flowfile.FlowFile, connectionID string, err error) {
	f, number := step.Before, step.From
	if f == nil {
		f, number = &step.FlowFile, step.Queue
	}
	name := e.Store.Name(number)
	switch c := e.current.Load().queues[IDOf(name.ID)]; {
	case number == 0:
		return nil, "", errors.New("the FlowFile was in no connection before or after this event")
	case c == nil:
		return nil, "", fmt.Errorf("the connection %s is no longer in the flow", name.Label)
	case !e.Store.HasContent(f.Content):
		return nil, "", store.ErrContentGone
	default:
		return f, c.ID, nil
	}
}

// Replay durably queues a copy of a step's FlowFile, and gives the copy's ID.
func (e *Engine) Replay(step history.Step, details string) (uint64, error) {
	original, connectionID, err := e.ReplayOf(step)
	if err != nil {
		return 0, err
	}
	entry := &record.Entry{Parents: []uint64{original.ID}, Events: []sdk.Event{{Type: record.ReplayEvent, Details: details}}}
	entry.ID, entry.Entered, entry.LineageStart = e.Store.IDs.New(), time.Now().UnixMilli(), original.LineageStart
	var draft flowfile.Draft
	filename, _ := e.Store.IDs.Lookup(original, sdk.Filename)
	draft.Put(flowfile.Change{Name: sdk.Filename, Value: filename})
	draft.Put(flowfile.Change{Name: "flowfile.replay", Value: "true"})
	draft.Put(flowfile.Change{Name: "flowfile.replay.timestamp", Value: time.Now().Format(time.UnixDate)})
	entry.Attributes = draft.Apply(original.Attributes, nil)

	// The bytes are copied, since the archive may let go of them at any time.
	txn := e.Store.NewTxn()
	defer txn.Rollback()
	w := txn.Content.NewWriter()
	if _, err := io.Copy(w, txn.Content.NewReader(original.Content)); err != nil {
		return 0, err
	}
	if entry.Content, err = w.Finish(); err != nil {
		return 0, err
	}

	e.mu.Lock() // so that the connection stays
	defer e.mu.Unlock()
	c, err := e.connection(connectionID)
	if err != nil {
		return 0, err
	}
	entry.Route = record.Route{Origin: record.Cloned, Fate: record.Transferred, Queue: c.queue.Number}
	at, err := txn.Commit(step.Component, []*record.Entry{entry})
	if err != nil {
		return 0, err
	}
	return entry.ID, e.Store.WaitForSync(at)
}

// IDOf gives the flow's ID for the one under which a component, connection or
// group is registered in the store.
func IDOf(registered string) string {
	_, id, _ := strings.Cut(registered, " ")
	return id
}
