package e2e

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

const adminPassword = "correct horse"

// server is `runnel serve` on loopback, with a shell whose commands call it as admin.
type server struct {
	*shell
	process *process
	url     string
	admin   *client.Client
}

// newUser gives a shell with a configuration directory of its own, and none of the
// variables of whoever runs the tests.
func newUser(t *testing.T) *shell {
	s := &shell{t: t, dir: t.TempDir()}
	s.env = []string{"HOME=" + s.dir, "XDG_CONFIG_HOME=" + s.path("config"), "RUNNEL_SERVER=", "RUNNEL_TOKEN=", "RUNNEL_TENANT=", "RUNNEL_CA="}
	return s
}

func newServer(t *testing.T, args ...string) *server {
	t.Parallel()
	s := &server{shell: newUser(t)}
	s.env = append(s.env, "RUNNEL_ADMIN_PASSWORD="+adminPassword)
	s.serve(args...)
	return s
}

var readyLine = regexp.MustCompile(`Runnel is at (\S+)\n`)

// listen starts a server, and gives its URL.
func (s *shell) listen(args ...string) (p *process, url string) {
	s.t.Helper()
	p = s.start(append([]string{"serve"}, args...)...)
	s.t.Cleanup(func() {
		_ = p.Process.Kill() // it may have ended
		_ = p.Wait()
	})
	require.Eventually(s.t, func() bool { return readyLine.MatchString(p.stdout.String()) }, time.Minute, 2*time.Millisecond, "%s", &p.stderr)
	return p, readyLine.FindStringSubmatch(p.stdout.String())[1]
}

// serve logs in only the first time, since a token outlives a restart.
func (s *server) serve(args ...string) {
	s.t.Helper()
	s.process, s.url = s.listen(append([]string{"--data", "data", "--listen", "127.0.0.1:0", "--bind", "127.0.0.1"}, args...)...)
	options := client.Options{Server: s.url}
	if strings.HasPrefix(s.url, "https:") {
		options.CAFile = s.path("data/server/tls.crt")
	}
	admin, err := client.New(options)
	require.NoError(s.t, err)
	if s.admin == nil {
		require.NoError(s.t, admin.LogIn(s.t.Context(), "admin", adminPassword))
	} else {
		admin.Token = s.admin.Token
	}
	s.admin, s.env = admin, append(s.env, "RUNNEL_SERVER="+s.url, "RUNNEL_TOKEN="+admin.Token, "RUNNEL_CA="+options.CAFile)
}

func (s *server) shutDown() {
	s.t.Helper()
	require.NoError(s.t, s.process.Process.Signal(syscall.SIGTERM))
	s.process.exits(0)
}

func (s *server) kill() {
	require.NoError(s.t, s.process.Process.Kill())
	_ = s.process.Wait() // it was killed
}

// call makes a request that must succeed.
func call[Out any](s *server, method, path string, in any) Out {
	s.t.Helper()
	out, err := client.Do[Out](s.t.Context(), s.admin, method, path, in)
	require.NoError(s.t, err, "%s %s", method, path)
	return out
}

func get[Out any](s *server, path string) Out {
	s.t.Helper()
	return call[Out](s, http.MethodGet, path, nil)
}

func (s *server) addTenant(name string) {
	call[dto.Tenant](s, http.MethodPost, "/runnel-api/tenants", dto.Tenant{Name: name})
}

func (s *shell) status(args ...string) dto.FlowStatus {
	s.t.Helper()
	return jsonLines[dto.FlowStatus](s.t, s.ok(append([]string{"flow", "status", "--json"}, args...)...))[0]
}

func (s *shell) awaitQueued(count int64, args ...string) {
	s.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); s.status(args...).Queued != count; time.Sleep(10 * time.Millisecond) {
		require.True(s.t, time.Now().Before(deadline), "%d FlowFiles are not queued: %+v", count, s.status(args...))
	}
}

// states gives each component's state by its name.
func states(status dto.FlowStatus) map[string]string {
	byName := map[string]string{}
	for _, component := range status.Components {
		byName[component.Name[strings.LastIndex(component.Name, "/")+1:]] = component.State
	}
	return byName
}

// typing gives a copy of the shell whose commands read some lines.
func (s *shell) typing(lines ...string) *shell {
	with := *s
	with.stdin = strings.Join(lines, "\n") + "\n"
	return &with
}

// with gives a copy of the shell with more variables.
func (s *shell) with(variables ...string) *shell {
	with := *s
	with.env = slices.Concat(s.env, variables)
	return &with
}

func (s *server) localRegistry() string {
	return get[dto.FlowRegistryClientsEntity](s, "/nifi-api/flow/registries").Registries[0].ID
}

// commit puts a group under version control in the local registry.
func (s *server) commit(groupID, name string) *dto.VersionControlInformationDTO {
	s.t.Helper()
	return call[dto.VersionControlInformationEntity](s, http.MethodPost, "/nifi-api/versions/process-groups/"+groupID, dto.StartVersionControlRequestEntity{
		ProcessGroupRevision: get[dto.ProcessGroupEntity](s, "/nifi-api/process-groups/"+groupID).Revision,
		VersionedFlow:        dto.VersionedFlowDTO{RegistryID: s.localRegistry(), BucketID: "default", FlowName: name},
	}).VersionControlInformation
}
