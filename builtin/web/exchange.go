package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/sdk"
)

// exchange streams content to and from a server. The transport reads a request's
// body on its own goroutine, and a session is for one at a time. So the processor
// holds the turn, and lets go of it only while it waits for a body or an answer.
type exchange struct {
	turn sync.Mutex
	over bool
	// fault is a failure of the content's storage, which is not the server's doing.
	fault error
}

func beginExchange() *exchange {
	x := &exchange{}
	x.turn.Lock()
	return x
}

// end keeps the transport from the session for good.
func (x *exchange) end() {
	x.over = true
	x.turn.Unlock()
}

func (x *exchange) wait(work func()) {
	x.turn.Unlock()
	defer x.turn.Lock()
	work()
}

// sharedContent may be read by whoever does not hold the turn.
type sharedContent struct {
	x       *exchange
	content io.ReadSeeker
	offset  int64
}

func (x *exchange) share(content io.ReadSeeker) io.ReaderAt {
	return &sharedContent{x: x, content: content}
}

func (c *sharedContent) ReadAt(p []byte, offset int64) (n int, err error) {
	c.x.turn.Lock()
	defer c.x.turn.Unlock()
	if c.x.over {
		return 0, io.ErrClosedPipe
	}
	if offset != c.offset {
		_, err = c.content.Seek(offset, io.SeekStart)
	}
	if err == nil {
		n, err = io.ReadFull(c.content, p)
	}
	c.offset, c.x.fault = offset+int64(n), cmp.Or(c.x.fault, err)
	return n, err
}

// send asks for gzip unless the request has wishes of its own, and then undoes it.
func (x *exchange) send(ctx context.Context, client *httpclient.Client, request httpclient.Request) (r *httpclient.Response, body io.Reader, err error) {
	offered := request.Header.Get("Accept-Encoding") == "" && request.Header.Get("Range") == ""
	if offered {
		request.Header = request.Header.With("Accept-Encoding", "gzip")
	}
	if x.wait(func() { r, err = client.Do(ctx, request) }); err != nil {
		return nil, nil, err
	}
	incoming := &incomingBody{x: x, source: r.Body}
	empty := request.Method == http.MethodHead || r.Status == http.StatusNoContent || r.Status == http.StatusNotModified
	if offered && !empty && strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip") {
		r.Header, incoming.compressed = r.Header.Without("Content-Encoding", "Content-Length"), true
	}
	return r, incoming, nil
}

type incomingBody struct {
	x          *exchange
	source     io.Reader
	compressed bool
}

func (b *incomingBody) Read(p []byte) (n int, err error) {
	b.x.wait(func() {
		if b.compressed {
			b.compressed = false
			b.source, err = inflate(b.source)
		}
		if err == nil {
			n, err = b.source.Read(p)
		}
	})
	return n, err
}

var copyBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// store makes a response's body a FlowFile's content.
func (x *exchange) store(ff sdk.FlowFile, body io.Reader) error {
	buffer, w := copyBuffers.Get().(*[32 << 10]byte), ff.Writer()
	defer copyBuffers.Put(buffer)
	for x.fault == nil {
		n, err := body.Read(buffer[:])
		if _, fault := w.Write(buffer[:n]); fault != nil {
			x.fault = fault
		} else if errors.Is(err, io.EOF) {
			x.fault = cmp.Or(x.fault, w.Close())
			break
		} else if err != nil {
			return err
		}
	}
	return x.fault
}
