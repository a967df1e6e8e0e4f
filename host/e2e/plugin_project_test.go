package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePluginGuideWorksOutsideTheRepository(t *testing.T) {
	s := newShell(t)
	guide, err := os.ReadFile(filepath.Join(repository, "docs", "plugins.md"))
	require.NoError(t, err)
	buildCache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	s.env = []string{"GOPROXY=off", "GOFLAGS=", "GOCACHE=" + strings.TrimSpace(string(buildCache)), "XDG_CACHE_HOME=" + s.path("cache")}
	script := func(text string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", text)
		cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	commands := regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(string(guide))[1]
	require.Contains(t, script(fmt.Sprintf("PATH=%q:$PATH\n%s", filepath.Dir(binary), commands)), "\nAda: HELLO\n")
	require.Regexp(t, `ok\s+example.com/shout`, script("mv shout moved; cd moved; go test ./..."))
	require.Regexp(t, `(?s)Name +shout\nVersion +0.1.0\n.*Shout +nothing +Upper-cases text`, s.ok("plugin", "inspect", "shout.wasm"))

	require.Contains(t, s.fails(1, "plugin", "new", "moved"), "already exists")
	require.Contains(t, s.fails(2, "plugin", "new", "put-file"), "PutFile is the name of a built-in type")
	require.Contains(t, s.fails(1, "plugin", "inspect", "moved/main.go"), "WebAssembly")
	s.write("moved/broken.go", "package main\n\nvar _ int = \"\"\n")
	require.Contains(t, s.fails(1, "plugin", "build", "moved", "-o", "broken.wasm"), "broken.go:3")
	require.NoFileExists(t, s.path("broken.wasm"))
}

func TestAPluginConnectsOnlyByGrant(t *testing.T) {
	s := newShell(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"tier": "gold"}`) }))
	defer server.Close()
	require.NoError(t, build([]string{"GOOS=wasip1", "GOARCH=wasm"}, "-buildmode=c-shared", "-o", s.path("enrich.wasm"), "./plugins/enrich"))
	s.env = []string{"XDG_CACHE_HOME=" + s.path("cache")}
	require.Regexp(t, `EnrichOverHTTP +connect `, s.ok("plugin", "inspect", "enrich.wasm"))

	try := []string{"try", "EnrichOverHTTP", "--plugin", "enrich.wasm", "--json", "-p", "URL=" + server.URL, "-p", "tier=$.tier"}
	require.Contains(t, s.ok(try...), "not granted")
	require.Contains(t, s.ok(append(try, "--grant", "connect:"+server.Listener.Addr().String())...), `"tier":"gold"`)
}
