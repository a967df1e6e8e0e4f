package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

// exchange is one HTTP request and its response. Only the guest's goroutine touches
// its memory and its FlowFiles: a large body reaches the transport through a pipe.
type exchange struct {
	in      *instance
	request *http.Request
	timeout time.Duration
	cancel  context.CancelCauseFunc
	// unwatch stops waiting for the processor's stop.
	unwatch func() bool

	// pipe takes the body of the request under way, and outcome gives its end.
	pipe    *io.PipeWriter
	outcome chan outcome
	// sent is set once the request is complete, and response if it was answered.
	sent     bool
	response *http.Response
}

type outcome struct {
	response *http.Response
	err      error
}

// body is a request's, which a redirect may have it read again.
type body struct {
	source io.ReadSeeker
	size   int64
}

const (
	httpChunk = 64 << 10
	// copiedBody is the largest that the transport gets whole, and so can send again
	// if it finds an idle connection closed.
	copiedBody = 1 << 20
)

var errExchangeClosed = errors.New("the exchange is closed")

func (x *exchange) close() {
	x.unwatch()
	if x.response != nil {
		_ = x.response.Body.Close() // nothing more is wanted of it
	}
	x.cancel(errExchangeClosed)
}

// await runs something that ends when the request is cancelled, as it is past a limit.
func (x *exchange) await(wait func() error) (err error) {
	a, ctx := &x.in.allowance, x.request.Context()
	if a.waiting <= 0 {
		x.cancel(x.tooLong(false))
		return context.Cause(ctx)
	}
	limit, stopping := min(x.timeout, a.waiting), a.ctx.Err() != nil
	waited := a.block(func() {
		defer time.AfterFunc(limit, func() { x.cancel(x.tooLong(limit == x.timeout)) }).Stop()
		err = wait()
	})
	if a.waiting -= waited; stopping {
		a.grace -= waited
	}
	if err != nil && ctx.Err() != nil {
		if err = context.Cause(ctx); errors.Is(err, errInterrupted) {
			panic(errInterrupted)
		}
	}
	return err
}

func (x *exchange) tooLong(atOnce bool) error {
	if atOnce {
		return fmt.Errorf("the server did not answer within %v", x.timeout)
	}
	return fmt.Errorf("waiting on HTTP went over the limit of %v", x.in.plugin.limits.Wait)
}

// moved accounts for bytes of a body, which earn time.
func (x *exchange) moved(bytes int) error {
	a := &x.in.allowance
	if a.traffic -= int64(bytes); a.traffic < 0 {
		err := fmt.Errorf("HTTP bodies went over the limit of %s", sizeText(x.in.plugin.limits.Traffic))
		x.cancel(err)
		return err
	}
	a.waiting += time.Duration(bytes) * waitPerByte
	a.allowed += time.Duration(bytes) * timePerByte
	return nil
}

// start sends the request's head, for write to add a body of some size, or -1.
func (x *exchange) start(size int64) {
	request := x.request.Clone(x.request.Context())
	reader, writer := io.Pipe()
	request.Body, request.ContentLength = reader, size
	x.pipe, x.outcome = writer, make(chan outcome, 1)
	context.AfterFunc(request.Context(), func() { writer.CloseWithError(errExchangeClosed) })
	go func(transport *http.Transport, done chan<- outcome) {
		response, err := transport.RoundTrip(request) //nolint:bodyclose // by close, or by the end of its context
		done <- outcome{response, err}
	}(x.in.transport, x.outcome)
}

// write gives io.ErrClosedPipe if the request has ended early; finish then says how.
func (x *exchange) write(data []byte) error {
	for chunk := range slices.Chunk(data, httpChunk) {
		if err := x.moved(len(chunk)); err != nil {
			return err
		}
		if err := x.await(func() error { _, err := x.pipe.Write(chunk); return err }); err != nil {
			return err
		}
	}
	return nil
}

func (x *exchange) Write(data []byte) (int, error) { return len(data), x.write(data) }

// finish ends a request that was started, given how the writing of its body ended.
func (x *exchange) finish(written error) error {
	if written != nil && !errors.Is(written, io.ErrClosedPipe) {
		x.cancel(written)
		return written
	}
	_ = x.pipe.Close() // it never fails
	return x.await(func() error {
		o := <-x.outcome
		x.response = o.response
		return o.err
	})
}

func (x *exchange) roundTrip(b body) error {
	if _, err := b.source.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if b.size > copiedBody {
		x.start(b.size)
		_, err := io.CopyBuffer(x, b.source, make([]byte, httpChunk))
		return x.finish(err)
	}
	request := x.request.Clone(x.request.Context())
	if b.size > 0 {
		data := make([]byte, b.size)
		if _, err := io.ReadFull(b.source, data); err != nil {
			return err
		} else if err := x.moved(len(data)); err != nil {
			return err
		}
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(data)), b.size
	}
	return x.await(func() (err error) {
		x.response, err = x.in.transport.RoundTrip(request) //nolint:bodyclose // by close
		return err
	})
}

// send completes the request, and follows redirects.
func (x *exchange) send(b body) (err error) {
	streamed := x.pipe != nil
	if streamed {
		_, err = io.Copy(x, b.source)
		err = x.finish(err)
	} else {
		err = x.roundTrip(b)
	}
	for redirects := 0; err == nil; redirects++ {
		next, sameBody, refused := redirect(x.request, x.response)
		if refused == nil && (next == nil || sameBody && streamed) {
			return nil
		}
		_ = x.response.Body.Close() // it only describes the redirect
		if x.response = nil; refused != nil {
			return refused
		} else if redirects == maxRedirects {
			return fmt.Errorf("over the limit of %d redirects", maxRedirects)
		}
		if x.request = next; !sameBody {
			b, streamed = body{bytes.NewReader(nil), 0}, false
		}
		err = x.roundTrip(b)
	}
	return err
}

// Read gives the response's body.
func (x *exchange) Read(buffer []byte) (n int, err error) {
	err = x.await(func() (err error) {
		n, err = x.response.Body.Read(buffer)
		return err
	})
	if over := x.moved(n); over != nil {
		return 0, over
	}
	return n, err
}
