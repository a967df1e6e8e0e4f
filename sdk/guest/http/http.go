// Package http makes a plugin's HTTP requests through the host, in the manner of
// net/http but without its size.
//
// The processor must list [sdk.Connect] in its Needs, and be granted the address.
// A refusal wraps [sdk.ErrDenied]. The host follows redirects, and ends a request
// when the processor stops, so there is no context.
package http

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"strings"
	"time"
	"unsafe"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// Request is what to send. Only URL is needed.
type Request struct {
	// Method is GET if it is "".
	Method string
	URL    string
	Header Header
	// Body is sent whole if it is a [bytes.Reader], [bytes.Buffer] or [strings.Reader].
	// Any other is streamed, and so cannot follow a redirect that needs it again.
	Body io.Reader
	// Content, in place of Body, goes from the host without passing through the plugin.
	Content sdk.FlowFile
	// Timeout bounds each wait: for the response's head, or for a piece of a body.
	// Zero is 30 seconds.
	Timeout time.Duration
}

// Response is an answer of any status. It is invalid once the present call from the
// host returns.
type Response struct {
	StatusCode int
	Header     Header
	// URL is the one that answered, after any redirects.
	URL string
	// Body must be closed.
	Body io.ReadCloser

	exchange *exchange
}

// Get sends a GET.
func Get(url string) (*Response, error) { return Do(&Request{URL: url}) }

// Post sends a POST.
func Post(url, contentType string, body io.Reader) (*Response, error) {
	return Do(&Request{Method: "POST", URL: url, Header: Header{"Content-Type": {contentType}}, Body: body})
}

// Do sends a request, and waits for the head of its response.
func Do(r *Request) (*Response, error) {
	if r.Body != nil && r.Content != nil {
		return nil, errors.New("a request may have a Body or Content, but not both")
	}
	var timeout time.Duration
	if r.Timeout > 0 {
		timeout = min(max(r.Timeout/time.Millisecond, 1), math.MaxInt32)
	}
	x := &exchange{abi.HTTPOpen(r.Method, r.URL, abi.View(wire.Record{}.Pairs(r.Header.all)), int32(timeout))}
	if err := abi.Failure(x.handle); err != nil {
		return nil, err
	}
	status, err := x.send(r)
	if err != nil {
		return nil, errors.Join(err, x.Close())
	}
	head := abi.FetchRecord(func(buffer *byte, capacity int32) int32 { return abi.HTTPHeaders(x.handle, buffer, capacity) })
	response := &Response{StatusCode: int(status), URL: head.Text(), Header: Header{}, Body: x, exchange: x}
	for name, value := range head.Pairs() {
		response.Header[name] = append(response.Header[name], value)
	}
	return response, nil
}

// SaveTo makes the rest of the body a FlowFile's content, without passing it through
// the plugin. If it fails, the content stays as it was.
func (r *Response) SaveTo(ff sdk.FlowFile) error {
	if r.exchange.handle == 0 {
		return fs.ErrClosed
	}
	return abi.Failure(abi.HTTPReadContent(r.exchange.handle, abi.HandleOf(ff)))
}

// exchange has no handle once it is closed.
type exchange struct{ handle int32 }

var errAnswered = errors.New("the request has ended early")

func (x *exchange) send(r *Request) (status int32, err error) {
	var whole bytes.Buffer
	switch r.Body.(type) {
	case nil:
	case *bytes.Reader, *bytes.Buffer, *strings.Reader:
		_, err = io.Copy(&whole, r.Body)
	default:
		_, err = io.Copy(requestBody(x.handle), r.Body)
	}
	switch {
	case err != nil && !errors.Is(err, errAnswered):
		return 0, err
	case r.Content != nil:
		status = abi.HTTPSendContent(x.handle, abi.HandleOf(r.Content))
	default:
		status = abi.HTTPSend(x.handle, abi.View(whole.Bytes()))
	}
	return status, abi.Failure(status)
}

type requestBody int32

func (b requestBody) Write(p []byte) (int, error) {
	switch status := abi.HTTPWrite(int32(b), abi.View(p)); status {
	case 0:
		return len(p), nil
	case wire.Failed:
		return 0, abi.Failure(status)
	}
	return 0, errAnswered
}

func (x *exchange) Read(p []byte) (int, error) {
	if x.handle == 0 {
		return 0, fs.ErrClosed
	}
	n := abi.HTTPRead(x.handle, unsafe.SliceData(p), int32(len(p)))
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return int(max(n, 0)), abi.Failure(n)
}

func (x *exchange) Close() error {
	if x.handle != 0 {
		abi.HTTPClose(x.handle)
		x.handle = 0
	}
	return nil
}
