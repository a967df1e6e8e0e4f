package versions

import (
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

// commit is what the registry remembers of a Git commit.
type commit struct {
	hash            plumbing.Hash
	parents         []plumbing.Hash
	author, message string
	time            time.Time
	// buckets is the folder that holds them, or zero.
	buckets plumbing.Hash
	// changes has, for each parent, the files that are new or different here. A
	// first commit has them against nothing.
	changes []map[file]change
}

// file is a file in a bucket.
type file struct{ bucket, name string }

type change struct {
	blob  plumbing.Hash
	added bool
}

// commit reads a commit. The zero hash stands for an empty one.
func (r *Registry) commit(hash plumbing.Hash) (*commit, error) {
	if c := r.commits[hash]; c != nil {
		return c, nil
	} else if hash.IsZero() {
		return &commit{}, nil
	}
	stored, err := r.store.Commit(hash)
	if err != nil {
		return nil, err
	}
	c := &commit{
		hash: hash, parents: stored.ParentHashes, buckets: stored.TreeHash,
		author: stored.Author.Name, message: strings.TrimRight(stored.Message, "\n"), time: stored.Committer.When.UTC(),
	}
	for _, name := range r.folder {
		if c.buckets, err = r.child(c.buckets, name, isFolder); err != nil {
			return nil, err
		}
	}
	r.commits[hash] = c
	return c, nil
}

func isFolder(e object.TreeEntry) bool { return e.Mode == filemode.Dir }

// child finds an entry of a folder, or gives zero.
func (r *Registry) child(folder plumbing.Hash, name string, is func(object.TreeEntry) bool) (plumbing.Hash, error) {
	entries, err := r.store.Tree(folder)
	if i := slices.IndexFunc(entries, func(e object.TreeEntry) bool { return e.Name == name && is(e) }); i >= 0 {
		return entries[i].Hash, nil
	}
	return plumbing.ZeroHash, err
}

// changesOf fills in a commit's changes.
func (r *Registry) changesOf(c *commit) ([]map[file]change, error) {
	if c.changes != nil {
		return c.changes, nil
	}
	parents := c.parents
	if len(parents) == 0 {
		parents = []plumbing.Hash{plumbing.ZeroHash}
	}
	var all []map[file]change
	for _, hash := range parents {
		parent, err := r.commit(hash)
		if err != nil {
			return nil, err
		}
		changes := map[file]change{}
		err = r.differing(parent.buckets, c.buckets, isFolder, func(bucket string, before, after plumbing.Hash) error {
			return r.differing(before, after, gitstore.IsFile, func(name string, before, after plumbing.Hash) error {
				changes[file{bucket, name}] = change{after, before.IsZero()}
				return nil
			})
		})
		if err != nil {
			return nil, err
		}
		all = append(all, changes)
	}
	c.changes = all
	return all, nil
}

// differing visits the entries of one kind that are new or different in a folder.
func (r *Registry) differing(before, after plumbing.Hash, is func(object.TreeEntry) bool, visit func(name string, before, after plumbing.Hash) error) error {
	if before == after {
		return nil
	}
	later, err := r.store.Tree(after)
	if err != nil {
		return err
	}
	earlier, err := r.store.Tree(before)
	if err != nil {
		return err
	}
	for len(earlier) > 0 && len(later) > 0 && earlier[0] == later[0] {
		earlier, later = earlier[1:], later[1:]
	}
	for len(earlier) > 0 && len(later) > 0 && earlier[len(earlier)-1] == later[len(later)-1] {
		earlier, later = earlier[:len(earlier)-1], later[:len(later)-1]
	}
	had := map[string]plumbing.Hash{}
	for _, e := range earlier {
		if is(e) {
			had[e.Name] = e.Hash
		}
	}
	for _, e := range later {
		if is(e) && had[e.Name] != e.Hash {
			if err := visit(e.Name, had[e.Name], e.Hash); err != nil {
				return err
			}
		}
	}
	return nil
}
