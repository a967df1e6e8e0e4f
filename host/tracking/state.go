package tracking

import (
	"context"
	"errors"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/workspace"
)

// State is how a group stands to its registry, in NiFi's words.
type State string

// The states.
const (
	UpToDate         State = "UP_TO_DATE"
	Modified         State = "LOCALLY_MODIFIED"
	Stale            State = "STALE"
	ModifiedAndStale State = "LOCALLY_MODIFIED_AND_STALE"
	SyncFailure      State = "SYNC_FAILURE"
)

const (
	refreshInterval = time.Minute
	refreshPatience = 30 * time.Second
)

// known is what was last learnt of one group.
type known struct {
	workspace.Tracking
	base    *flow.Flow
	latest  string
	failure error

	// changes hold for the view's stamp.
	stamp   int64
	changes []flowdiff.Difference
}

const neverCompared = -1

var errNotAsked = errors.New("the registry has not been asked yet")

// Refresh asks the registry about a group. What fails shows in its State.
func (c *Control) Refresh(ctx context.Context, group *workspace.Item) {
	k := c.knownOf(group)
	registry, err := c.Registry(k.Registry)
	if err == nil && k.base == nil {
		k.base, err = registry.Read(ctx, locationOf(&k.Tracking), k.Version)
	}
	if err == nil {
		k.latest, err = registry.Latest(ctx, locationOf(&k.Tracking))
	}
	if k.failure = Refusal(err); !errors.Is(ctx.Err(), context.Canceled) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.groups[group.ID] = k
	}
}

func (c *Control) knownOf(group *workspace.Item) known {
	c.mu.Lock()
	defer c.mu.Unlock()
	if k := c.groups[group.ID]; k.Tracking == *group.Tracking {
		return k
	}
	return known{Tracking: *group.Tracking, failure: errNotAsked, stamp: neverCompared}
}

// refreshAll refreshes the groups that match, and forgets those that are gone.
func (c *Control) refreshAll(ctx context.Context, match func(*workspace.Item) bool) {
	view := c.workspace.View()
	for _, group := range view.Below("", flow.KindGroup) {
		if group.Tracking != nil && match(group) && ctx.Err() == nil {
			limited, cancel := context.WithTimeout(ctx, refreshPatience)
			c.Refresh(limited, group)
			cancel()
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.groups {
		if group := c.workspace.View().Item(id); group == nil || group.Tracking == nil {
			delete(c.groups, id)
		}
	}
}

// Run notices others' commits, until ctx ends.
func (c *Control) Run(ctx context.Context) {
	for ctx.Err() == nil {
		c.refreshAll(ctx, func(*workspace.Item) bool { return true })
		select {
		case <-ctx.Done():
		case <-time.After(refreshInterval):
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, registry := range c.registries {
		registry.Close()
	}
}

// Changes gives a group's local changes, without asking the registry.
func (c *Control) Changes(view *workspace.View, group *workspace.Item) ([]flowdiff.Difference, error) {
	k := c.knownOf(group)
	if k.base == nil {
		return nil, k.failure
	}
	if stamp := view.Stamp(group.ID); stamp != k.stamp {
		k.changes = c.workspace.Drift(view, group.ID, k.base)
		c.mu.Lock()
		defer c.mu.Unlock()
		if current := c.groups[group.ID]; current.Tracking == k.Tracking {
			current.stamp, current.changes = stamp, k.changes
			c.groups[group.ID] = current
		}
	}
	return k.changes, nil
}

// State gives a tracked group's state and its reason, without asking the registry.
func (c *Control) State(view *workspace.View, group *workspace.Item) (State, string) {
	k := c.knownOf(group)
	if k.failure != nil {
		return SyncFailure, k.failure.Error()
	}
	changes, _ := c.Changes(view, group) // with no failure there is a base
	switch stale := k.latest != k.Version; {
	case stale && len(changes) > 0:
		return ModifiedAndStale, "It has local changes, and the registry has a newer version."
	case stale:
		return Stale, "The registry has a newer version."
	case len(changes) > 0:
		return Modified, "It has local changes."
	}
	return UpToDate, "It is the same as the newest version."
}
