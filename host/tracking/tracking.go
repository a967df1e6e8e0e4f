// Package tracking puts a workspace's groups under version control.
package tracking

import (
	"cmp"
	"context"
	"net"
	"sync"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/versions"
	"github.com/runnelhq/runnel/host/workspace"
)

// Control is safe for concurrent use.
type Control struct {
	workspace *workspace.Workspace
	dial      func(ctx context.Context, network, address string) (net.Conn, error)

	// writing orders the commits, since several registries can share a repository.
	writing sync.Mutex

	mu         sync.Mutex
	registries map[string]*versions.Registry
	groups     map[string]known
}

// New gives a Control that reaches remotes through dial.
func New(w *workspace.Workspace, dial func(ctx context.Context, network, address string) (net.Conn, error)) *Control {
	return &Control{workspace: w, dial: dial, registries: map[string]*versions.Registry{}, groups: map[string]known{}}
}

func locationOf(t *workspace.Tracking) versions.Location {
	return versions.Location{Branch: t.Branch, Bucket: t.Bucket, FlowID: t.FlowID}
}

func sameFlow(a, b *workspace.Tracking) bool {
	return a.Registry == b.Registry && locationOf(a) == locationOf(b)
}

// Tracked finds a group that is under version control.
func Tracked(items *workspace.Items, id string) (*workspace.Item, error) {
	group, err := items.Find(id, flow.KindGroup)
	if err == nil && group.Tracking == nil {
		err = refusal.Conflict.Errorf("The %s is not under version control.", group)
	}
	return group, err
}

// Request is a change to one group, which must be at a revision.
type Request struct {
	workspace.Author
	GroupID  string
	Revision int64
}

// Commit saves a group as the first version of a new flow or, if it is under version
// control, as the next version of its own.
func (c *Control) Commit(ctx context.Context, r Request, to workspace.Tracking, comment string, force bool) error {
	view, err := c.workspace.Try(func(d *workspace.Draft) error {
		_, err := d.Expect(r.GroupID, r.Revision, flow.KindGroup)
		return err
	})
	if err != nil {
		return err
	}
	if current := view.Item(r.GroupID).Tracking; current != nil {
		if to.FlowID != "" && to.FlowID != current.FlowID || to.Bucket != "" && to.Bucket != current.Bucket {
			return refusal.Conflict.Errorf("The group is a version of the flow %q. Stop version control to save it as another.", current.Name)
		}
		to = *current
	} else if to.Version = ""; to.Name == "" {
		return refusal.Invalid.Errorf("The flow name is required.")
	}
	registry, err := c.Registry(to.Registry)
	if err != nil {
		return err
	}
	to.Branch = cmp.Or(to.Branch, registry.DefaultBranch())
	c.writing.Lock()
	version, err := registry.Commit(ctx, versions.Change{
		Location: locationOf(&to), Name: to.Name, Description: to.Description, Comment: comment, Author: r.User,
		Flow: view.ExportVersion(r.GroupID), Types: view.Catalog.Descriptor, Base: to.Version, Force: force,
	})
	c.writing.Unlock()
	if err != nil {
		return Refusal(err)
	}
	to.FlowID, to.Version = version.FlowID, version.ID
	// What was edited meanwhile shows as a local change.
	return c.track(ctx, r.Author, &to, func(d *workspace.Draft) (*workspace.Item, error) { return d.Find(r.GroupID, flow.KindGroup) })
}

// CreateBucket makes an empty bucket.
func (c *Control) CreateBucket(ctx context.Context, registryID, branch, name, author string) error {
	registry, err := c.Registry(registryID)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return Refusal(registry.CreateBucket(ctx, branch, name, author))
}

// track makes an edit that leaves a group based on a version.
func (c *Control) track(ctx context.Context, author workspace.Author, t *workspace.Tracking, edit func(*workspace.Draft) (*workspace.Item, error)) error {
	_, err := c.workspace.Edit(author, func(d *workspace.Draft) error {
		group, err := edit(d)
		if err == nil {
			d.Change(group.ID).Tracking = t
		}
		return err
	})
	if err == nil {
		c.refreshAll(context.WithoutCancel(ctx), func(group *workspace.Item) bool { return sameFlow(t, group.Tracking) || c.knownOf(group).base == nil })
	}
	return err
}

// Read gives a version of a flow, or the newest, and fills in the rest of t.
func (c *Control) Read(ctx context.Context, t *workspace.Tracking) (*flow.Flow, error) {
	registry, err := c.Registry(t.Registry)
	if err != nil {
		return nil, err
	}
	t.Branch = cmp.Or(t.Branch, registry.DefaultBranch())
	described, err := registry.Flow(ctx, locationOf(t))
	if t.Name, t.Description = described.Name, described.Description; err == nil && (t.Version == "" || t.Version == "-1") {
		t.Version, err = registry.Latest(ctx, locationOf(t))
	}
	if err != nil {
		return nil, Refusal(err)
	}
	f, err := registry.Read(ctx, locationOf(t), t.Version)
	return f, Refusal(err)
}

// Import fills a group that add makes with a version of a flow.
func (c *Control) Import(ctx context.Context, author workspace.Author, t workspace.Tracking, how workspace.Import,
	add func(d *workspace.Draft, name string) (*workspace.Item, error),
) error {
	f, err := c.Read(ctx, &t)
	if err != nil {
		return err
	}
	how.Registry = t.Registry
	return c.track(ctx, author, &t, func(d *workspace.Draft) (*workspace.Item, error) {
		group, err := add(d, cmp.Or(f.Root.Name, t.Name))
		if err == nil {
			d.Sync(group.ID, f, how)
		}
		return group, err
	})
}

// ChangeVersion moves a group with no local changes to another version.
func (c *Control) ChangeVersion(ctx context.Context, r Request, to workspace.Tracking) error {
	return c.reset(ctx, r, false, func(t *workspace.Tracking) {
		t.Registry, t.Branch, t.Bucket = cmp.Or(to.Registry, t.Registry), cmp.Or(to.Branch, t.Branch), cmp.Or(to.Bucket, t.Bucket)
		t.FlowID, t.Version = cmp.Or(to.FlowID, t.FlowID), to.Version
	})
}

// Revert undoes a group's local changes.
func (c *Control) Revert(ctx context.Context, r Request) error {
	return c.reset(ctx, r, true, func(*workspace.Tracking) {})
}

func (c *Control) reset(ctx context.Context, r Request, discard bool, choose func(*workspace.Tracking)) error {
	group, err := Tracked(&c.workspace.View().Items, r.GroupID)
	if err != nil {
		return err
	}
	if c.knownOf(group).base == nil {
		c.Refresh(ctx, group)
	}
	to, f := *group.Tracking, c.knownOf(group).base
	// A revert needs nothing more of the registry, which may be down.
	if choose(&to); to != *group.Tracking || f == nil {
		if f, err = c.Read(ctx, &to); err != nil {
			return err
		}
	}
	return c.track(ctx, r.Author, &to, func(d *workspace.Draft) (*workspace.Item, error) {
		if _, err := d.Expect(r.GroupID, r.Revision); err != nil {
			return nil, err
		}
		if _, err := d.Expect(r.GroupID, group.Revision.Version); err != nil {
			return nil, err
		}
		if changes, err := c.Changes(d.Before, group); err != nil {
			return nil, err
		} else if len(changes) > 0 && !discard {
			return nil, refusal.Conflict.Errorf("The %s has local changes. Commit or revert them first.", group)
		}
		d.Sync(group.ID, f, workspace.Import{Registry: to.Registry})
		return group, nil
	})
}
