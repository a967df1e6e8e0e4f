package socket

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"math"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	// maxConnections are served at once on a port. A further one waits, or takes
	// the place of one that has sent no message for longer than patience.
	maxConnections = 4096
	patience       = 30 * time.Second
	maxMessageSize = 1 << 30
)

// streams is the transport over TCP.
type streams struct {
	provider       tlscontext.Provider
	authentication string
	idleTimeout    time.Duration
	maxSize        int
	capacity       int
	patience       time.Duration

	*listener
	config  *tls.Config
	socket  net.Listener
	serving sync.WaitGroup

	mu      sync.Mutex
	clients map[*client]bool
	closing closing
}

type client struct {
	net.Conn
	// heard is when its last message came, in Unix nanoseconds.
	heard atomic.Int64
}

func newStreams(c sdk.Config) (*streams, error) {
	size := c.Get(messageSize)
	if size.Size() < 1 || size.Size() > maxMessageSize {
		return nil, sdk.Invalid(size.Name, "must be from 1 B to 1 GB")
	}
	return &streams{
		provider: tlscontext.Of(c.Get(sslService)), authentication: c.Get("Client Auth").Text, maxSize: int(size.Size()),
		capacity: maxConnections, patience: patience, clients: map[*client]bool{},
	}, nil
}

func (t *streams) open(ctx context.Context, l *listener) (err error) {
	if t.listener = l; t.provider != nil {
		if t.config = t.provider.TLSConfig(); len(t.config.Certificates) == 0 {
			return sdk.Invalid(sslService, "has no key, which a server needs")
		}
		t.config.ClientAuth = map[string]tls.ClientAuthType{"REQUIRED": tls.RequireAndVerifyClientCert, "WANT": tls.VerifyClientCertIfGiven}[t.authentication]
		// A client that only writes would leave a ticket unread, and its closing would then discard what it has yet to send.
		t.config.SessionTicketsDisabled = true
	}
	if t.socket, err = l.host.Listen(ctx, l.card, l.port); err != nil {
		return err
	}
	l.port = t.socket.Addr().(*net.TCPAddr).Port
	l.host.Log().Info("listening", "address", t.socket.Addr().String())
	t.serving.Go(t.accept)
	return nil
}

func (t *streams) accept() {
	for {
		conn, err := t.socket.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			t.host.Log().Warn("cannot accept a connection", "error", err)
			time.Sleep(time.Second)
			continue
		}
		c := &client{Conn: conn}
		for !t.admit(c) {
			time.Sleep(lull)
		}
		t.serving.Go(func() {
			if err := t.serve(c); err != nil && !errors.Is(err, io.EOF) {
				t.host.Log().Warn("a connection ended", "client", c.RemoteAddr().String(), "error", err)
			}
			t.mu.Lock()
			defer t.mu.Unlock()
			delete(t.clients, c)
		})
	}
}

// admit makes room for a client that must wait, if it can.
func (t *streams) admit(c *client) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c.heard.Store(time.Now().UnixNano()); len(t.clients) < t.capacity {
		t.clients[c] = true
		return true
	}
	quietest := c
	for other := range t.clients {
		if other.heard.Load() < quietest.heard.Load() {
			quietest = other
		}
	}
	if time.Since(time.Unix(0, quietest.heard.Load())) > t.patience {
		quietest.Close()
	}
	return false
}

// allow sets how long the next read may take, where zero is for ever.
func (t *streams) allow(c *client, wait time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	deadline, ending := t.closing.deadline()
	if !ending && wait > 0 {
		deadline = time.Now().Add(wait)
	}
	_ = c.SetDeadline(deadline) // a closed connection shows when it is read
}

func (t *streams) close() {
	time.Sleep(lull) // for those that have yet to be accepted
	t.socket.Close()
	t.mu.Lock()
	t.closing.begin()
	for c := range t.clients {
		_ = c.SetDeadline(time.Now().Add(lull))
	}
	t.mu.Unlock()
	t.serving.Wait()
}

func (t *streams) serve(c *client) error {
	conn, p := c.Conn, peerAt(c.RemoteAddr().(*net.TCPAddr).AddrPort())
	defer func() { conn.Close() }()
	if t.config != nil {
		secured := tls.Server(conn, t.config)
		conn = secured
		t.allow(c, t.patience)
		if err := secured.Handshake(); err != nil {
			return err
		}
		if shown := secured.ConnectionState().PeerCertificates; len(shown) > 0 {
			p.subject, p.issuer = tlscontext.Name(shown[0].RawSubject, tlscontext.RFC2253), tlscontext.Name(shown[0].RawIssuer, tlscontext.RFC2253)
		}
	}
	from, f := t.describe(p), framer{delimiter: t.delimiter, maxSize: t.maxSize}
	for {
		t.allow(c, t.idleTimeout)
		bodies, tooLong, err := f.read(conn)
		if tooLong > 0 {
			t.host.Log().Warn("a message is longer than the "+messageSize+", so it is dropped", "client", c.RemoteAddr().String(), "limit", t.maxSize)
		}
		if len(bodies) > 0 {
			c.heard.Store(math.MaxInt64) // a wait for room is not its silence
			t.inbox.put(from, bodies...)
			c.heard.Store(time.Now().UnixNano())
		}
		if errors.Is(err, os.ErrDeadlineExceeded) && !f.isWithinMessage() {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func peerAt(at netip.AddrPort) peer {
	ip := at.Addr().Unmap()
	p := peer{address: ip.String(), port: strconv.Itoa(int(at.Port()))}
	if ip.Is6() {
		// Java leaves out no group of zeros.
		groups := strings.Split(ip.StringExpanded(), ":")
		for i, group := range groups {
			groups[i] = strings.TrimLeft(group[:3], "0") + group[3:]
		}
		p.address = strings.Join(groups, ":")
	}
	return p
}
