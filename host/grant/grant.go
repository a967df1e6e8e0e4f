// Package grant decides what components may reach outside the flow, and is the
// sdk.Env that holds them to it.
package grant

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Env gives components the OS user's files, network and commands, less the protected
// directories, or else only what is granted. Environment variables always need a grant.
type Env struct {
	// Bind is the address that listeners use; "" is all of the machine's.
	Bind string
	// Protected directories, such as the data directory, are out of everyone's reach.
	Protected []string
	// Assets is a directory that may be read, whatever else may not.
	Assets string
	// Confined takes away all that is not among the Grants.
	Confined bool
	Grants   Set

	// outer must allow whatever this does.
	outer *Env
}

// Narrow gives an Env that has only what both e and some grants allow.
func (e *Env) Narrow(grants Set) *Env {
	return &Env{Bind: e.Bind, Protected: e.Protected, Confined: true, Grants: grants, outer: e}
}

// allows says whether every layer that is confined passes a test.
func (e *Env) allows(test func(Set) bool) bool {
	return e == nil || (!e.Confined || test(e.Grants)) && e.outer.allows(test)
}

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %s", sdk.ErrDenied, fmt.Sprintf(format, args...))
}

func (e *Env) maySee(variable string) bool {
	granted := e.Grants.has(sdk.Environment, func(g Grant) bool { return g.matches(variable) })
	return granted && (e.outer == nil || !e.outer.Confined || e.outer.maySee(variable))
}

// Getenv implements sdk.Env.
func (e *Env) Getenv(name string) (string, bool) {
	if !e.maySee(name) {
		return "", false
	}
	return os.LookupEnv(name)
}

// Command implements sdk.Env.
func (e *Env) Command(ctx context.Context, program string, args ...string) (*exec.Cmd, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	// A relative path would be found from whatever directory the caller sets.
	if !e.allows(func(s Set) bool {
		return s.has(sdk.RunCommands, func(g Grant) bool { return filepath.Clean(g.Target) == cmd.Path })
	}) {
		return nil, refuse("running %s", program)
	}
	harmless := []string{"PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "SYSTEMROOT"}
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(harmless, strings.ToUpper(name)) && !e.maySee(name)
	})
	return cmd, cmd.Err
}
