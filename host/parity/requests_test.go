package parity_test

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// request is sent byte for byte, with Host, Connection and Content-Length added.
type request struct {
	// To is a method and a target. @LOCATION@ is the last response's Location.
	To      string
	Headers []text
	Body    text
	// Second sends it to @PORT2@.
	Second bool
}

func (r request) bytes(location string) []byte {
	head := strings.ReplaceAll(r.To, "@LOCATION@", location) + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
	for _, header := range r.Headers {
		head += string(header) + "\r\n"
	}
	if !strings.Contains(head, "Transfer-Encoding") {
		head += fmt.Sprintf("Content-Length: %d\r\n", len(r.Body))
	}
	return []byte(head + "\r\n" + string(r.Body))
}

// sendRequests notes each status. An error's page is each system's own.
func (tr *trial) sendRequests() {
	var location string
	for _, r := range tr.Requests {
		r.To = cmp.Or(r.To, "POST /contentListener")
		port := tr.ports[0]
		if r.Second {
			port = tr.ports[1]
		}
		method, _, _ := strings.Cut(r.To, " ")
		raw := tr.system.exchange(tr.t, port, r.bytes(location))
		if len(raw) == 0 {
			tr.note("%s: no answer", r.To)
			continue
		}
		response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(raw)), &http.Request{Method: method})
		require.NoError(tr.t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(tr.t, cmp.Or(err, response.Body.Close()))

		line := fmt.Sprintf("%s: %d", r.To, response.StatusCode)
		if tr.Served {
			line += " " + brief(string(body)) + ownHeaders(response.Header)
		} else if response.StatusCode < http.StatusBadRequest {
			line += " " + brief(tr.steady(string(body)))
			for _, name := range []string{"Accept", "Accept-Encoding", "Location", "X-Location-Uri-Intent", "X-Nifi-Transfer-Protocol-Version"} {
				if value := response.Header.Get(name); value != "" {
					line += fmt.Sprintf(" %s=%q", name, tr.steady(value))
				}
			}
		}
		tr.note("%s", line)
		location = cmp.Or(response.Header.Get("Location"), location)
	}
}

// ownHeaders leaves out those that a server adds by itself.
func ownHeaders(header http.Header) (list string) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if !slices.Contains([]string{"Connection", "Content-Length", "Date", "Server"}, name) {
			list += fmt.Sprintf(" %s=%q", name, header[name])
		}
	}
	return list
}

// portsGiven keeps two cases that run at once from being given the same port.
var portsGiven sync.Map

// freePorts keeps below the range from which connections take their own ports.
func freePorts(t *testing.T) (ports [2]int) {
	for i, tries := 0, 0; i < len(ports); tries++ {
		require.Less(t, tries, 1000, "no port is free")
		ports[i] = 10_000 + rand.IntN(20_000)
		if _, given := portsGiven.LoadOrStore(ports[i], true); given {
			continue
		}
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", ports[i])); err == nil {
			require.NoError(t, listener.Close())
			i++
		}
	}
	return ports
}
