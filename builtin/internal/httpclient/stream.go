package httpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync/atomic"
	"time"
)

// watchdog ends an exchange if it stays armed for too long.
type watchdog struct {
	timeout time.Duration
	timer   *time.Timer
	cancel  context.CancelCauseFunc
}

func newWatchdog(timeout time.Duration, activity string, cancel context.CancelCauseFunc) watchdog {
	w := watchdog{cmp.Or(timeout, math.MaxInt64), time.AfterFunc(math.MaxInt64, func() {
		cancel(fmt.Errorf("%s stalled for %v: %w", activity, timeout, os.ErrDeadlineExceeded))
	}), cancel}
	w.disarm()
	return w
}

func (w watchdog) arm()    { w.timer.Reset(w.timeout) }
func (w watchdog) disarm() { w.timer.Stop() }

func causeOf(ctx context.Context, err error) error { return cmp.Or(context.Cause(ctx), err) }

// upload is a streamed request body. Each read shows that the last was written.
type upload struct {
	ctx      context.Context
	source   io.Reader
	writing  watchdog
	complete atomic.Bool
	closed   context.Context
	close    context.CancelFunc
}

func newUpload(ctx context.Context, source io.Reader, writing watchdog) *upload {
	u := &upload{ctx: ctx, source: source, writing: writing}
	u.closed, u.close = context.WithCancel(ctx)
	return u
}

func (u *upload) Read(p []byte) (int, error) {
	u.writing.arm()
	n, err := u.source.Read(p)
	if errors.Is(err, io.EOF) {
		u.complete.Store(true)
	}
	return n, err
}

func (u *upload) Close() error {
	u.close()
	return nil
}

func (u *upload) wait() error {
	if <-u.closed.Done(); !u.complete.Load() {
		return causeOf(u.ctx, ErrUnsent)
	}
	return nil
}

// download is a response's body. Only the time spent in Read counts against the server.
type download struct {
	ctx     context.Context
	source  io.ReadCloser
	reading watchdog
	ended   bool
}

func (d *download) Read(p []byte) (int, error) {
	d.reading.arm()
	n, err := d.source.Read(p)
	d.reading.disarm()
	if d.ended = err != nil; d.ended && !errors.Is(err, io.EOF) {
		err = causeOf(d.ctx, err)
	}
	return n, err
}

// Close reads a short rest that comes at once, which keeps the connection for the next request.
func (d *download) Close() error {
	if !d.ended {
		d.reading.timeout = 100 * time.Millisecond
		d.reading.arm()
		_, _ = io.CopyN(io.Discard, d.source, 64<<10)
		d.reading.disarm()
	}
	d.reading.cancel(nil) // first, as HTTP/2 would wait for a stalled upload
	return d.source.Close()
}
