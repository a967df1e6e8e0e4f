package socket

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

func putProperties() []sdk.Property {
	const scope = sdk.EnvironmentScope
	return []sdk.Property{
		{Name: "Hostname", Default: "localhost", Required: true, Expressions: scope, Description: "The receiver's name or address."},
		portProperty(),
		{Name: "Max Size of Socket Send Buffer", Kind: sdk.DataSize, Default: "1 MB", Required: true, Description: "The buffer to ask the operating system for."},
		{Name: "Idle Connection Expiration", Kind: sdk.Duration, Default: "15 seconds", Required: true, Expressions: scope,
			Description: "How long an unused connection is kept. Zero is for ever."},
		{Name: "Timeout", Kind: sdk.Duration, Default: "10 seconds", Expressions: scope, Description: "How long connecting, or each write, may take."},
	}
}

func putRelationships() []sdk.Relationship {
	return []sdk.Relationship{
		{Name: sdk.Success, Description: "FlowFiles that were handed to the operating system."},
		{Name: sdk.Failure, Description: "FlowFiles that could not be. They are penalized."},
	}
}

// destination keeps the connections to one receiver.
type destination struct {
	host                         sdk.Host
	network, address, transitURI string
	provider                     tlscontext.Provider
	bufferSize                   int
	timeout, expiry              time.Duration

	mu   sync.Mutex
	idle []*link
}

func newDestination(c sdk.Config, protocol string) *destination {
	host, port := c.Get("Hostname"), c.Get("Port")
	return &destination{
		host: c.Host, network: strings.ToLower(protocol), address: hostAndPort(host, port), transitURI: protocol + "://" + host.Text + ":" + port.Text,
		bufferSize: int(c.Get("Max Size of Socket Send Buffer").Size()), timeout: c.Get("Timeout").Duration(), expiry: c.Get("Idle Connection Expiration").Duration(),
	}
}

// link is one connection.
type link struct {
	conn    net.Conn
	timeout time.Duration
	// buffered is for TCP.
	buffered *bufio.Writer
	// ended is closed when the receiver has hung up, for the cause.
	ended chan struct{}
	cause error
	// release calls off the closing that a stop, or its expiry, would bring.
	release func() bool
}

func (l *link) Write(p []byte) (written int, err error) {
	const piece = 256 << 10
	for err == nil && written < len(p) {
		if l.timeout > 0 {
			_ = l.conn.SetWriteDeadline(time.Now().Add(l.timeout)) // a closed connection shows when it is written to
		}
		var n int
		n, err = l.conn.Write(p[written:min(written+piece, len(p))])
		written += n
	}
	return written, err
}

func (l *link) hasEnded() bool {
	select {
	case <-l.ended:
		return true
	default:
		return false
	}
}

// take gives a connection, which is closed if ctx ends before it is given back.
func (d *destination) take(ctx context.Context) (l *link, err error) {
	for l = d.takeIdle(); l != nil && (!l.release() || l.hasEnded()); l = d.takeIdle() {
		l.conn.Close()
	}
	if l == nil {
		if l, err = d.dial(ctx); err != nil {
			return nil, err
		}
	}
	l.release = context.AfterFunc(ctx, func() { l.conn.Close() })
	return l, nil
}

func (d *destination) takeIdle() (l *link) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if last := len(d.idle) - 1; last >= 0 {
		l, d.idle = d.idle[last], d.idle[:last]
	}
	return l
}

// giveBack keeps a connection for later, or closes it.
func (d *destination) giveBack(l *link, keep bool) {
	if !l.release() || !keep {
		l.conn.Close()
		return
	}
	if l.release = func() bool { return true }; d.expiry > 0 {
		l.release = time.AfterFunc(d.expiry, func() { l.conn.Close() }).Stop
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.idle = append(d.idle, l)
}

func (d *destination) Stop(context.Context) error {
	for l := d.takeIdle(); l != nil; l = d.takeIdle() {
		l.release()
		l.conn.Close()
	}
	return nil
}

func (d *destination) dial(ctx context.Context) (*link, error) {
	if d.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, d.timeout)
		defer cancel()
	}
	conn, err := d.host.Dial(ctx, d.network, d.address)
	if err != nil {
		return nil, err
	}
	if sized, ok := conn.(interface{ SetWriteBuffer(int) error }); ok {
		_ = sized.SetWriteBuffer(d.bufferSize) // the system has the last word anyway
	}
	l := &link{conn: conn, timeout: d.timeout, ended: make(chan struct{})}
	if d.network == "udp" {
		return l, nil
	}
	l.buffered = bufio.NewWriterSize(l, 64<<10)
	if d.provider == nil {
		go l.watch()
	} else if err := d.secure(ctx, l); err != nil {
		conn.Close()
		return nil, fmt.Errorf("TLS with %s: %w", d.address, err)
	}
	return l, nil
}

// watch drops what the receiver says, since closing with that unread would discard unsent data.
func (l *link) watch() {
	_, err := io.Copy(io.Discard, l.conn)
	l.cause = cmp.Or(err, errors.New("the receiver hung up"))
	close(l.ended)
}
