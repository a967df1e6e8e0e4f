package workloads

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Place is where a workload runs.
type Place struct {
	// Properties have their placeholders filled in.
	Properties map[string]string
	Dir        string
	Port       int
}

// Sizes are those that the workload is timed on. A datagram cannot be large, and a log is read whole.
func (w Workload) Sizes() []int {
	if w.Send == "append" {
		return []int{Large}
	}
	if w.Input == nil || w.Sink == "udp" || w.Send == "udp" {
		return []int{Small}
	}
	return []int{Small, Large}
}

// Content gives the input of a size.
func (w Workload) Content(size int) []byte {
	if w.Input == nil {
		return LogLines(size)
	}
	return w.Input(size)
}

// Prepare writes the workload's files to dir, and serves its sink until ctx ends.
func (w Workload) Prepare(ctx context.Context, dir string) (Place, error) {
	for name, content := range w.Files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return Place{}, err
		}
	}
	sink, err := serve(ctx, w.Sink)
	if err != nil {
		return Place{}, err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return Place{}, err
	}
	place := Place{settings{}, dir, free.Addr().(*net.TCPAddr).Port}
	fill := strings.NewReplacer("@DIR@", dir, "@PORT@", strconv.Itoa(place.Port), "@SINK@", strconv.Itoa(sink))
	for name, value := range w.Properties {
		place.Properties[name] = fill.Replace(value)
	}
	return place, free.Close()
}

// serve discards all that is sent to the port that it gives.
func serve(ctx context.Context, kind string) (port int, err error) {
	if kind == "" {
		return 0, nil
	}
	if kind == "udp" {
		conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return 0, err
		}
		context.AfterFunc(ctx, func() { conn.Close() })
		go func() { _, _ = io.Copy(io.Discard, conn) }()
		return conn.LocalAddr().(*net.UDPAddr).Port, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	if kind == "http" {
		go func() { _ = http.Serve(listener, http.HandlerFunc(answer)) }()
	} else {
		go discardConnections(listener)
	}
	return listener.Addr().(*net.TCPAddr).Port, nil
}

func answer(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	_, _ = io.WriteString(w, "received\n")
}

func discardConnections(listener net.Listener) {
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		go func() {
			defer conn.Close()
			_, _ = io.Copy(io.Discard, conn)
		}()
	}
}
