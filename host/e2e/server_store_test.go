package e2e

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
)

var heldOnce = strings.Replace(heldFlow, "type: GenerateFlowFile,", "type: GenerateFlowFile, schedule: 1 day,", 1)

func (s *server) hold(tenant string) {
	s.write("held.yaml", heldOnce)
	s.ok("flow", "apply", "held.yaml", "--start", "--tenant", tenant)
	s.awaitQueued(1, "--tenant", tenant)
	s.ok("flow", "stop", "--tenant", tenant)
}

func TestStoreCommandsCoverEveryTenant(t *testing.T) {
	s := newServer(t)
	for _, tenant := range []string{"acme", "zenith"} {
		s.addTenant(tenant)
		s.hold(tenant)
	}
	require.Equal(t, 1, strings.Count(s.fails(1, "store", "verify", "data"), "in use"))
	s.shutDown()
	s.write("data/tenants/.DS_Store", "")
	require.Equal(t, 3, strings.Count(s.ok("store", "verify", "data"), "Sound:"))

	paths, err := filepath.Glob(s.path("data/tenants/acme/*/*"))
	require.NoError(t, err)
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil {
			require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte("precious"), []byte("previous")), 0o600))
		}
	}
	s.ok("store", "backup", "data", "damaged.tar")
	for _, command := range [][]string{{"store", "verify", "data"}, {"store", "restore", "damaged.tar", "copy"}} {
		stdout, _ := s.start(command...).exits(1)
		require.Regexp(t, `(?s)acme\n.*Damaged\..*zenith\nSound: 1 FlowFile`, stdout)
	}
	require.Contains(t, s.ok("store", "repair", "data"), "Repaired.")
	s.ok("store", "verify", "data")
	s.serve()
	require.Zero(t, s.status("--tenant", "acme").Queued)
	require.EqualValues(t, 1, s.status("--tenant", "zenith").Queued)
}

func (s *server) addAsset(contextID, name, content string) string {
	request, err := http.NewRequest(http.MethodPost, s.url+"/nifi-api/parameter-contexts/"+contextID+"/assets", strings.NewReader(content))
	require.NoError(s.t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + s.admin.Token}, "Filename": {name}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	require.Equal(s.t, http.StatusOK, response.StatusCode, "%s", reply)
	return jsonLines[dto.AssetEntity](s.t, string(reply))[0].Asset.ID
}

func TestARestoredBackupIsAWorkingServer(t *testing.T) {
	s := newServer(t)
	s.addTenant("acme")
	s.hold("acme")
	s.hold("main")
	s.typing("a password").ok("user", "add", "ada", "--tenant", "acme", "--role", "editor", "--password-stdin")
	s.write("secret.yaml", "name: Secret\nparameters: {key: {value: hunter2, sensitive: true}}")
	s.ok("flow", "apply", "secret.yaml")
	context := get[dto.ProcessGroupEntity](s, "/runnel-api/flow/group?group=Secret").ParameterContext.ID
	asset := s.addAsset(context, "table.csv", "a,b\n")
	held := s.status("--group", "held").GroupID
	version := s.commit(held, "Held").Version
	// An empty registry is mostly empty folders.
	s.admin.Tenant = "acme"
	get[[]byte](s, "/nifi-api/flow/registries/"+s.localRegistry()+"/buckets")
	s.admin.Tenant = ""
	s.shutDown()

	s.ok("store", "backup", "data", "server.tar")
	require.NoError(t, os.RemoveAll(s.path("data")))
	s.ok("store", "restore", "server.tar", "moved")
	s.serve("--data", "moved")
	require.Equal(t, map[string][]string{"GenerateFlowFile": {"precious"}}, s.queuedContents("held"))
	require.Equal(t, "a,b\n", string(get[[]byte](s, "/nifi-api/parameter-contexts/"+context+"/assets/"+asset)))
	require.Equal(t, "No changes.\n", s.ok("flow", "plan", "secret.yaml"))
	require.NotEqual(t, "No changes.\n", s.ok("flow", "plan", "secret.yaml", "--param", "key=other"))
	tracked := get[dto.VersionControlInformationEntity](s, "/nifi-api/versions/process-groups/"+held).VersionControlInformation
	require.Equal(t, []string{version, "UP_TO_DATE"}, []string{tracked.Version, tracked.State})
	require.NotEqual(t, version, s.commit(held, "Held").Version)

	acme := s.logInAs("ada", "a password").status("--group", "held")
	require.EqualValues(t, 1, acme.Queued)
	s.admin.Tenant = "acme"
	require.Equal(t, "UP_TO_DATE", s.commit(acme.GroupID, "Held").State)
}
