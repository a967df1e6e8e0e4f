// Package versions is a flow registry in a Git repository, laid out as NiFi 2's Git
// registry clients have it: a bucket is a folder, a flow is FLOWID.json in it, and a
// version is a commit that changed that file.
package versions

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/versions/internal/gitstore"
)

// What errors wrap.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict means that the thing exists already, or that a Base is stale.
	ErrConflict = errors.New("conflict")
	ErrInvalid  = errors.New("invalid")
	// ErrRemote means that the remote could not be reached, or refused.
	ErrRemote = errors.New("the remote repository failed")
)

// DefaultBucket is always there. It has a folder once it has a flow.
const DefaultBucket = "default"

// Options say where a registry is. Only Dir is needed.
type Options struct {
	// Dir holds the bare repository, or the cache of a remote one.
	Dir string
	// URL is an http or https remote. Path is the folder that holds the buckets,
	// and Branch the default one, "main" unless set. Password may be a token.
	URL, Path, Branch, Username, Password string
	// Dial makes every connection to the remote.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
	// TLS replaces the system's settings, such as which authorities it trusts.
	TLS *tls.Config
}

// Location names a flow. An empty Branch is the default one.
type Location struct{ Branch, Bucket, FlowID string }

// Flow describes a flow in a registry.
type Flow struct {
	ID, Bucket, Name, Description string
	Created, Modified             time.Time
	Versions                      int
}

// Version is a commit of a flow.
type Version struct {
	ID, FlowID, Author, Comment string
	Time                        time.Time
}

// Change is a new version of a flow. Name and Description stay as they were if empty.
type Change struct {
	Location
	Name, Description, Comment, Author string
	// Flow must hold no secrets.
	Flow  *flow.Flow
	Types flowformat.TypeResolver
	// Base is the version that it was made from, which must be the latest unless
	// Force is set. An empty Base creates the flow, whose FlowID may be left to its Name.
	Base  string
	Force bool
}

// Registry is safe for concurrent use. One with a remote asks it on every call, but
// for reading a version that it has already fetched.
type Registry struct {
	branch   string
	folder   []string
	remote   *gitstore.Remote
	password string

	// turn guards the rest, as a lock that a context can give up on.
	turn    chan struct{}
	store   *gitstore.Store
	commits map[plumbing.Hash]*commit
	headers map[plumbing.Hash]header
}

// Open opens a registry, and makes its directory if need be. It opens no connection.
func Open(options Options) (r *Registry, err error) {
	r = &Registry{
		branch: cmp.Or(options.Branch, "main"), password: options.Password, turn: make(chan struct{}, 1),
		commits: map[plumbing.Hash]*commit{}, headers: map[plumbing.Hash]header{},
	}
	if options.Dir == "" {
		return nil, failure(ErrInvalid, "a registry needs a directory")
	}
	if err := checkBranch(r.branch); err != nil {
		return nil, err
	}
	if r.folder, err = splitPath(options.Path); err != nil {
		return nil, err
	}
	if options.URL != "" {
		if r.remote, err = openRemote(options); err != nil {
			return nil, err
		}
	}
	if r.store, err = gitstore.Open(options.Dir, r.branch); err != nil {
		return nil, fmt.Errorf("opening the registry: %w", err)
	}
	return r, nil
}

// DefaultBranch is the branch that "" stands for.
func (r *Registry) DefaultBranch() string { return r.branch }

// Close closes idle connections to the remote. The registry stays usable.
func (r *Registry) Close() {
	if r.remote != nil {
		r.remote.Close()
	}
}

// kindError is a sentence of its own that counts as one of the package's errors.
type kindError struct {
	kind    error
	message string
}

func (e *kindError) Error() string { return e.message }
func (e *kindError) Unwrap() error { return e.kind }

func failure(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// remoteFailure keeps only the cause's text, so that nothing leads back to the password.
func (r *Registry) remoteFailure(ctx context.Context, doing string, cause error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%s: %w", doing, ctx.Err())
	}
	message := strings.TrimPrefix(cause.Error(), "unexpected client error: ")
	if r.password != "" {
		message = strings.ReplaceAll(message, r.password, "********")
	}
	return failure(ErrRemote, "%s: %s", doing, message)
}
