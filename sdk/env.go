package sdk

import (
	"context"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"time"
)

// Host is what the engine lends a running component.
type Host interface {
	Env

	// Log is the component's logger. Warnings and errors become bulletins.
	Log() *slog.Logger

	// Transact runs fn in a new session, and returns nil once that is committed
	// and synced to disk. It is for listeners, and is safe for concurrent use.
	// If fn fails, nothing is committed. See also [ErrBackPressure].
	Transact(ctx context.Context, fn func(Session) error) error

	// State gives this component's state inside another's session, which is how
	// a service's state commits with the FlowFiles that changed it.
	State(s Session, scope StateScope) State
}

// Env is a component's only way to the outside. It enforces the grants, and its
// refusals wrap [ErrDenied].
type Env interface {
	// OpenDir opens a directory, making it and its parents if create is set.
	OpenDir(path string, create bool) (Dir, error)

	// Open opens a regular file for reading. Links may lead anywhere that is granted.
	Open(path string) (*os.File, error)

	// Listen opens a TCP port on the address that the host binds listeners to. If
	// that is all of the machine's, on may choose one: by address, name or interface.
	Listen(ctx context.Context, on string, port int) (net.Listener, error)

	// ListenPacket is Listen for UDP.
	ListenPacket(ctx context.Context, on string, port int) (net.PacketConn, error)

	// Dial opens a connection, as [net.Dialer.DialContext] does.
	Dial(ctx context.Context, network, address string) (net.Conn, error)

	// Command prepares a child process, with none of the server's environment but
	// the granted variables and the likes of PATH.
	Command(ctx context.Context, program string, args ...string) (*exec.Cmd, error)

	// Getenv gives a granted environment variable.
	Getenv(name string) (value string, ok bool)
}

// Dir is an open directory. Names are relative to it and cannot leave it, by
// ".." or by a link. Most of its methods are those of [os.Root], but a link that
// stays inside may be absolute, and on Linux the directory need not be readable.
type Dir interface {
	// Name is the directory's absolute path.
	Name() string
	// OpenDir opens a directory inside it.
	OpenDir(name string) (Dir, error)
	// Sync makes its entries durable.
	Sync() error
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Mkdir(name string, perm fs.FileMode) error
	Rename(from, to string) error
	Link(from, to string) error
	// MoveTo gives one of its own entries a name in another directory. It gives
	// [errors.ErrUnsupported] if that would take a copy.
	MoveTo(name string, to Dir, newName string, replace bool) error
	Remove(name string) error
	Lchown(name string, uid, gid int) error
	Chtimes(name string, accessed, modified time.Time) error
	Close() error
}

// Grant is a kind of access to the outside.
type Grant string

// The kinds of access.
const (
	ReadFiles   Grant = "read"
	WriteFiles  Grant = "write"
	ListenPorts Grant = "listen"
	Connect     Grant = "connect"
	Environment Grant = "env"
	// RunCommands amounts to all access to the host.
	RunCommands Grant = "command"
)
