package socket

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
)

// datagrams is the transport over UDP.
type datagrams struct {
	bufferSize int
	// onlyFrom is the host and port of the one sender that is heard, or "".
	onlyFrom string

	socket  *net.UDPConn
	reading sync.WaitGroup
	closing closing
}

func (t *datagrams) open(ctx context.Context, l *listener) error {
	only, err := netip.ParseAddrPort(t.onlyFrom)
	if err != nil && t.onlyFrom != "" {
		// Over UDP, dialling sends nothing, and only looks the name up.
		conn, err := l.host.Dial(ctx, "udp", t.onlyFrom)
		if err != nil {
			return err
		}
		only = conn.RemoteAddr().(*net.UDPAddr).AddrPort()
		conn.Close()
	}
	socket, err := l.host.ListenPacket(ctx, l.card, l.port)
	if err != nil {
		return err
	}
	t.socket, l.port = socket.(*net.UDPConn), socket.LocalAddr().(*net.UDPAddr).Port
	if err := t.socket.SetReadBuffer(t.bufferSize); err != nil {
		l.host.Log().Warn("cannot have the "+socketBuffer, "error", err)
	}
	l.host.Log().Info("listening", "address", socket.LocalAddr().String())
	t.reading.Go(func() { t.read(l, only) })
	return nil
}

func (t *datagrams) read(l *listener, only netip.AddrPort) {
	const maxKnown = 4096
	buffer, known := make([]byte, 64<<10), map[netip.AddrPort]*sender{}
	for {
		deadline, ending := t.closing.deadline()
		if ending {
			_ = t.socket.SetReadDeadline(deadline) // a closed socket shows when it is read
		}
		n, at, err := t.socket.ReadFromUDPAddrPort(buffer)
		switch {
		case err != nil && ending:
			return
		case errors.Is(err, os.ErrDeadlineExceeded):
			continue
		case err != nil:
			l.host.Log().Warn("cannot read a datagram", "error", err)
			continue
		case only.IsValid() && (at.Addr().Unmap() != only.Addr().Unmap() || at.Port() != only.Port()):
			continue
		}
		from := known[at]
		if from == nil {
			if len(known) == maxKnown {
				clear(known)
			}
			from = l.describe(peerAt(at))
			known[at] = from
		}
		l.inbox.put(from, buffer[:n])
	}
}

func (t *datagrams) close() {
	t.closing.begin()
	_ = t.socket.SetReadDeadline(time.Now().Add(lull)) // it fails only once the socket is closed
	t.reading.Wait()
	t.socket.Close()
}
