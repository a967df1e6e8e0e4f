package web

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// A client earns a second more of patience with this many bytes.
	minBytesPerSecond = 256
	// A compressed body may always grow to maxInflated, and past that by maxInflation times.
	maxInflated  = 256 << 20
	maxInflation = 200
)

var errInflated = fmt.Errorf("the body inflates to over %d MB, and over %d times its size", maxInflated>>20, maxInflation)

func isSmall(r *http.Request) bool { return r.ContentLength >= 0 && r.ContentLength <= smallBody }

var smallBodies = sync.Pool{New: func() any { return new([]byte) }}

// withSmallBody lends a request's whole body.
func withSmallBody(r *http.Request, body io.Reader, use func([]byte) error) error {
	buffer := smallBodies.Get().(*[]byte)
	defer smallBodies.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(r.ContentLength))[:r.ContentLength]
	if _, err := io.ReadFull(body, *buffer); err != nil {
		return err
	}
	return use(*buffer)
}

// pacedBody ends a request whose client stalls or trickles. Only time spent
// waiting for the client counts against it.
type pacedBody struct {
	body     io.Reader
	control  *http.ResponseController
	patience time.Duration
	err      error
}

func (b *pacedBody) Read(p []byte) (n int, _ error) {
	if b.err != nil {
		return 0, b.err
	}
	start := time.Now()
	if b.err = b.control.SetReadDeadline(start.Add(b.patience)); b.err == nil {
		n, b.err = b.body.Read(p)
	}
	b.patience = min(b.patience-time.Since(start)+time.Duration(n)*time.Second/minBytesPerSecond, patience)
	return n, b.err
}

type inflater struct {
	member     *gzip.Reader
	source     *bufio.Reader
	compressed *countingReader
	inflated   int64
}

type countingReader struct {
	io.Reader
	read int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.read += int64(n)
	return n, err
}

func inflate(compressed io.Reader) (io.Reader, error) {
	body := &countingReader{Reader: compressed}
	source := bufio.NewReader(body)
	member, err := gzip.NewReader(source)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("the body is not in gzip format: %w", err)
	}
	return &inflater{member: member, source: source, compressed: body}, nil
}

func (i *inflater) Read(p []byte) (int, error) {
	var n int
	var err error
	for n == 0 && err == nil && len(p) > 0 {
		i.member.Multistream(false)
		if n, err = i.member.Read(p); errors.Is(err, io.EOF) {
			err = i.nextMember()
		}
	}
	if i.inflated += int64(n); i.inflated > max(maxInflated, maxInflation*i.compressed.read) {
		return 0, errInflated
	}
	return n, err
}

// nextMember gives io.EOF unless more gzip follows. As in Java, other bytes are ignored.
func (i *inflater) nextMember() error {
	const magic = "\x1f\x8b"
	if next, err := i.source.Peek(len(magic)); string(next) != magic {
		return cmp.Or(err, io.EOF)
	}
	return i.member.Reset(i.source)
}

// throttle shares a rate among requests. Zero is no limit.
type throttle struct {
	perSecond int64

	mu sync.Mutex
	// free is when all that was read so far is paid for.
	free time.Time
}

func (t *throttle) spend(bytes int) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	t.free = now.Add(max(t.free.Sub(now), 0) + time.Duration(bytes)*time.Second/time.Duration(t.perSecond))
	return t.free.Sub(now)
}

type throttledBody struct {
	ctx      context.Context
	body     io.Reader
	throttle *throttle
}

func (b throttledBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p[:min(int64(len(p)), b.throttle.perSecond)])
	select {
	case <-time.After(b.throttle.spend(n)):
		return n, err
	case <-b.ctx.Done():
		return n, b.ctx.Err()
	}
}
