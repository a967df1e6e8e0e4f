package parity_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"
)

// response is sent byte for byte, with Connection and Content-Length added.
type response struct {
	Status  string
	Headers []text
	Body    text
}

// server gives a case's responses by path, and notes the requests.
type server struct {
	responses map[string]response
	address   string

	mu    sync.Mutex
	heard []string
}

func (tr *trial) startServer() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(tr.t, err)
	tr.server = &server{responses: tr.Responses, address: listener.Addr().String()}
	for _, l := range tr.system.reach(tr.t, listener) {
		tr.t.Cleanup(func() { l.Close() })
		go func() {
			for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
				tr.server.answer(conn)
			}
		}()
	}
}

func (s *server) answer(conn net.Conn) {
	defer conn.Close()
	request, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	s.hear(request)
	r := s.responses[request.URL.Path]
	if r.Status == "" {
		r = response{Status: "200 OK"}
	}
	head := "HTTP/1.1 " + r.Status + "\r\nConnection: close\r\n"
	for _, header := range r.Headers {
		head += string(header) + "\r\n"
	}
	if !strings.Contains(head, "Transfer-Encoding") && !strings.Contains(head, "Content-Length") {
		head += fmt.Sprintf("Content-Length: %d\r\n", len(r.Body))
	}
	_, _ = io.WriteString(conn, head+"\r\n"+string(r.Body))
}

// hear leaves out how the connection is kept, and headers that are empty.
func (s *server) hear(r *http.Request) {
	var content io.Reader = r.Body
	if r.Header.Get("Content-Encoding") == "gzip" {
		if inflated, err := gzip.NewReader(r.Body); err == nil {
			content = inflated
		}
	}
	body, _ := io.ReadAll(content)
	if r.Header.Get("Content-Type") == "application/flowfile-v3" {
		body = unpack(body)
	}
	line := fmt.Sprintf("heard %s %s %v", r.Method, r.RequestURI, r.TransferEncoding)
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		value := strings.Join(r.Header[name], "|")
		if at, err := http.ParseTime(value); err == nil {
			value = steadyTime(at)
		}
		if name != "Connection" && value != "" {
			line += fmt.Sprintf(" %s=%q", name, value)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(body) < 1000 {
		s.heard = append(s.heard, fmt.Sprintf("%s %q", line, body))
	} else {
		s.heard = append(s.heard, line+" "+brief(string(body)))
	}
}

func (tr *trial) noteHeard() {
	if tr.server == nil {
		return
	}
	tr.server.mu.Lock()
	defer tr.server.mu.Unlock()
	for _, line := range tr.server.heard {
		tr.note("%s", tr.steady(line))
	}
}

// unpack spells out a package of small FlowFiles, whose attributes come in no particular order.
func unpack(data []byte) (spelled []byte) {
	rest := bytes.NewBuffer(data)
	length := func() int { return int(binary.BigEndian.Uint16(rest.Next(2))) }
	for rest.Len() > 0 {
		magic, attributes := string(rest.Next(7)), map[string]string{}
		for range length() {
			name := string(rest.Next(length()))
			attributes[name] = string(rest.Next(length()))
		}
		spelled = fmt.Appendf(spelled, "%s %v %s;", magic, attributes, rest.Next(int(binary.BigEndian.Uint64(rest.Next(8)))))
	}
	return spelled
}
