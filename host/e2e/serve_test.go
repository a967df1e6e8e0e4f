package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

func TestARandomPasswordIsShownOnceAndCanBeReset(t *testing.T) {
	t.Parallel()
	s := newUser(t).with("RUNNEL_ADMIN_PASSWORD=")
	serve := func(args ...string) (srv *server, password string) {
		srv = &server{shell: s}
		srv.process, srv.url = s.listen(append(args, "--listen", "127.0.0.1:0")...)
		if shown := regexp.MustCompile(`not shown again: (\S+)`).FindStringSubmatch(srv.process.stdout.String()); shown != nil {
			password = shown[1]
		}
		return srv, password
	}
	srv, first := serve()
	srv.shutDown()
	srv, again := serve()
	require.Empty(t, again)
	srv.logInAs("admin", first)
	require.Contains(t, s.fails(1, "serve", "--listen", "127.0.0.1:0"), "in use by another")
	srv.shutDown()
	srv, second := serve("--reset-admin")
	srv.logInAs("admin", second)
	s.typing(first).fails(1, "login", "--server", srv.url, "--password-stdin")
}

func TestAFlagBeatsAVariableWhichBeatsTheConfigFile(t *testing.T) {
	t.Parallel()
	s := newUser(t)
	s.write("server.yaml", "\ufefflisten: 127.0.0.1:0\r\ntls: true\r\ndata: by-file\r\nkey-file: by-file.key\r\ngrant: [env:A, env:B]\r\n")
	_, address := s.with("RUNNEL_CONFIG=server.yaml", "RUNNEL_DATA=by-variable", "RUNNEL_KEY_FILE=by-variable.key").listen("--data", "by-flag")
	require.True(t, strings.HasPrefix(address, "https://127.0.0.1:"), address)
	require.DirExists(t, s.path("by-flag"))
	require.FileExists(t, s.path("by-variable.key"))
	for _, unused := range []string{"by-file", "by-variable"} {
		require.NoDirExists(t, s.path(unused))
	}
	require.NoFileExists(t, s.path("by-file.key"))

	s.write("slip.yaml", "listen: 127.0.0.1:0\npublic_url: https://example.com\n")
	require.Regexp(t, `slip.yaml:2: there is no setting "public_url".*public-url`, s.fails(2, "serve", "--config", "slip.yaml"))
	require.Contains(t, s.with("RUNNEL_TLS=maybe").fails(2, "serve", "--listen", "127.0.0.1:0"), "RUNNEL_TLS")
}

func TestTLSWithTheServersOwnCertificate(t *testing.T) {
	s := newServer(t, "--tls")
	user := newUser(t).typing(adminPassword)
	require.Contains(t, user.fails(1, "login", "--server", s.url, "--password-stdin"), "--ca")
	require.Contains(t, user.fails(1, "login", "--server", strings.Replace(s.url, "https", "http", 1), "--password-stdin"), "HTTPS server")
	certificate := s.files("data/server")["tls.crt"]
	user.write("server.crt", certificate)
	user.ok("login", "--server", s.url, "--password-stdin", "--ca", "server.crt")
	user.dir = t.TempDir()
	user.ok("flow", "status")

	s.shutDown()
	s.serve("--tls")
	require.Equal(t, certificate, s.files("data/server")["tls.crt"])
}

func TestBehindAProxy(t *testing.T) {
	for name, strips := range map[string]bool{"that keeps its path": false, "that strips it": true} {
		t.Run(name, func(t *testing.T) {
			proxy := httptest.NewUnstartedServer(nil)
			defer proxy.Close()
			public := "http://" + proxy.Listener.Addr().String() + "/flows"
			s := newServer(t, "--public-url", public)
			target, err := url.Parse(s.url)
			require.NoError(t, err)
			if proxy.Config.Handler = httputil.NewSingleHostReverseProxy(target); strips {
				proxy.Config.Handler = http.StripPrefix("/flows", proxy.Config.Handler)
			}
			proxy.Start()

			user := newUser(t).typing(adminPassword)
			user.ok("login", "--server", public, "--password-stdin")
			user.write("held.yaml", heldFlow)
			user.ok("flow", "apply", "held.yaml")
			s.admin, err = client.New(client.Options{Server: public, Token: s.admin.Token})
			require.NoError(t, err)
			group := get[dto.ProcessGroupEntity](s, "/runnel-api/flow/group?group=held")
			require.Equal(t, public+"/nifi-api/process-groups/"+group.ID, group.URI)
		})
	}
}
