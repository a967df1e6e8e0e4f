//go:build integration && linux

package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
)

func testdata(name string) string { return filepath.Join(repository, "host", "e2e", "testdata", name) }

// venv gives a Python environment with the pinned packages, which later runs reuse.
var venv = sync.OnceValues(func() (string, error) {
	requirements, err := os.ReadFile(testdata("requirements.txt"))
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "runnel", fmt.Sprintf("venv-%.8x", sha256.Sum256(requirements)))
	complete := filepath.Join(dir, "complete")
	if _, err := os.Stat(complete); err == nil {
		return dir, nil
	}
	for _, args := range [][]string{
		{"python3", "-m", "venv", "--clear", dir},
		{filepath.Join(dir, "bin", "pip"), "install", "--quiet", "--requirement", testdata("requirements.txt")},
	} {
		if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}
	return dir, os.WriteFile(complete, nil, 0o600)
})

// python runs one of the environment's programs, which must succeed.
func (s *shell) python(program string, args ...string) string {
	s.t.Helper()
	dir, err := venv()
	require.NoError(s.t, err)
	cmd := exec.CommandContext(s.t.Context(), filepath.Join(dir, "bin", program), args...)
	cmd.Dir, cmd.Env = s.dir, slices.Concat(os.Environ(), s.env, []string{"PYTHONDONTWRITEBYTECODE=1"})
	output, err := cmd.CombinedOutput()
	require.NoError(s.t, err, "%s", output)
	return string(output)
}

func TestIntegrationNipyapi(t *testing.T) {
	s := newServer(t, "--tls")
	output := s.with("TLS_CA_CERT_PATH="+s.path("data/server/tls.crt")).python("pytest", "-q", "--tb=short", "-p", "no:cacheprovider", testdata("nipyapi_test.py"))
	require.Contains(t, output, "1 passed")
	require.Empty(t, s.status().Components)
}

// It runs as an admin of a tenant that has no files and no network.
func TestIntegrationBadRequestsDrawNoServerErrorAndHarmNoOtherFlow(t *testing.T) {
	s := newServer(t)
	s.addTenant("fuzzed")
	for _, name := range []string{"fuzzer", "other"} {
		s.typing(adminPassword).ok("user", "add", name, "--tenant", "fuzzed", "--role", "admin", "--password-stdin")
	}
	require.NoError(t, s.admin.LogIn(t.Context(), "fuzzer", adminPassword))
	s.env = append(s.env, "RUNNEL_TOKEN="+s.admin.Token)
	s.hold("fuzzed")
	kept := func() []any {
		return []any{s.ok("flow", "export", "--group", "held"), s.queuedContents("held"), states(s.status("--group", "held"))}
	}
	before := kept()
	held := get[dto.ProcessGroupEntity](s, "/runnel-api/flow/group?group=held")
	keptIDs := regexp.MustCompile(`[0-9a-f-]{36}`).FindAllString(string(get[[]byte](s, "/nifi-api/flow/process-groups/"+held.ID)), -1)
	require.Contains(t, keptIDs, held.Component.ParentGroupID)

	s.with("SCHEMATHESIS_HOOKS=real_ids", "PYTHONPATH="+testdata(""), "KEPT_IDS="+strings.Join(keptIDs, ",")).python("schemathesis",
		"run", s.url+"/runnel-api/openapi.json", "--url", s.url, "--header", "Authorization: Bearer "+s.admin.Token,
		"--checks", "not_a_server_error", "--phases", "fuzzing", "--mode", "all", "--max-examples", "12", "--seed", "1", "--no-shrink",
		"--generation-with-security-parameters", "false", "--generation-database", "none", "--suppress-health-check", "all", "--max-redirects", "0",
		"--exclude-path-regex", "/(access/logout|me/password|events)$")
	require.NotRegexp(t, "a request failed|panic", s.process.stderr.String())

	log, err := os.ReadFile(s.path("answers.txt"))
	require.NoError(t, err)
	answers := strings.Split(strings.TrimSpace(string(log)), "\n")
	tried, served := map[string]bool{}, map[string]bool{}
	for _, answer := range answers {
		status, operation, _ := strings.Cut(answer, " ")
		if tried[operation] = true; status[0] == '2' {
			served[operation] = true
		}
	}
	t.Logf("%d requests to %d operations, of which %d succeeded at least once", len(answers), len(tried), len(served))
	require.Greater(t, len(served), len(tried)*3/5, "too few requests got past the first checks")

	require.Equal(t, before, kept())
	whole := s.ok("flow", "export")
	s.shutDown()
	s.ok("store", "verify", "data")
	s.serve()
	require.Equal(t, before, kept())
	require.Equal(t, whole, s.ok("flow", "export"))
}
