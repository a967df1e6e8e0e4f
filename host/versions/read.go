package versions

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

// Buckets lists a branch's buckets in order.
func (r *Registry) Buckets(ctx context.Context, branch string) ([]string, error) {
	return atTip(ctx, r, branch, func(tip plumbing.Hash) ([]string, error) {
		c, err := r.commit(tip)
		if err != nil {
			return nil, err
		}
		entries, err := r.store.Tree(c.buckets)
		if err != nil {
			return nil, err
		}
		names := []string{DefaultBucket}
		for _, e := range entries {
			if isFolder(e) && isName(e.Name) {
				names = append(names, e.Name)
			}
		}
		slices.Sort(names)
		return slices.Compact(names), nil
	})
}

// Flows lists a bucket's flows in order of ID.
func (r *Registry) Flows(ctx context.Context, branch, bucket string) ([]Flow, error) {
	if err := checkName("bucket", bucket); err != nil {
		return nil, err
	}
	return atTip(ctx, r, branch, func(tip plumbing.Hash) ([]Flow, error) {
		folder, err := r.bucket(tip, bucket)
		if err != nil {
			return nil, err
		}
		entries, err := r.store.Tree(folder)
		if err != nil {
			return nil, err
		}
		blobs := map[file]plumbing.Hash{}
		for _, e := range entries {
			if id, isFlow := strings.CutSuffix(e.Name, extension); isFlow && gitstore.IsFile(e) && isName(id) {
				blobs[file{bucket, e.Name}] = e.Hash
			}
		}
		return r.describe(ctx, tip, blobs)
	})
}

// Flow describes one flow.
func (r *Registry) Flow(ctx context.Context, l Location) (Flow, error) {
	return atFlow(ctx, r, l, func(tip, blob plumbing.Hash) (Flow, error) {
		flows, err := r.describe(ctx, tip, map[file]plumbing.Hash{l.file(): blob})
		if err != nil {
			return Flow{}, err
		}
		return flows[0], nil
	})
}

// Versions lists a flow's versions, newest first.
func (r *Registry) Versions(ctx context.Context, l Location) ([]Version, error) {
	return atFlow(ctx, r, l, func(tip, _ plumbing.Hash) (all []Version, err error) {
		found, err := r.history(ctx, tip, fileSet{l.file(): true}, false)
		if err != nil {
			return nil, err
		}
		for _, c := range found[l.file()] {
			all = append(all, c.version(l.FlowID))
		}
		return all, nil
	})
}

// Latest gives the ID of a flow's newest version.
func (r *Registry) Latest(ctx context.Context, l Location) (string, error) {
	return atFlow(ctx, r, l, func(tip, _ plumbing.Hash) (string, error) {
		latest, err := r.latest(ctx, tip, l)
		if err == nil && latest == "" {
			err = failure(ErrNotFound, "flow %q has no version yet", l.FlowID)
		}
		return latest, err
	})
}

// Read gives a version of a flow, or the newest if version is empty. Its root group
// has the ID "flow-contents-group".
func (r *Registry) Read(ctx context.Context, l Location, version string) (*flow.Flow, error) {
	data, err := r.snapshot(ctx, l, version)
	if err != nil {
		return nil, err
	}
	f, err := flowformat.Read(bytes.NewReader(data))
	if err != nil {
		return nil, failure(ErrInvalid, "%s/%s%s cannot be read: %v", l.Bucket, l.FlowID, extension, err)
	}
	f.Extra = withoutMetadata(f.Extra)
	return f, nil
}

func (r *Registry) snapshot(ctx context.Context, l Location, version string) ([]byte, error) {
	if version == "" {
		return atFlow(ctx, r, l, func(_, blob plumbing.Hash) ([]byte, error) { return r.content(blob) })
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	missing, hash := failure(ErrNotFound, "flow %q has no version %.64q", l.FlowID, version), plumbing.NewHash(version)
	if !plumbing.IsHash(version) {
		return nil, missing
	}
	read := func() ([]byte, error) {
		if !r.store.Has(hash) {
			return nil, missing
		}
		blob, err := r.blob(hash, l)
		if err != nil || blob.IsZero() {
			return nil, cmp.Or(err, missing)
		}
		return r.content(blob)
	}
	data, err := locked(ctx, r, read)
	if errors.Is(err, missing) && r.remote != nil {
		return atTip(ctx, r, l.Branch, func(plumbing.Hash) ([]byte, error) { return read() })
	}
	return data, err
}

func (r *Registry) content(blob plumbing.Hash) ([]byte, error) {
	content, err := r.store.Blob(blob)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

// atFlow does some work on a flow that exists at its branch's tip.
func atFlow[T any](ctx context.Context, r *Registry, l Location, work func(tip, blob plumbing.Hash) (T, error)) (none T, err error) {
	if err := l.check(); err != nil {
		return none, err
	}
	return atTip(ctx, r, l.Branch, func(tip plumbing.Hash) (T, error) {
		blob, err := r.blob(tip, l)
		if err != nil || blob.IsZero() {
			return none, cmp.Or(err, l.notFound())
		}
		return work(tip, blob)
	})
}

func (l Location) notFound() error {
	return failure(ErrNotFound, "bucket %q has no flow %q", l.Bucket, l.FlowID)
}

// bucket gives a bucket's folder, which is zero for the default one while it is empty.
func (r *Registry) bucket(at plumbing.Hash, name string) (plumbing.Hash, error) {
	c, err := r.commit(at)
	if err != nil {
		return plumbing.ZeroHash, err
	}
	folder, err := r.child(c.buckets, name, isFolder)
	if err == nil && folder.IsZero() && name != DefaultBucket {
		err = failure(ErrNotFound, "the registry has no bucket %q", name)
	}
	return folder, err
}

// blob gives a flow's file, or zero.
func (r *Registry) blob(at plumbing.Hash, l Location) (plumbing.Hash, error) {
	folder, err := r.bucket(at, l.Bucket)
	if err != nil {
		return plumbing.ZeroHash, err
	}
	return r.child(folder, l.file().name, gitstore.IsFile)
}

// latest is empty for a flow that NiFi has only registered.
func (r *Registry) latest(ctx context.Context, tip plumbing.Hash, l Location) (string, error) {
	found, err := r.history(ctx, tip, fileSet{l.file(): true}, true)
	if err != nil || len(found) == 0 {
		return "", err
	}
	return found[l.file()][0].hash.String(), nil
}

func (r *Registry) describe(ctx context.Context, tip plumbing.Hash, blobs map[file]plumbing.Hash) ([]Flow, error) {
	files := fileSet{}
	for f := range blobs {
		files[f] = true
	}
	found, err := r.history(ctx, tip, files, false)
	if err != nil {
		return nil, err
	}
	var flows []Flow
	for f, blob := range blobs {
		h, err := r.header(blob)
		if err != nil {
			return nil, err
		}
		id, commits := strings.TrimSuffix(f.name, extension), found[f]
		described := Flow{ID: id, Bucket: f.bucket, Name: cmp.Or(h.Name, id), Description: h.Description, Versions: len(commits)}
		// NiFi never updates the times in the file.
		described.Created = time.UnixMilli(h.Created).UTC()
		if described.Modified = described.Created; len(commits) > 0 {
			described.Created, described.Modified = commits[len(commits)-1].time, commits[0].time
		}
		flows = append(flows, described)
	}
	slices.SortFunc(flows, func(a, b Flow) int { return cmp.Compare(a.ID, b.ID) })
	return flows, nil
}
