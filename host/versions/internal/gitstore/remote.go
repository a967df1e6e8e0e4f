package gitstore

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/transport"
	githttp "github.com/go-git/go-git/v5/plumbing/transport/http"
)

const (
	maxPackSize    = 1 << 30
	maxListingSize = 64 << 20
	maxRefusalSize = 512

	answerTimeout   = time.Minute
	transferTimeout = 10 * time.Minute
)

// Remote is a repository behind Git's smart HTTP protocol. It is safe for concurrent use.
type Remote struct {
	endpoint    transport.Endpoint
	auth        transport.AuthMethod
	connections *http.Transport
	client      transport.Transport
}

// Access is how to reach a [Remote].
type Access struct {
	URL, Username, Password string
	Dial                    func(ctx context.Context, network, addr string) (net.Conn, error)
	TLS                     *tls.Config
}

// NewRemote opens no connection.
func NewRemote(access Access) (*Remote, error) {
	endpoint, err := transport.NewEndpoint(access.URL)
	if err != nil {
		return nil, err
	}
	r := &Remote{endpoint: *endpoint, connections: &http.Transport{
		DialContext: access.Dial, TLSClientConfig: access.TLS,
		TLSHandshakeTimeout: answerTimeout, ResponseHeaderTimeout: answerTimeout, IdleConnTimeout: answerTimeout,
	}}
	r.client = githttp.NewClient(&http.Client{Transport: limited{r.connections}, Timeout: transferTimeout})
	if access.Password != "" {
		r.auth = &githttp.BasicAuth{Username: access.Username, Password: access.Password}
	}
	return r, nil
}

// Close closes the connections that are not in use.
func (r *Remote) Close() { r.connections.CloseIdleConnections() }

// limited bounds what a server may send.
type limited struct{ http.RoundTripper }

func (l limited) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.RoundTripper.RoundTrip(request)
	switch {
	case err != nil:
	case response.StatusCode >= http.StatusBadRequest:
		// go-git would quote the body, which can be a whole page, or repeat the credentials.
		_, _ = io.CopyN(io.Discard, response.Body, maxRefusalSize) // only to reuse the connection
		_ = response.Body.Close()
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	case request.Method == http.MethodGet:
		response.Body = http.MaxBytesReader(nil, response.Body, maxListingSize)
	default:
		response.Body = http.MaxBytesReader(nil, response.Body, maxPackSize)
	}
	return response, err
}

// Listing is a remote's branches at one time.
type Listing struct {
	Tips    Tips
	session transport.UploadPackSession
	offered *capability.List
}

// List asks for the branches.
func (r *Remote) List(ctx context.Context) (*Listing, error) {
	session, err := r.client.NewUploadPackSession(new(r.endpoint), r.auth) // a redirect changes the endpoint
	if err != nil {
		return nil, err
	}
	l := &Listing{Tips: Tips{}, session: session}
	advertised, err := session.AdvertisedReferencesContext(ctx)
	if errors.Is(err, transport.ErrEmptyRemoteRepository) {
		return l, nil
	} else if err != nil {
		return nil, err
	}
	l.offered = advertised.Capabilities
	for name, tip := range advertised.References {
		if ref := plumbing.ReferenceName(name); ref.IsBranch() && ref.Validate() == nil {
			l.Tips[name[len("refs/heads/"):]] = tip
		}
	}
	return l, nil
}

// Fetch brings a listed branch into a store, unless it is there.
func (l *Listing) Fetch(ctx context.Context, into *Store, branch string) error {
	tip := l.Tips[branch]
	if tip.IsZero() || into.Has(tip) {
		return nil
	}
	known, err := into.Tips()
	if err != nil {
		return err
	}
	request := packp.NewUploadPackRequestFromCapabilities(l.offered)
	request.Capabilities.Delete(capability.Sideband)
	request.Capabilities.Delete(capability.Sideband64k)
	if l.offered.Supports(capability.NoProgress) {
		_ = request.Capabilities.Set(capability.NoProgress) // it takes no value, so cannot fail
	}
	request.Wants, request.Haves = []plumbing.Hash{tip}, slices.Collect(maps.Values(known))
	pack, err := l.session.UploadPack(ctx, request)
	if err != nil {
		return err
	}
	defer pack.Close()
	if err := into.addPack(pack); err != nil {
		if _, large := errors.AsType[*http.MaxBytesError](err); large {
			return fmt.Errorf("the branch takes over %d MB to fetch", maxPackSize>>20)
		}
		return err
	}
	_ = into.Track(ctx, branch, tip) // without it the next fetch is only larger
	return nil
}

// Push adds a commit to a branch that is still at its parent.
func (r *Remote) Push(ctx context.Context, branch string, d *Draft) error {
	session, err := r.client.NewReceivePackSession(new(r.endpoint), r.auth)
	if err != nil {
		return err
	}
	advertised, err := session.AdvertisedReferencesContext(ctx)
	if err != nil {
		return err
	}
	pack, err := d.pack()
	if err != nil {
		return err
	}
	request := packp.NewReferenceUpdateRequestFromCapabilities(advertised.Capabilities)
	request.Commands = []*packp.Command{{Name: plumbing.NewBranchReferenceName(branch), Old: d.Parent, New: d.Hash}}
	request.Packfile = io.NopCloser(pack)
	report, err := session.ReceivePack(ctx, request)
	if err == nil && report == nil {
		return errors.New("the server did not confirm the push")
	}
	return err
}
