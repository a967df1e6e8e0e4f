package versions

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

const (
	// maxAttempts is how often a commit is made anew while others move its branch.
	maxAttempts = 20
	retryPause  = 20 * time.Millisecond
)

// CreateBucket makes an empty bucket.
func (r *Registry) CreateBucket(ctx context.Context, branch, name, author string) error {
	if err := checkName("bucket", name); err != nil {
		return err
	}
	_, err := r.publish(ctx, branch, author, func(tip plumbing.Hash) (gitstore.Edit, error) {
		if _, err := r.bucket(tip, name); !errors.Is(err, ErrNotFound) {
			return gitstore.Edit{}, cmp.Or(err, failure(ErrConflict, "the registry already has a bucket %q", name))
		}
		// Git has no empty folders.
		return gitstore.Edit{Path: []string{name, ".keep"}, Message: "Create bucket " + name}, nil
	})
	return err
}

// Commit adds a version, which is durable when it returns.
func (r *Registry) Commit(ctx context.Context, c Change) (Version, error) {
	if c.Base == "" && c.FlowID == "" {
		if c.FlowID = FlowID(c.Name); c.FlowID == "" {
			return Version{}, failure(ErrInvalid, "a new flow needs an ID, or a name with an ASCII letter or digit to make one from")
		}
	}
	if c.Flow == nil || c.Flow.Root == nil {
		return Version{}, failure(ErrInvalid, "a version needs a flow")
	}
	err := cmp.Or(c.check(), checkText("name", c.Name), checkText("description", c.Description), checkText("comment", c.Comment))
	if err != nil {
		return Version{}, err
	}
	if strings.TrimSpace(c.Comment) == "" {
		c.Comment = "Save " + c.FlowID
	}
	made, err := r.publish(ctx, c.Branch, c.Author, func(tip plumbing.Hash) (edit gitstore.Edit, err error) {
		h, err := r.checkBase(ctx, tip, c)
		if err != nil {
			return edit, err
		}
		// A new time makes the file differ, and so the commit a version of it.
		h.Modified = max(time.Now().UnixMilli(), h.Modified+1)
		h.Name, h.Description, h.Created = cmp.Or(c.Name, h.Name, c.FlowID), cmp.Or(c.Description, h.Description), cmp.Or(h.Created, h.Modified)
		edit = gitstore.Edit{Path: []string{c.Bucket, c.file().name}, Message: c.Comment}
		edit.Content, err = encodeSnapshot(c, h)
		return edit, err
	})
	if err != nil {
		return Version{}, err
	}
	return made.version(c.FlowID), nil
}

// checkBase gives the flow's header if the change may be made at tip.
func (r *Registry) checkBase(ctx context.Context, tip plumbing.Hash, c Change) (header, error) {
	blob, err := r.blob(tip, c.Location)
	switch {
	case err != nil || blob.IsZero() && c.Base == "":
		return header{}, err
	case blob.IsZero():
		return header{}, c.notFound()
	}
	switch latest, err := r.latest(ctx, tip, c.Location); {
	case err != nil:
		return header{}, err
	case c.Base == "" && latest != "":
		return header{}, failure(ErrConflict, "bucket %q already has a flow %q", c.Bucket, c.FlowID)
	case c.Base != latest && !c.Force:
		return header{}, failure(ErrConflict, "the latest version of flow %q is %s, not %.64s", c.FlowID, cmp.Or(latest, "none"), c.Base)
	}
	return r.header(blob)
}

// publish commits an edit on a branch's tip. If another writer gets there first, it
// asks for the edit again.
func (r *Registry) publish(ctx context.Context, branch, author string, editAt func(tip plumbing.Hash) (gitstore.Edit, error)) (*commit, error) {
	branch = cmp.Or(branch, r.branch)
	if err := checkBranch(branch); err != nil {
		return nil, err
	}
	p := &publication{Registry: r, branch: branch, author: identity(author), editAt: editAt}
	return locked(ctx, r, func() (*commit, error) {
		for attempt := range maxAttempts {
			time.Sleep(rand.N(time.Duration(attempt)*retryPause + 1))
			if made, err := p.attempt(ctx); made != nil || err != nil {
				return made, err
			}
		}
		return nil, failure(ErrConflict, "others keep changing branch %q; try again", branch)
	})
}

type publication struct {
	*Registry
	branch, author string
	editAt         func(tip plumbing.Hash) (gitstore.Edit, error)
	// draft is the last attempt's, and refusal is why it failed.
	draft   *gitstore.Draft
	refusal error
}

// attempt gives neither a commit nor an error if it should be tried again.
func (p *publication) attempt(ctx context.Context) (*commit, error) {
	listing, err := p.list(ctx)
	if err != nil {
		return nil, cmp.Or(p.refusal, err)
	}
	tip, err := p.tip(ctx, listing, p.branch)
	if err != nil {
		return nil, err
	}
	if p.draft != nil {
		if tip == p.draft.Parent {
			return nil, p.refusal
		}
		if landed, err := p.landed(tip); landed != nil || err != nil {
			return landed, err
		}
	}
	edit, err := p.editAt(tip)
	if err != nil {
		return nil, err
	}
	edit.Path, edit.Message = slices.Concat(p.folder, edit.Path), strings.TrimRight(edit.Message, "\n")
	made := &commit{author: p.author, message: edit.Message, time: time.Now().Truncate(time.Second).UTC()}
	edit.Message, edit.Signature = edit.Message+"\n", object.Signature{Name: p.author, Email: p.author, When: made.time}
	if p.draft, err = p.store.Draft(tip, edit); errors.Is(err, gitstore.ErrOccupied) {
		return nil, failure(ErrConflict, "%v", err)
	} else if err != nil {
		return nil, err
	}
	made.hash = p.draft.Hash
	return p.send(ctx, made)
}

func (p *publication) send(ctx context.Context, made *commit) (*commit, error) {
	if p.remote == nil {
		err := p.store.Add(p.draft)
		if err == nil {
			err = p.store.Move(ctx, p.branch, p.draft.Parent, p.draft.Hash)
		}
		if errors.Is(err, gitstore.ErrMoved) {
			p.draft = nil
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return made, nil
	}
	if err := p.remote.Push(ctx, p.branch, p.draft); err != nil {
		p.refusal = p.remoteFailure(ctx, "pushing to the repository", err)
		return nil, nil
	}
	// The remote has it now. What the cache fails to keep is fetched again.
	if p.store.Add(p.draft) == nil {
		_ = p.store.Track(ctx, p.branch, p.draft.Hash)
	}
	return made, nil
}

// landed finds the last draft on the branch, where it is if only the answer to its push was lost.
func (p *publication) landed(tip plumbing.Hash) (*commit, error) {
	for tip != p.draft.Parent {
		c, err := p.commit(tip)
		if err != nil || tip == p.draft.Hash {
			return c, err
		} else if len(c.parents) == 0 {
			break
		}
		tip = c.parents[0]
	}
	return nil, nil
}

// identity keeps an author's name from breaking out of its line in the commit.
func identity(author string) string {
	author = strings.Map(func(r rune) rune {
		if r == '<' || r == '>' || unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(author[:min(len(author), maxNameSize)], ""))
	return cmp.Or(strings.TrimSpace(author), "Runnel")
}
