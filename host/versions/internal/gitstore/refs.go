package gitstore

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	// A lock as old as abandonedAfter was left by a crash.
	abandonedAfter = 10 * time.Second
	lockPoll       = 2 * time.Millisecond
)

// ErrMoved means that a branch is no longer where its writer saw it.
var ErrMoved = errors.New("another writer moved the branch")

// Tips has the newest commit of each branch.
type Tips map[string]plumbing.Hash

// Tips lists the branches.
func (s *Store) Tips() (Tips, error) {
	names, err := s.branchNames()
	if err != nil {
		return nil, err
	}
	tips := Tips{}
	for _, name := range names {
		if tip, err := s.Tip(name); err != nil {
			return nil, err
		} else if !tip.IsZero() {
			tips[name] = tip
		}
	}
	return tips, nil
}

// branchNames does not ask go-git, which takes another writer's lock file for a ref.
func (s *Store) branchNames() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(s.path("refs/heads")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, ".lock") {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	packed, err := os.ReadFile(s.path("packed-refs"))
	if errors.Is(err, fs.ErrNotExist) {
		return names, nil
	}
	for line := range strings.Lines(string(packed)) {
		if _, name, found := strings.Cut(strings.TrimSpace(line), " refs/heads/"); found {
			names = append(names, name)
		}
	}
	return names, err
}

// Tip is a branch's newest commit, or the zero hash.
func (s *Store) Tip(branch string) (plumbing.Hash, error) {
	ref, err := s.storage.Reference(plumbing.NewBranchReferenceName(branch))
	if errors.Is(err, plumbing.ErrReferenceNotFound) {
		return plumbing.ZeroHash, nil
	} else if err != nil {
		return plumbing.ZeroHash, err
	}
	return ref.Hash(), nil
}

// Move durably moves a branch that is still at from. It locks the ref as Git does.
func (s *Store) Move(ctx context.Context, branch string, from, to plumbing.Hash) error {
	path := s.path(plumbing.NewBranchReferenceName(branch).String())
	if err := disk.MakeDirectory(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := lock(ctx, path+".lock")
	if err != nil {
		return err
	}
	tip, err := s.Tip(branch)
	if err == nil && tip != from {
		err = ErrMoved
	}
	if err == nil {
		_, err = file.WriteString(to.String() + "\n")
	}
	if err != nil {
		discard(file)
		return err
	}
	return install(file, path)
}

// Track notes where a remote's branch is, so that later fetches bring only what is new.
func (s *Store) Track(ctx context.Context, branch string, tip plumbing.Hash) error {
	from, err := s.Tip(branch)
	if err != nil || from == tip {
		return err
	}
	return s.Move(ctx, branch, from, tip)
}

func lock(ctx context.Context, path string) (*os.File, error) {
	for {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()).Abs() > abandonedAfter {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockPoll):
		}
	}
}
