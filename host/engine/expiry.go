package engine

import (
	"context"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/record"
)

func (c *connection) expiredBefore(now time.Time) int64 {
	if c.Expiration <= 0 {
		return 0
	}
	return now.UnixMilli() - c.Expiration.Milliseconds()
}

// restartExpiry sweeps the connections that have an expiration, since nobody may
// be taking from them.
func (e *Engine) restartExpiry(t *topology) {
	e.stopExpiry()
	e.expiring.Wait()
	connections := slices.DeleteFunc(slices.Clone(t.connections), func(c *connection) bool { return c.Expiration <= 0 })
	if len(connections) == 0 {
		return
	}
	interval := 30 * time.Second
	for _, c := range connections {
		interval = min(interval, max(c.Expiration/2, 50*time.Millisecond))
	}
	ctx, cancel := context.WithCancel(context.Background())
	e.stopExpiry = cancel
	e.expiring.Go(func() {
		txn, ticker := e.Store.NewTxn(), time.NewTicker(interval)
		defer ticker.Stop()
		for {
			for _, c := range connections {
				e.sweep(ctx, txn, c, t.byID[c.To.ID])
			}
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
		}
	})
}

func (e *Engine) sweep(ctx context.Context, txn *store.Txn, c *connection, before *node) {
	cutoff := c.expiredBefore(time.Now())
	for ctx.Err() == nil {
		lease, err := txn.TakeIf(c.queue, func(f *flowfile.FlowFile) bool { return f.Entered < cutoff })
		gone, commitErr := discard(txn, lease, before.number, record.Route{Fate: record.Expired})
		before.mu.Lock()
		before.totals.Expired += gone.Count
		before.mu.Unlock()
		if err != nil || commitErr != nil || gone.Count == 0 {
			return // whoever takes from the queue, or the store, reports a fault
		}
	}
}
