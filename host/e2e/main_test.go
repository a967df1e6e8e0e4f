package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// repository is the top of the source tree, and binary the program built from it.
var repository, binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "runnel-e2e-")
	if err == nil {
		repository, err = filepath.Abs("../..")
	}
	if binary = filepath.Join(dir, "runnel"); err == nil {
		err = build(nil, "-o", binary, "./host/cmd/runnel")
	}
	code := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	os.RemoveAll(dir)
	os.Exit(code)
}

func build(env []string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-trimpath"}, args...)...)
	cmd.Dir, cmd.Env = repository, append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// shell is a directory in which to run Runnel.
type shell struct {
	t     *testing.T
	dir   string
	stdin string
	env   []string
}

func newShell(t *testing.T) *shell {
	t.Parallel()
	return &shell{t: t, dir: t.TempDir()}
}

func (s *shell) path(name string) string { return filepath.Join(s.dir, name) }

func (s *shell) write(name, content string) {
	require.NoError(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	require.NoError(s.t, os.WriteFile(s.path(name), []byte(content), 0o644))
}

// files gives the contents of a folder's files by name.
func (s *shell) files(folder string) map[string]string {
	entries, err := os.ReadDir(s.path(folder))
	require.NoError(s.t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(s.path(folder), entry.Name()))
		require.NoError(s.t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

// output is a stream that can be read while it is written.
type output struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.data.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.data.String()
}

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr output
}

func (s *shell) start(args ...string) *process {
	ctx, cancel := context.WithTimeout(s.t.Context(), 5*time.Minute)
	s.t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, binary, args...), t: s.t}
	p.Dir, p.Env = s.dir, append(append(os.Environ(), "TZ=UTC"), s.env...)
	p.Stdin, p.Stdout, p.Stderr = strings.NewReader(s.stdin), &p.stdout, &p.stderr
	require.NoError(s.t, p.Start())
	return p
}

// exits waits for an exit status, and gives standard output and standard error.
func (p *process) exits(status int) (stdout, stderr string) {
	p.t.Helper()
	_ = p.Wait() // the status tells
	require.Equal(p.t, status, p.ProcessState.ExitCode(), "%v\n%.2000s\n%.2000s", p.Args[1:], &p.stdout, &p.stderr)
	return p.stdout.String(), p.stderr.String()
}

// ok runs a command that must succeed, and gives its standard output.
func (s *shell) ok(args ...string) string {
	s.t.Helper()
	stdout, _ := s.start(args...).exits(0)
	return stdout
}

// fails runs a command that must end with a status, and gives its standard error.
func (s *shell) fails(status int, args ...string) string {
	s.t.Helper()
	_, stderr := s.start(args...).exits(status)
	return stderr
}

func jsonLines[T any](t *testing.T, text string) (values []T) {
	for line := range strings.Lines(text) {
		var value T
		require.NoError(t, json.Unmarshal([]byte(line), &value), line)
		values = append(values, value)
	}
	return values
}

type summary struct {
	Seconds    float64
	Queued     int64
	Processors []struct {
		Name, Type string
		In, Out    int64
	}
	Queues []struct {
		Connection string
		Count      int64
	}
}

func (s *shell) summary(args ...string) summary {
	s.t.Helper()
	return jsonLines[summary](s.t, s.ok(append(args, "--json")...))[0]
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

func awaitPort(t *testing.T, port string) {
	require.Eventually(t, func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	}, time.Minute, 2*time.Millisecond)
}
