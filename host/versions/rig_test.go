package versions_test

import (
	"net"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/versions"
)

const password = "hunter2-token"

var gitEnv = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_SYSTEM=" + os.DevNull,
	"GIT_AUTHOR_NAME=Git", "GIT_AUTHOR_EMAIL=git@example.com", "GIT_COMMITTER_NAME=Git", "GIT_COMMITTER_EMAIL=git@example.com",
}

func git(t testing.TB, dir string, args ...string) string { return gitWith(t, dir, "", args...) }

func gitWith(t testing.TB, dir, input string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = dir, append(os.Environ(), gitEnv...), strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "git %v: %s", args, out)
	return strings.TrimSpace(string(out))
}

func requireSound(t *testing.T, dir string) {
	require.Empty(t, git(t, dir, "fsck", "--strict", "--full", "--no-dangling"))
}

func open(t testing.TB, options versions.Options) *versions.Registry {
	if options.Dir == "" {
		options.Dir = t.TempDir()
	}
	r, err := versions.Open(options)
	require.NoError(t, err)
	t.Cleanup(r.Close)
	return r
}

// server is Git's own HTTP server, behind a password.
type server struct {
	dir, url string
	requests atomic.Int64
	// onPush, if set, handles the next push.
	onPush atomic.Pointer[func(w http.ResponseWriter, r *http.Request, backend http.Handler)]
}

func serve(t testing.TB) *server {
	root := t.TempDir()
	s := &server{dir: filepath.Join(root, "flows.git")}
	git(t, root, "init", "--bare", "--initial-branch=main", s.dir)
	git(t, s.dir, "config", "receive.fsckObjects", "true")
	program, err := exec.LookPath("git")
	require.NoError(t, err)
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Stderr: t.Output(),
		Env: append([]string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=ann"}, gitEnv...),
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		if _, given, _ := r.BasicAuth(); given != password {
			http.Error(w, "wrong password "+given+" in "+r.Header.Get("Authorization"), http.StatusUnauthorized)
			return
		}
		if strings.HasSuffix(r.URL.Path, "/git-receive-pack") {
			if handle := s.onPush.Swap(nil); handle != nil {
				(*handle)(w, r, backend)
				return
			}
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(web.Close)
	s.url = web.URL + "/flows.git"
	return s
}

func (s *server) options() versions.Options {
	return versions.Options{URL: s.url, Password: password, Dial: new(net.Dialer).DialContext}
}

func at(id string) versions.Location {
	return versions.Location{Bucket: versions.DefaultBucket, FlowID: id}
}

// flowOf gives a flow that can be told by its one processor's name.
func flowOf(name string) *flow.Flow {
	root := flow.NewGroup("local-id", "Group")
	root.Position.X, root.Processors = 7, []*flow.Processor{flow.NewProcessor("p", name, "T")}
	return &flow.Flow{Root: root}
}

func commit(t testing.TB, r *versions.Registry, id, base, name string) string {
	t.Helper()
	v, err := r.Commit(t.Context(), versions.Change{Location: at(id), Base: base, Flow: flowOf(name), Comment: name})
	require.NoError(t, err)
	return v.ID
}

func versionIDs(t *testing.T, r *versions.Registry, l versions.Location) (ids []string) {
	all, err := r.Versions(t.Context(), l)
	require.NoError(t, err)
	for _, v := range all {
		ids = append(ids, v.ID)
	}
	return ids
}

// eachKind runs a test on a local registry and on a remote one. dir is the repository
// that counts, and options open it again.
func eachKind(t *testing.T, test func(t *testing.T, dir string, options versions.Options)) {
	t.Run("local", func(t *testing.T) {
		dir := t.TempDir()
		test(t, dir, versions.Options{Dir: dir})
		requireSound(t, dir)
	})
	t.Run("remote", func(t *testing.T) {
		s := serve(t)
		test(t, s.dir, s.options())
		requireSound(t, s.dir)
	})
}
