//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"
)

// driver keeps a trial's source busy.
func (t *trial) driver(s stage) driver {
	address := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.Port}
	switch t.Send {
	case "http":
		return poster{address, "/in", string(t.input)}.drive
	case "tcp", "udp":
		return func(ctx context.Context, d time.Duration) (int64, error) {
			return 0, t.stream(ctx, address.String(), d)
		}
	case "files":
		var sent int
		return func(ctx context.Context, d time.Duration) (int64, error) { return 0, t.link(ctx, s, &sent, d) }
	}
	return letRun
}

func (t *trial) stream(ctx context.Context, address string, d time.Duration) (err error) {
	var conn net.Conn
	if err := await(ctx, "the listener", time.Millisecond, func() (bool, error) {
		if conn, err = net.Dial(t.Send, address); err == nil && t.Send == "udp" {
			// A closed port shows only in the write after the first.
			_, _ = conn.Write(t.input)
			if _, err = conn.Write(t.input); err != nil {
				conn.Close()
			}
		}
		return err == nil, nil
	}); err != nil {
		return err
	}
	defer conn.Close()
	end := time.Now().Add(d)
	err = conn.SetDeadline(end.Add(time.Minute))
	// Whole lines only, as half a message would count as invalid.
	for at := 0; err == nil && time.Now().Before(end); {
		rest := t.input[at:]
		lines := rest[:bytes.LastIndexByte(rest[:min(len(rest), 64<<10)], '\n')+1]
		_, err = conn.Write(lines)
		at = (at + len(lines)) % len(t.input)
	}
	return err
}

// link keeps the directory supplied with the input, under ever new names.
func (t *trial) link(ctx context.Context, s stage, sent *int, d time.Duration) error {
	end, supply := time.Now().Add(d), min(2000, 1+(256<<20)/len(t.input))
	return await(ctx, "the time to pass", 10*time.Millisecond, func() (bool, error) {
		waiting, err := os.ReadDir(s.Dir)
		for n := len(waiting); err == nil && n < supply; n++ {
			*sent++
			err = os.Link(s.file, filepath.Join(s.Dir, fmt.Sprint(*sent)))
		}
		return time.Now().After(end), err
	})
}
