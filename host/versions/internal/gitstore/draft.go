package gitstore

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// ErrOccupied means that a file stands where a folder is needed, or the reverse.
var ErrOccupied = errors.New("is taken by something else")

// Edit is a commit that writes one file.
type Edit struct {
	Path      []string
	Content   []byte
	Message   string
	Signature object.Signature
}

// Draft is a commit that is only in memory.
type Draft struct {
	Parent, Hash plumbing.Hash
	// objects ends with the commit.
	objects []plumbing.EncodedObject
}

// Draft builds a commit on parent, which is zero for the first.
func (s *Store) Draft(parent plumbing.Hash, edit Edit) (*Draft, error) {
	d := &Draft{Parent: parent}
	commit := &object.Commit{Author: edit.Signature, Committer: edit.Signature, Message: edit.Message}
	if !parent.IsZero() {
		earlier, err := s.Commit(parent)
		if err != nil {
			return nil, err
		}
		commit.TreeHash, commit.ParentHashes = earlier.TreeHash, []plumbing.Hash{parent}
	}
	var err error
	if commit.TreeHash, err = s.draftTree(d, commit.TreeHash, edit.Path, edit.Content); err != nil {
		return nil, err
	}
	d.Hash, err = d.add(commit.Encode)
	return d, err
}

func (s *Store) draftTree(d *Draft, tree plumbing.Hash, path []string, content []byte) (plumbing.Hash, error) {
	entries, err := s.Tree(tree)
	if err != nil {
		return tree, err
	}
	entries = slices.Clone(entries)
	i := slices.IndexFunc(entries, func(e object.TreeEntry) bool { return e.Name == path[0] })
	if i < 0 {
		i, entries = len(entries), append(entries, object.TreeEntry{Name: path[0], Mode: filemode.Dir})
		if len(path) == 1 {
			entries[i].Mode = filemode.Regular
		}
	}
	switch entry := &entries[i]; {
	case len(path) > 1 && entry.Mode == filemode.Dir:
		entry.Hash, err = s.draftTree(d, entry.Hash, path[1:], content)
	case len(path) == 1 && IsFile(*entry):
		entry.Hash, err = d.add(func(o plumbing.EncodedObject) error {
			o.SetType(plumbing.BlobObject)
			_, err := o.(*plumbing.MemoryObject).Write(content)
			return err
		})
	default:
		err = fmt.Errorf("the name %q %w", entry.Name, ErrOccupied)
	}
	if err != nil {
		return tree, err
	}
	sort.Sort(object.TreeEntrySorter(entries))
	return d.add((&object.Tree{Entries: entries}).Encode)
}

func (d *Draft) add(encode func(plumbing.EncodedObject) error) (plumbing.Hash, error) {
	o := &plumbing.MemoryObject{}
	err := encode(o)
	d.objects = append(d.objects, o)
	return o.Hash(), err
}

// IsFile is false for a folder, a link or a submodule.
func IsFile(e object.TreeEntry) bool { return e.Mode.IsFile() && e.Mode != filemode.Symlink }
