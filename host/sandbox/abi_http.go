package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk/guest/wire"
)

func httpOpen(in *instance, a arguments) int64 {
	method, address := in.name(a, 0), string(in.input(a, 2, maxURLBytes, "a URL"))
	headers := wire.Reader(in.input(a, 4, maxHeaderBytes, "a list of headers"))
	if len(headers) == 0 {
		headers = wire.Reader(wire.Record{}.Number(0))
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	request, err := newRequest(ctx, method, address, headers.Pairs())
	if err != nil {
		cancel(err)
		return in.status(err)
	}
	x := &exchange{in: in, request: request, cancel: cancel, timeout: cmp.Or(time.Duration(a.u32(6))*time.Millisecond, httpTimeout)}
	handle, grace := in.exchanges.add(x), in.allowance.grace
	x.unwatch = context.AfterFunc(in.allowance.ctx, func() { time.AfterFunc(grace, func() { cancel(errInterrupted) }) })
	return int64(handle)
}

func (in *instance) unsent(a arguments) *exchange {
	x := *in.exchanges.get(a.u32(0))
	if x.sent {
		violate("it added to an HTTP request that was already sent")
	}
	return x
}

func (in *instance) answered(a arguments) *exchange {
	x := *in.exchanges.get(a.u32(0))
	if x.response == nil {
		violate("it read an HTTP response that it does not have")
	}
	return x
}

func httpWrite(in *instance, a arguments) int64 {
	x, data := in.unsent(a), in.buffer(a, 1)
	if x.pipe == nil {
		size, err := strconv.ParseInt(x.request.Header.Get("Content-Length"), 10, 64)
		if err != nil || size <= 0 {
			size = -1
		}
		x.start(size)
	}
	err := x.write(data)
	if errors.Is(err, io.ErrClosedPipe) {
		return 1
	}
	return in.status(err)
}

func (in *instance) send(x *exchange, b body) int64 {
	x.sent = true
	if err := x.send(b); err != nil {
		x.cancel(err)
		return in.status(err)
	}
	return int64(x.response.StatusCode)
}

func httpSend(in *instance, a arguments) int64 {
	data := in.buffer(a, 1)
	return in.send(in.unsent(a), body{bytes.NewReader(data), int64(len(data))})
}

func httpSendContent(in *instance, a arguments) int64 {
	f := in.file(a, 1)
	return in.send(in.unsent(a), body{f.Reader(), f.Size()})
}

func httpHeaders(in *instance, a arguments) int64 {
	x := in.answered(a)
	return give(in, a, 1, in.record().Text(x.request.URL.String()).Pairs(func(yield func(string, string) bool) {
		for _, name := range slices.Sorted(maps.Keys(x.response.Header)) {
			for _, value := range x.response.Header[name] {
				if !yield(name, value) {
					return
				}
			}
		}
	}))
}

func httpRead(in *instance, a arguments) int64 {
	x, buffer := in.answered(a), in.buffer(a, 1)
	n, err := io.ReadAtLeast(x, buffer, min(1, len(buffer)))
	if err != nil && !errors.Is(err, io.EOF) {
		return in.status(err)
	}
	return int64(n)
}

func httpReadContent(in *instance, a arguments) int64 {
	x, f := in.answered(a), in.file(a, 1)
	// The store keeps the buffer of a writer that is never closed until the commit.
	in.work.hold(streamBuffer)
	sink := f.Writer()
	if _, err := io.Copy(output{in, sink}, x); err != nil {
		return in.status(err)
	}
	in.work.kept -= streamBuffer
	f.reader = 0
	return in.status(sink.Close())
}

// output counts what is written toward the guest's limit.
type output struct {
	in   *instance
	sink io.Writer
}

func (o output) Write(data []byte) (int, error) {
	o.in.noteWritten(len(data))
	return o.sink.Write(data)
}

func httpClose(in *instance, a arguments) int64 {
	(*in.exchanges.get(a.u32(0))).close()
	in.exchanges.remove(a.u32(0))
	return 0
}

func (in *instance) closeExchanges() {
	for _, slot := range in.exchanges.slots {
		if slot.handle != 0 {
			slot.value.close()
		}
	}
	in.exchanges.clear()
}
