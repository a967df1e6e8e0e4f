// Package gitstore keeps a bare Git repository, and exchanges commits with a remote one.
//
// go-git reads the repository and speaks the protocol. It writes nothing here,
// because it syncs no file and rewrites a ref in place.
package gitstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	// MaxObjectSize is the most bytes in one file of a repository.
	MaxObjectSize = 256 << 20

	objectCacheSize = 8 * cache.MiByte
	// Objects larger than this are streamed.
	largeObjectSize = 1 << 20
	// treesKept covers the folders of a commit and its parents.
	treesKept = 64
)

// Store is a bare repository. It is not safe for concurrent use, but several
// Stores, and Git itself, may share a directory.
type Store struct {
	dir     string
	storage *filesystem.Storage
	trees   map[plumbing.Hash][]object.TreeEntry
}

// Open opens the repository in dir. If there is none it makes one, whose HEAD is branch.
func Open(dir, branch string) (*Store, error) {
	s := &Store{dir: dir, trees: map[plumbing.Hash][]object.TreeEntry{}}
	s.storage = filesystem.NewStorageWithOptions(osfs.New(dir), cache.NewObjectLRU(objectCacheSize),
		filesystem.Options{LargeObjectThreshold: largeObjectSize})
	if _, err := os.Stat(s.path("HEAD")); !errors.Is(err, fs.ErrNotExist) {
		return s, err
	}
	if _, err := os.Stat(s.path(".git")); err == nil {
		return nil, fmt.Errorf("%s is a work tree, not a bare repository", dir)
	}
	for _, folder := range []string{"objects/pack", "refs/heads", "refs/tags"} {
		if err := disk.MakeDirectory(s.path(folder), 0o700); err != nil {
			return nil, err
		}
	}
	if err := s.writeText("config", "[core]\n\trepositoryformatversion = 0\n\tbare = true\n"); err != nil {
		return nil, err
	}
	return s, s.writeText("HEAD", "ref: "+plumbing.NewBranchReferenceName(branch).String()+"\n")
}

func (s *Store) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func (s *Store) object(kind plumbing.ObjectType, hash plumbing.Hash) (plumbing.EncodedObject, error) {
	o, err := s.storage.EncodedObject(kind, hash)
	if err != nil { // `git gc` may have moved it to a pack
		s.storage.Reindex()
		o, err = s.storage.EncodedObject(kind, hash)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s %s: %w", kind, hash, err)
	}
	if o.Size() > MaxObjectSize {
		return nil, errLargeObject
	}
	return o, nil
}

var errLargeObject = fmt.Errorf("the repository has a file of over %d MB", MaxObjectSize>>20)

// Has says whether a commit is here, and with it all that it refers to.
func (s *Store) Has(commit plumbing.Hash) bool {
	_, err := s.object(plumbing.CommitObject, commit)
	return err == nil
}

// Commit reads a commit.
func (s *Store) Commit(hash plumbing.Hash) (*object.Commit, error) {
	o, err := s.object(plumbing.CommitObject, hash)
	if err != nil {
		return nil, err
	}
	commit := &object.Commit{}
	return commit, commit.Decode(o)
}

// Tree reads a folder's entries, which must not be changed. The zero hash has none.
func (s *Store) Tree(hash plumbing.Hash) ([]object.TreeEntry, error) {
	if entries, kept := s.trees[hash]; kept || hash.IsZero() {
		return entries, nil
	}
	o, err := s.object(plumbing.TreeObject, hash)
	if err != nil {
		return nil, err
	}
	var tree object.Tree
	if err := tree.Decode(o); err != nil {
		return nil, err
	}
	if len(s.trees) >= treesKept {
		clear(s.trees)
	}
	s.trees[hash] = tree.Entries
	return tree.Entries, nil
}

// Blob opens a file.
func (s *Store) Blob(hash plumbing.Hash) (io.ReadCloser, error) {
	o, err := s.object(plumbing.BlobObject, hash)
	if err != nil {
		return nil, err
	}
	return o.Reader()
}

// Add durably stores a draft's objects, each after those that it refers to.
func (s *Store) Add(d *Draft) error {
	for _, o := range d.objects {
		hex := o.Hash().String()
		if err := disk.MakeDirectory(s.path("objects/"+hex[:2]), 0o700); err != nil {
			return err
		}
		if err := s.write("objects/"+hex[:2]+"/"+hex[2:], func(file *os.File) error { return writeLoose(file, o) }); err != nil {
			return err
		}
	}
	return nil
}

func writeLoose(file io.Writer, o plumbing.EncodedObject) error {
	content, err := o.Reader()
	if err != nil {
		return err
	}
	w := objfile.NewWriter(file)
	if err := w.WriteHeader(o.Type(), o.Size()); err != nil {
		return err
	}
	_, err = io.Copy(w, content)
	return errors.Join(err, w.Close())
}

func (s *Store) writeText(name, text string) error {
	return s.write(name, func(file *os.File) error {
		_, err := file.WriteString(text)
		return err
	})
}

// write makes a file appear whole or not at all.
func (s *Store) write(name string, fill func(*os.File) error) error {
	file, err := s.temporary()
	if err != nil {
		return err
	}
	if err := fill(file); err != nil {
		discard(file)
		return err
	}
	return install(file, s.path(name))
}

// temporary makes a file that `git gc` removes if a crash leaves it behind.
func (s *Store) temporary() (*os.File, error) { return os.CreateTemp(s.path("objects"), "tmp_") }

func install(file *os.File, path string) error {
	err := errors.Join(file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		discard(file)
		return err
	}
	return disk.SyncDirectory(filepath.Dir(path))
}

// discard follows a failure, which is the error worth telling.
func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}
