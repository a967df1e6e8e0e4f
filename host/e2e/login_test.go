package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

func (s *server) logInAs(name, password string) *shell {
	s.t.Helper()
	user := newUser(s.t)
	user.typing(password).ok("login", "--server", s.url, "--user", name, "--password-stdin")
	return user
}

func TestLoginKeepsATokenPrivatelyAndLogoutRevokesIt(t *testing.T) {
	s := newServer(t)
	user := newUser(t)
	require.Contains(t, user.fails(1, "flow", "status", "--server", s.url), "runnel login")
	require.Contains(t, user.fails(2, "login", "--server", s.url), "--password-stdin")
	require.Contains(t, user.typing("wrong password").fails(1, "login", "--server", s.url, "--password-stdin"), "not valid")

	user.typing("\ufeff"+adminPassword+"\r").ok("login", "--server", s.url+"/nifi-api/", "--password-stdin")
	require.Equal(t, "NiFi Flow: 0 FlowFiles queued.\n", user.ok("flow", "status"))
	path := user.path("config/runnel/logins.json")
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.EqualValues(t, 0o600, info.Mode().Perm())
	kept := user.files("config/runnel")[filepath.Base(path)]
	require.NotContains(t, kept, adminPassword)
	token := jsonLines[client.Logins](t, strings.ReplaceAll(kept, "\n", ""))[0].Servers[s.url].Token
	user.with("RUNNEL_TOKEN="+token).ok("flow", "status")

	user.ok("logout")
	require.Contains(t, user.fails(1, "flow", "status"), "not logged in")
	require.Contains(t, user.with("RUNNEL_TOKEN="+token).fails(1, "flow", "status"), "revoked")
	require.NotContains(t, user.files("config/runnel")[filepath.Base(path)], token)
}

func TestSecretsGoOnlyToTheServerThatTheyAreFor(t *testing.T) {
	s := newServer(t)
	user := s.logInAs("admin", adminPassword)
	var reached atomic.Int64
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer other.Close()
	redirecting := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	defer redirecting.Close()

	require.Contains(t, user.fails(1, "flow", "status", "--server", other.URL), "not logged in")
	require.Contains(t, user.typing(adminPassword).fails(1, "login", "--server", redirecting.URL, "--password-stdin"), "not followed")
	require.Zero(t, reached.Load())
}

func TestUsersAndTheirRoles(t *testing.T) {
	s := newServer(t)
	s.write("held.yaml", heldFlow)
	const name = "ada+100%@example.com"
	require.Contains(t, s.typing("short").fails(1, "user", "add", name, "--password-stdin"), "from 8 to 72 bytes")
	s.typing("first password").ok("user", "add", name, "--password-stdin")
	s.ok("user", "add", "grace", "--oidc", "--role", "editor")
	require.Equal(t, []dto.User{
		{Name: name, Tenant: "main", Role: "viewer"}, {Name: "admin", Tenant: "main", Role: "admin"}, {Name: "grace", Tenant: "main", Role: "editor", OIDC: true},
	}, jsonLines[[]dto.User](t, s.ok("user", "list", "--json"))[0])

	ada := s.logInAs(name, "first password")
	require.Contains(t, ada.fails(1, "flow", "apply", s.path("held.yaml")), "needs the role editor")
	s.ok("user", "set", name, "--role", "editor")
	ada.ok("flow", "apply", s.path("held.yaml"))

	ada.typing("first password", "second password").ok("user", "password", "--password-stdin")
	require.Contains(t, ada.fails(1, "flow", "status"), "run `runnel login`")
	ada = s.logInAs(name, "second password")
	s.typing("third password").ok("user", "set", name, "--password-stdin")
	ada.fails(1, "flow", "status")
	ada = s.logInAs(name, "third password")
	s.ok("user", "rm", name)
	ada.fails(1, "flow", "status")
	require.Contains(t, s.fails(1, "user", "rm", "admin"), "last admin")
	require.Equal(t, "NAME   ROLE    LOGIN\nadmin  admin   password\ngrace  editor  oidc\n", s.ok("user", "list"))
}

func TestAPITokens(t *testing.T) {
	s := newServer(t)
	robot := s.with("RUNNEL_TOKEN=" + s.ok("token", "add", "robot", "--role", "viewer", "--expires", "90d"))
	robot.ok("flow", "status")
	require.Contains(t, robot.fails(1, "flow", "start"), "needs the role operator")
	require.Contains(t, robot.fails(1, "token", "add", "another"), "cannot make another")
	tokens := jsonLines[[]dto.Token](t, s.ok("token", "list", "--json"))[0]
	require.Len(t, tokens, 1)
	require.Empty(t, tokens[0].Token)
	require.WithinDuration(t, time.Now().Add(90*24*time.Hour), tokens[0].Expires, time.Hour)

	s.ok("token", "add", "robot")
	require.Regexp(t, `robot +admin .* never `, s.ok("token", "list"))
	require.Contains(t, s.fails(1, "token", "rm", "robot"), "give the id")
	s.ok("token", "rm", tokens[0].ID)
	require.Contains(t, robot.fails(1, "flow", "status"), "RUNNEL_TOKEN")
	s.ok("token", "rm", "robot")
	require.Equal(t, "[]\n", s.ok("token", "list", "--json"))
}

func TestTheTenantFlag(t *testing.T) {
	s := newServer(t)
	s.addTenant("acme")
	s.write("held.yaml", heldFlow)
	s.ok("flow", "apply", "held.yaml", "--tenant", "acme")
	require.Empty(t, s.status().Components)
	s.with("RUNNEL_TENANT=acme").typing("a password").ok("user", "add", "ada", "--role", "admin", "--password-stdin")
	ada := s.logInAs("ada", "a password")
	require.Len(t, ada.status().Components, 1)
	require.Contains(t, ada.fails(1, "flow", "status", "--tenant", "main"), "those who run the server")
}
