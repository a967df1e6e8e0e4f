//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const clients = 64

// poster posts a body to a listener on loopback. It writes to connections
// itself, as http.Client would take much of the CPU that it is there to measure.
type poster struct {
	address    *net.TCPAddr
	path, body string
}

func newPoster() (poster, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return poster{}, err
	}
	return poster{free.Addr().(*net.TCPAddr), "/contentListener", strings.Repeat("0123456789abcdef", 64)}, free.Close()
}

func (p poster) listener() step {
	return step{Name: "Listen", Type: "ListenHTTP", Properties: map[string]string{"Listening Port": fmt.Sprint(p.address.Port)}}
}

// drive has each client post at least once, and counts the posts that were accepted.
func (p poster) drive(ctx context.Context, d time.Duration) (int64, error) {
	var (
		accepted atomic.Int64
		running  sync.WaitGroup
	)
	failures := make([]error, min(clients, 1+(32<<20)/len(p.body)))
	for i := range failures {
		running.Go(func() {
			var count int64
			count, failures[i] = p.post(ctx, d)
			accepted.Add(count)
		})
	}
	running.Wait()
	for _, err := range failures {
		if err != nil {
			return 0, err
		}
	}
	return accepted.Load(), nil
}

// post waits for the listener, and then posts for a time and until one is accepted.
func (p poster) post(ctx context.Context, d time.Duration) (accepted int64, err error) {
	var conn net.Conn
	if err := await(ctx, "the listener", time.Millisecond, func() (bool, error) {
		conn, err = net.Dial("tcp", p.address.String())
		return err == nil, nil
	}); err != nil {
		return 0, err
	}
	defer conn.Close()
	end := time.Now().Add(d)
	if err := conn.SetDeadline(end.Add(time.Minute)); err != nil {
		return 0, err
	}
	request := fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n%s", p.path, p.address, len(p.body), p.body)
	answers := bufio.NewReader(conn)
	for accepted == 0 || time.Now().Before(end) {
		if _, err := conn.Write(request); err != nil {
			return 0, err
		}
		status, closed, err := readAnswer(answers)
		if err := errors.Join(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
		switch status {
		case http.StatusOK:
			accepted++
		case http.StatusServiceUnavailable: // back pressure
			time.Sleep(time.Millisecond)
		default:
			return 0, fmt.Errorf("a post was answered with %d", status)
		}
		if closed {
			more, err := p.post(ctx, time.Until(end))
			return accepted + more, err
		}
	}
	return accepted, nil
}

// readAnswer parses only what is not a plain, empty 200, which spares the cores
// that it shares with the server.
func readAnswer(answers *bufio.Reader) (status int, closed bool, err error) {
	if _, err := answers.Peek(1); err != nil {
		return 0, false, err
	}
	text, _ := answers.Peek(answers.Buffered())
	if bytes.HasPrefix(text, []byte("HTTP/1.1 200 ")) && bytes.HasSuffix(text, []byte("\r\n\r\n")) &&
		bytes.Contains(text, []byte("\r\nContent-Length: 0\r\n")) && !bytes.Contains(text, []byte("\r\nConnection:")) {
		_, err := answers.Discard(len(text))
		return http.StatusOK, false, err
	}
	answer, err := http.ReadResponse(answers, nil)
	if err != nil {
		return 0, false, err
	}
	_, err = io.Copy(io.Discard, answer.Body)
	return answer.StatusCode, answer.Close, errors.Join(err, answer.Body.Close())
}
