package versions

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

// Branches lists the branches in order. An empty repository has the default one.
func (r *Registry) Branches(ctx context.Context) ([]string, error) {
	listing, err := r.list(ctx)
	if err != nil {
		return nil, err
	}
	tips, err := locked(ctx, r, func() (gitstore.Tips, error) { return r.tips(listing) })
	if err == nil && len(tips) == 0 {
		return []string{r.branch}, nil
	}
	return slices.Sorted(maps.Keys(tips)), err
}

func locked[T any](ctx context.Context, r *Registry, work func() (T, error)) (none T, err error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
		return work()
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// atTip does some work on the present state of a branch.
func atTip[T any](ctx context.Context, r *Registry, branch string, work func(tip plumbing.Hash) (T, error)) (none T, err error) {
	branch = cmp.Or(branch, r.branch)
	if err := checkBranch(branch); err != nil {
		return none, err
	}
	listing, err := r.list(ctx)
	if err != nil {
		return none, err
	}
	return locked(ctx, r, func() (T, error) {
		tip, err := r.tip(ctx, listing, branch)
		if err != nil {
			return none, err
		}
		return work(tip)
	})
}

// list asks the remote for its branches. It gives nil if there is no remote.
func (r *Registry) list(ctx context.Context) (*gitstore.Listing, error) {
	if r.remote == nil {
		return nil, nil
	}
	listing, err := r.remote.List(ctx)
	if err != nil {
		return nil, r.remoteFailure(ctx, "listing the repository's branches", err)
	}
	return listing, nil
}

func (r *Registry) tips(listing *gitstore.Listing) (gitstore.Tips, error) {
	if listing != nil {
		return listing.Tips, nil
	}
	return r.store.Tips()
}

// tip makes sure that a branch is here. It is zero in an empty repository.
func (r *Registry) tip(ctx context.Context, listing *gitstore.Listing, branch string) (plumbing.Hash, error) {
	tips, err := r.tips(listing)
	tip, exists := tips[branch]
	switch {
	case err != nil || len(tips) == 0 && branch == r.branch:
		return tip, err
	case !exists && len(tips) == 0:
		return tip, failure(ErrNotFound, "the repository has no branch %q", branch)
	case !exists:
		return tip, failure(ErrNotFound, "the repository has no branch %q, but has %.200s", branch, strings.Join(slices.Sorted(maps.Keys(tips)), ", "))
	case listing != nil && r.commits[tip] == nil:
		if err := listing.Fetch(ctx, r.store, branch); err != nil {
			return tip, r.remoteFailure(ctx, "fetching the repository", err)
		}
	}
	return tip, nil
}
