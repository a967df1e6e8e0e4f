// Package grant decides what components may reach outside the flow, and is the
// sdk.Env that holds them to it.
package grant

import (
	"context"
	"fmt"
	"net"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Env gives built-in components the OS user's files and ports, less the
// protected directories. Environment variables always need a grant.
type Env struct {
	// Bind is the address that listeners use; "" is all of the machine's.
	Bind string
	// Protected directories, such as the data directory, are out of everyone's reach.
	Protected []string
	// Assets is a directory that is within reach, whatever else is not.
	Assets string
	// Confined takes away the OS user's files and network.
	Confined bool

	variables []string
}

// Grant adds a grant as the command line spells it: env:NAME, where * in the
// name stands for any text.
func (e *Env) Grant(spec string) error {
	kind, pattern, _ := strings.Cut(strings.Replace(spec, "=", ":", 1), ":")
	if _, err := path.Match(pattern, ""); err != nil || pattern == "" || sdk.Grant(kind) != sdk.Environment {
		return fmt.Errorf("%q is not a grant, such as env:HOME or env:APP_*", spec)
	}
	e.variables = append(e.variables, pattern)
	return nil
}

// Getenv implements sdk.Env.
func (e *Env) Getenv(name string) (string, bool) {
	for _, pattern := range e.variables {
		if granted, _ := path.Match(pattern, name); granted {
			return os.LookupEnv(name)
		}
	}
	return "", false
}

// Listen implements sdk.Env.
func (e *Env) Listen(ctx context.Context, port int) (net.Listener, error) {
	if e.Confined {
		return nil, fmt.Errorf("%w: listening on port %d", sdk.ErrDenied, port)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(e.Bind, strconv.Itoa(port)))
}

// Dial opens a connection.
func (e *Env) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if e.Confined {
		return nil, fmt.Errorf("%w: connecting to %s", sdk.ErrDenied, address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}
