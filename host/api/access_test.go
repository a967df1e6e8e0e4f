package api

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/tenant"
)

// leastRole states the policy apart from the routes, so that a slip in either shows.
func leastRole(r *route) auth.Role {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(r.path+"$", part) })
	}
	switch reads := r.method == "GET"; {
	case has("/access/token", "/authentication/", "/oidc/", "/downloads/"):
		return anyone
	case has("/logout", "api/me", "/tokens", "/run-status-details"):
		return auth.Viewer
	case has("/users", "api/tenants", "/flow/history"), has("/registry-clients", "/grants") && !reads:
		return auth.Admin
	case has("/flowfile-queues", "/provenance", "/state$", "/state/", "/empty-all", "/downloads"):
		return auth.Operator
	case has("-requests") && !has("/bulletins"), has("/assets/", "/module"):
		return auth.Editor
	case has("/samples"):
		return auth.Operator
	case reads:
		return auth.Viewer
	case has("/run-status", "/threads", "bulletin", "/counters", "/references", "/flow/process-groups"):
		return auth.Operator
	}
	return auth.Editor
}

func TestEveryRouteAdmitsItsRolesAndNoOthers(t *testing.T) {
	r := newRig(t)
	type caller struct {
		client
		tenant string
		role   auth.Role
	}
	callers := []caller{{client: client{t: t, url: r.url}}, {client: client{t: t, url: r.url, token: r.token + "x"}}}
	for _, role := range auth.Roles() {
		callers = append(callers, caller{r.addUser(tenant.Main, "main-"+string(role), role), tenant.Main, role})
	}
	callers = append(callers, caller{r.addUser("other", "other-admin", auth.Admin), "other", auth.Admin})

	all := routes()
	// Logging out comes last, since it ends the tokens.
	slices.SortStableFunc(all, func(a, b *route) int { return strings.Count(a.path, "logout") - strings.Count(b.path, "logout") })
	for _, route := range all {
		require.Equal(t, leastRole(route), route.role, "%s %s", route.method, route.path)
		require.Equal(t, strings.Contains(route.path, "api/tenants") || strings.Contains(route.path, "system-diagnostics"), route.mainOnly, route.path)
		for _, c := range callers {
			response := c.send(route.method, parameterPattern.ReplaceAllString(route.path, "none"), "{}")
			require.NoError(t, response.Body.Close())
			switch status := response.StatusCode; {
			case route.role != anyone && c.role == "":
				require.Equal(t, 401, status, "%s %s", route.method, route.path)
			case route.role != anyone && (!c.role.Covers(route.role) || route.mainOnly && c.tenant != tenant.Main):
				require.Equal(t, 403, status, "%s %s as %s", route.method, route.path, c.role)
			default:
				require.NotContains(t, []int{401, 403, 405, 500, 501}, status, "%s %s as %s", route.method, route.path, c.role)
			}
		}
	}
	require.False(t, auth.Admin.Covers(""), "a route that names no role admits nobody")
}

