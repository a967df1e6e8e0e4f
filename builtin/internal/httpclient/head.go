package httpclient

import (
	"bytes"
	"crypto/tls"
	"net"
	"strings"
	"sync"
	"sync/atomic"
)

// net/http respells the names of HTTP/1 headers and drops some, while flows know
// them as the server sent them. So they are taken from the connection itself.

type tappedConn struct {
	net.Conn
	tls     *tls.ConnectionState
	waiting atomic.Pointer[head]
}

func (c *tappedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if h := c.waiting.Load(); h != nil && h.add(p[:n]) {
		c.waiting.CompareAndSwap(h, nil)
	}
	return n, err
}

// head gathers the lines before a response's body. The transport bounds their size.
type head struct {
	mu      sync.Mutex
	tls     *tls.ConnectionState
	partial []byte
	status  string
	header  Header
}

func (h *head) tap(conn *tappedConn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tls, h.partial, h.status, h.header = conn.tls, nil, "", nil
	conn.waiting.Store(h)
}

func (h *head) add(data []byte) (complete bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for piece := range bytes.Lines(data) {
		if h.partial = append(h.partial, piece...); piece[len(piece)-1] != '\n' {
			break
		}
		line := strings.ToValidUTF8(strings.TrimRight(string(h.partial), "\r\n"), "\uFFFD")
		if h.partial = h.partial[:0]; h.addLine(line) {
			return true
		}
	}
	return false
}

func (h *head) addLine(line string) (complete bool) {
	switch name, value, _ := strings.Cut(line, ":"); {
	case h.status == "":
		_, status, _ := strings.Cut(line, " ")
		h.status = strings.TrimSpace(status)
	case line == "" && h.status[0] == '1' && !strings.HasPrefix(h.status, "101"):
		h.status, h.header = "", nil // the real answer follows
	case line == "":
		return true
	case (line[0] == ' ' || line[0] == '\t') && len(h.header) > 0:
		h.header[len(h.header)-1].Value += " " + strings.TrimSpace(line)
	default:
		h.header = append(h.header, Field{name, strings.TrimSpace(value)})
	}
	return false
}

func (h *head) fields() (Header, *tls.ConnectionState) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.header, h.tls
}
