//go:build wasip1

package guest

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// host is the sdk.Host of a plugin, which reaches the network only through package http.
type host struct{}

func denied(what string) error { return fmt.Errorf("a plugin cannot %s: %w", what, sdk.ErrDenied) }

func (host) OpenDir(string, bool) (sdk.Dir, error)                     { return nil, denied("open directories") }
func (host) Open(string) (*os.File, error)                             { return nil, denied("open files") }
func (host) Listen(context.Context, string, int) (net.Listener, error) { return nil, denied("listen") }
func (host) State(s sdk.Session, scope sdk.StateScope) sdk.State       { return s.State(scope) }
func (host) Log() *slog.Logger                                         { return slog.New(logHandler{}) }

func (host) Getenv(name string) (string, bool) {
	return abi.FetchText(func(buffer *byte, capacity int32) int32 { return hostGetenv(name, buffer, capacity) })
}

func (host) ListenPacket(context.Context, string, int) (net.PacketConn, error) {
	return nil, denied("listen")
}

func (host) Dial(context.Context, string, string) (net.Conn, error) {
	return nil, denied("open sockets")
}

func (host) Command(context.Context, string, ...string) (*exec.Cmd, error) {
	return nil, denied("run commands")
}

func (host) Transact(context.Context, func(sdk.Session) error) error {
	return denied("open sessions of its own")
}

// logHandler passes records to the host, with groups as prefixes of their keys.
type logHandler struct {
	prefix string
	pairs  [][2]string
}

func (logHandler) Enabled(_ context.Context, level slog.Level) bool {
	return hostLogEnabled(int32(level)) != 0
}

func (h logHandler) Handle(_ context.Context, r slog.Record) error {
	h.pairs = slices.Clip(h.pairs)
	r.Attrs(func(a slog.Attr) bool {
		h.add(h.prefix, a)
		return true
	})
	record := wire.Record{}.Number(int64(len(h.pairs)))
	for _, pair := range h.pairs {
		record = record.Text(pair[0]).Text(pair[1])
	}
	hostLog(int32(r.Level), r.Message, abi.View(record))
	return nil
}

func (h *logHandler) add(prefix string, a slog.Attr) {
	value := a.Value.Resolve()
	if value.Kind() != slog.KindGroup {
		h.pairs = append(h.pairs, [2]string{prefix + a.Key, value.String()})
		return
	}
	if a.Key != "" {
		prefix += a.Key + "."
	}
	for _, member := range value.Group() {
		h.add(prefix, member)
	}
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.pairs = slices.Clip(h.pairs)
	for _, a := range attrs {
		h.add(h.prefix, a)
	}
	return h
}

func (h logHandler) WithGroup(name string) slog.Handler {
	h.prefix += name + "."
	return h
}