func TestTokensEnd(t *testing.T) {
	r := newRig(t)
	editor := r.addUser(tenant.Main, "ed", auth.Editor)
	made := editor.do("POST", "/runnel-api/tokens", object{"name": "ci", "role": "viewer"}).is(201)
	robot := client{t: t, url: r.url, token: made.str("token")}
	editor.do("POST", "/runnel-api/tokens", object{"name": "more", "role": "admin"}).is(403)
	robot.do("POST", "/runnel-api/tokens", object{"name": "child"}).is(403)
	robot.do("POST", "/snippets", "{}").is(403)
	stronger := editor.do("POST", "/runnel-api/tokens", object{"name": "deploy"}).is(201).str("id")
	require.NotContains(t, robot.get("/runnel-api/tokens").text, stronger)
	robot.do("DELETE", "/runnel-api/tokens/"+stronger, nil).is(404)
	require.NotContains(t, editor.get("/runnel-api/tokens").text, robot.token)
	late := editor.do("POST", "/runnel-api/tokens", object{"name": "old", "expires": time.Now().Add(-time.Second)}).is(201)
	client{t: t, url: r.url, token: late.str("token")}.do("GET", "/flow/about", nil).is(401)

	editor.do("DELETE", "/access/logout", nil).is(200)
	r.restart()
	editor.url, robot.url = r.url, r.url
	editor.do("GET", "/flow/about", nil).is(401)
	robot.get("/flow/about")

	editor = r.logIn("ed")
	r.do("PUT", "/runnel-api/users/ed", object{"role": "operator"}).is(200)
	editor.do("POST", "/snippets", "{}").is(403)
	editor.do("PUT", "/runnel-api/me/password", object{"current": "a guess", "password": "another one"}).is(400)
	editor.do("PUT", "/runnel-api/me/password", object{"current": password, "password": "another one"}).is(200)
	robot.do("GET", "/flow/about", nil).is(401)
	r.tryLogIn("ed", "another one").is(201)
	r.do("DELETE", "/runnel-api/users/admin", nil).is(409, "last admin")
	r.do("PUT", "/runnel-api/users/admin", object{"role": "viewer"}).is(409, "last admin")
}

func TestGuessingIsThrottled(t *testing.T) {
	r := newRig(t, func(r *rig) { r.options.PublicURL = &url.URL{Scheme: "https", Host: "flows.example"} })
	from := func(address, guess string) reply {
		return client{t: t, url: r.url}.with("Content-Type", "application/x-www-form-urlencoded").with("X-Forwarded-For", address).
			do("POST", "/access/token", "username=admin&password="+url.QueryEscape(guess))
	}
	guesses := 0
	for ; from("192.0.2.1", "wrong guess").status == 400; guesses++ {
		require.Less(t, guesses, 20)
	}
	require.GreaterOrEqual(t, guesses, 10)
	from("198.51.100.9, 192.0.2.1", password).is(429, "Try again")
	from("192.0.2.2", password).is(201)
	require.NotContains(t, r.log.String(), "wrong guess")
}

func TestOtherSitesCannotUseABrowser(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.options.PublicURL = &url.URL{Scheme: "https", Host: "flows.example", Path: "/nifi-at-work"}
	})
	r.with("Host", "rebound.example").do("GET", "/flow/about", nil).is(421)
	r.with("Host", "rebound.example").do("GET", healthPath, nil).is(200)
	r.with("Origin", "https://other.example").do("PUT", "/counters", nil).is(403)
	r.with("Sec-Fetch-Site", "cross-site").do("PUT", "/counters", nil).is(403)
	r.with("Origin", "https://flows.example").do("PUT", "/counters", nil).is(200)
	about := r.with("Host", "flows.example").do("GET", "/nifi-at-work/nifi-api/flow/about/", nil).is(200)
	require.Equal(t, "https://flows.example/nifi-at-work/nifi-api/", about.str("about/uri"))
	require.Empty(t, r.tryLogIn("admin", password).header.Values("Set-Cookie"))
}

func TestBadRequestsNameTheirFault(t *testing.T) {
	r := newRig(t)
	const labels = "/process-groups/root/labels"
	r.tryLogIn("admin", strings.Repeat("x", maxLogin)).is(413)
	r.do("POST", labels, `{"component": {"label": "hunter2`).is(400, "not JSON")
	require.NotContains(t, r.do("POST", labels, `{"component": {"width": "hunter2"}}`).is(400, "/component/width").text, "hunter2")
	r.do("POST", labels, `{"component": {}}`).is(400, "revision of 0")
	made := r.do("POST", labels, "\ufeff"+`{"revision": {"version": "0"}, "component": {"label": 5, "width": "20", "unknown": 1}}`).is(201)
	require.Equal(t, []string{"5", "20"}, []string{made.str("component/label"), made.str("component/width")})
	r.do("POST", "/reporting-tasks/x/state/clear-requests", nil).is(501, "POST /nifi-api/reporting-tasks/{id}/state/clear-requests")
	r.do("GET", "/no-such-thing", nil).is(404)
}
