package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

type header struct{ name, value string }

func (u *upload) captureHeaders() (err error) {
	if u.headers == nil {
		return nil
	}
	u.eachHeader(u.request, func(name, value string) {
		matches, matchErr := u.headers.Matches(name)
		if err = cmp.Or(err, matchErr); matches {
			u.captured = append(u.captured, header{name, value})
		}
	})
	return err
}

// eachHeader visits each header's first value. It must be called before the body is read.
func (e *endpoint) eachHeader(r *http.Request, visit func(name, value string)) {
	spelled := spellings(r)
	capture := func(canonical string, values ...string) {
		if len(values) > 0 {
			visit(cmp.Or(e.standard[canonical], spelled[canonical], canonical), headerText(values[0]))
		}
	}
	for name, values := range r.Header {
		capture(name, values...)
	}
	// net/http keeps these two apart from the rest.
	capture("Host", r.Host)
	capture("Transfer-Encoding", r.TransferEncoding...)
}

// headerText reads a header's bytes as ISO-8859-1, as NiFi does.
func headerText(value string) string {
	if !strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII }) {
		return value
	}
	text, _ := charmap.ISO8859_1.NewDecoder().String(value) // every byte is valid in it
	return text
}

// NiFi matches and keeps a header's name as the client spelled it, while
// net/http gives every name one spelling. So connections record what they last
// read, and the names are looked up there.

type recordingListener struct {
	net.Listener
	maxHeaderSize int
}

func (l recordingListener) Accept() (net.Conn, error) {
	const readAhead = 8 << 10 // what net/http may read beyond the headers
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &recordingConn{Conn: conn, keep: l.maxHeaderSize + readAhead}, nil
}

type recordingConn struct {
	net.Conn
	keep int

	mu     sync.Mutex
	recent []byte
}

func (c *recordingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.recent) > 2*c.keep {
		c.recent = c.recent[:copy(c.recent, c.recent[len(c.recent)-c.keep:])]
	}
	c.recent = append(c.recent, p[max(n-c.keep, 0):n]...)
	return n, err
}

type recordingKey struct{}

func withRecording(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, recordingKey{}, conn)
}

func recordedTLS(r *http.Request) *tls.ConnectionState {
	return new(r.Context().Value(recordingKey{}).(*recordingConn).Conn.(*tls.Conn).ConnectionState())
}

// spellings maps a request's canonical header names to those that were sent. It
// must be called before the body is read.
func spellings(r *http.Request) map[string]string {
	spelled := map[string]string{}
	if r.ProtoMajor == 2 {
		for name := range r.Header {
			spelled[name] = strings.ToLower(name)
		}
		return spelled
	}
	c := r.Context().Value(recordingKey{}).(*recordingConn)
	c.mu.Lock()
	defer c.mu.Unlock()
	start := bytes.LastIndex(c.recent, []byte(r.Method+" "+r.RequestURI+" "+r.Proto))
	for line := range bytes.Lines(c.recent[max(start, 0):]) {
		if len(bytes.TrimSpace(line)) == 0 {
			break
		}
		sent, _, _ := bytes.Cut(line, []byte(":"))
		name := string(sent)
		if canonical := http.CanonicalHeaderKey(name); canonical != name {
			spelled[canonical] = name
		}
	}
	return spelled
}
