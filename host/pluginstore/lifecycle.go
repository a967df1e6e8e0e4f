package pluginstore

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	maxVersions = 200
	// digestShown is how much of its digest is the version of a module that names none.
	digestShown = 12
)

var (
	namePattern    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,199}$`)
	versionPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.+_-]{0,99}$`)
)

// Versions lists a plugin's versions, oldest first.
func Versions(items *workspace.Items, name string) []*workspace.Item {
	return slices.DeleteFunc(items.In("", workspace.KindPlugin), func(item *workspace.Item) bool { return item.Name() != name })
}

// Find finds one version.
func Find(items *workspace.Items, name, version string) (*workspace.Item, error) {
	for _, item := range Versions(items, name) {
		if item.Value.(*workspace.Plugin).Version == version {
			return item, nil
		}
	}
	return nil, refusal.NotFound.Errorf("There is no version %q of a plugin %q.", version, name)
}

// Upload is a module, and what to call it in place of what it calls itself.
type Upload struct {
	workspace.Author
	Module        []byte
	Name, Version string
	// KeepGrants gives it those of the newest version, as far as it asks for their kinds.
	KeepGrants bool
}

// Add checks a module and stores it. The same module again changes nothing.
func (l *Library) Add(ctx context.Context, w *workspace.Workspace, u Upload) (added *workspace.Item, err error) {
	l.changing.Lock()
	defer l.changing.Unlock()
	defer func() { err = errors.Join(err, l.tidy(w)) }()
	probe, err := l.compile(ctx, u.Module)
	if err != nil {
		return nil, refusal.Invalid.Errorf("The module is refused: %w.", err)
	}
	defer probe.Close()
	p := &workspace.Plugin{Digest: digestOf(u.Module), Size: int64(len(u.Module)), Uploaded: time.Now()}
	p.Name = cmp.Or(u.Name, probe.Name(), strings.ToLower(probe.Processors()[0].Name()))
	p.Version = cmp.Or(u.Version, probe.Version(), p.Digest[:digestShown])
	if !namePattern.MatchString(p.Name) || !versionPattern.MatchString(p.Version) {
		return nil, refusal.Invalid.Errorf("A plugin's name is like my-plugin, and its version like 1.2.0.")
	}
	_, err = w.Edit(u.Author, func(d *workspace.Draft) error {
		if same, err := Find(&d.Items, p.Name, p.Version); err == nil {
			if same.Value.(*workspace.Plugin).Digest != p.Digest {
				return refusal.Conflict.Errorf("Version %s of %s is another module. Give this one a new version.", p.Version, p.Name)
			}
			added = d.Change(same.ID) // which mends a module that is damaged
		} else if len(d.In("", workspace.KindPlugin)) >= maxVersions {
			return refusal.Conflict.Errorf("A tenant may have %d versions of plugins at most.", maxVersions)
		} else {
			if earlier := Versions(&d.Items, p.Name); u.KeepGrants && len(earlier) > 0 {
				p.Grants = slices.DeleteFunc(slices.Clone(earlier[len(earlier)-1].Value.(*workspace.Plugin).Grants), func(spec string) bool {
					return checkAsked(probe, spec) != nil
				})
			}
			added = d.Add(workspace.KindPlugin, "", p)
		}
		return disk.WriteWhole(l.Path(p), bytes.NewReader(u.Module))
	})
	return added, err
}

func (l *Library) compile(ctx context.Context, module []byte) (*sandbox.Plugin, error) {
	select {
	case l.Compiling <- struct{}{}:
		defer func() { <-l.Compiling }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	options := l.Sandbox
	options.Env = nil
	return sandbox.Load(ctx, module, options)
}

// Needs lists the kinds of grant that a plugin asks for.
func Needs(p *sandbox.Plugin) (kinds []sdk.Grant) {
	for _, t := range p.Processors() {
		kinds = append(kinds, t.Needs...)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func checkAsked(p *sandbox.Plugin, spec string) error {
	grants, err := grant.Parse(spec)
	if err == nil && len(grants.Only(Needs(p)...)) == 0 {
		return refusal.Invalid.Errorf("The plugin does not ask for a grant such as %q.", spec)
	}
	return refusal.Invalid.Wrap(err)
}

// Allow sets a version's grants, and restarts its processors.
func (l *Library) Allow(w *workspace.Workspace, author workspace.Author, name, version string, grants []string) error {
	return l.change(w, author, func(d *workspace.Draft) error {
		item, err := Find(&d.Items, name, version)
		if err != nil {
			return err
		}
		p, err := l.Loaded(item)
		if err != nil {
			return refusal.Conflict.Wrap(err)
		}
		for _, spec := range grants {
			if err := checkAsked(p, spec); err != nil {
				return err
			}
		}
		d.Change(item.ID).Value.(*workspace.Plugin).Grants = grants
		return nil
	})
}

// Adopt moves every processor of a plugin to one version, running or not. It names
// those that ran before, and do not now.
func (l *Library) Adopt(w *workspace.Workspace, author workspace.Author, name, version string) error {
	before := running(w)
	if err := l.adopt(w, author, name, version); err != nil {
		return err
	}
	var stopped []string
	after, view := running(w), w.View()
	wanted := func(id string) bool {
		item := view.Item(id)
		return item != nil && item.Kind == flow.KindProcessor && item.Value.(*flow.Processor).State == flow.Running
	}
	for id, label := range before {
		if _, runs := after[id]; !runs && wanted(id) {
			stopped = append(stopped, label)
		}
	}
	if slices.Sort(stopped); len(stopped) > 0 {
		return refusal.Conflict.Errorf("The processors were moved to %s, but these do not start with it: %s. Their bulletins say why, and their FlowFiles wait.",
			version, strings.Join(stopped, ", "))
	}
	return nil
}

// running gives labels by ID.
func running(w *workspace.Workspace) map[string]string {
	labels := map[string]string{}
	for _, status := range w.Engine.Status() {
		if status.Running {
			labels[status.ID] = status.Label
		}
	}
	return labels
}

func (l *Library) adopt(w *workspace.Workspace, author workspace.Author, name, version string) error {
	return l.change(w, author, func(d *workspace.Draft) error {
		item, err := Find(&d.Items, name, version)
		if err != nil {
			return err
		}
		to := item.Value.(*workspace.Plugin).Bundle()
		for _, processor := range d.Below(d.Root, flow.KindProcessor) {
			if from := processor.Extension().Bundle; from.Group == to.Group && from.Artifact == to.Artifact && from != to {
				if err := d.UseVersion(d.Change(processor.ID), to); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Remove deletes a version or, given none, all of them, unless a processor uses one.
func (l *Library) Remove(w *workspace.Workspace, author workspace.Author, name, version string) error {
	return l.change(w, author, func(d *workspace.Draft) error {
		going := Versions(&d.Items, name)
		if version != "" {
			item, err := Find(&d.Items, name, version)
			if err != nil {
				return err
			}
			going = []*workspace.Item{item}
		} else if len(going) == 0 {
			return refusal.NotFound.Errorf("There is no plugin %q.", name)
		}
		return d.Remove(workspace.IDs(going)...)
	})
}
