package api

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/secret"
	"github.com/runnelhq/runnel/host/tenant"
)

const telling = `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour}
  - {name: Own, type: Teller, properties: {Password: hunter2-own}}
  - {name: Shared, type: Teller, terminate: success, properties: {Password: "#{key}"}}
connections:
  - {from: Make, to: Own}
  - {from: Own, to: Shared}
`

// everyReply fetches every GET route with each of some IDs.
func (c client) everyReply(ids []string, query string) string {
	var all strings.Builder
	for _, route := range routes() {
		if route.method != "GET" || route.gives == "text/event-stream" {
			continue
		}
		for _, id := range ids {
			if all.WriteString(c.do("GET", parameterPattern.ReplaceAllString(route.path, id)+query, nil).text); !strings.Contains(route.path, "{") {
				break
			}
		}
	}
	return all.String()
}

func TestSecretsShowNowhere(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", telling)
	group := "/process-groups/" + ids[""]
	context := r.do("POST", "/parameter-contexts", object{"revision": object{"version": 0}, "component": object{
		"name": "keys", "parameters": []object{{"parameter": object{"name": "key", "sensitive": true, "value": "hunter2-shared!"}}},
	}}).is(201).str("id")
	r.update(group, object{"parameterContext": object{"id": context}}).is(200)
	registry := r.get("/flow/registries").str("registries/0/id")
	r.update("/controller/registry-clients/"+registry, object{"properties": object{"Password": "hunter2-git"}}).is(200)
	r.commit(ids[""], object{"flowName": "telling"}).is(200)
	template := r.do("POST", "/process-groups/root/templates", object{"name": "t", "snippetId": r.snippet("root", group)}).is(201).str("id")

	// Masks that come back, and a revert, leave the secrets as they are.
	for _, path := range []string{"/processors/" + ids["Own"], "/parameter-contexts/" + context} {
		r.do("PUT", path, r.get(path).text).is(200, "********")
	}
	r.reset("revert", ids[""], "").is(200)
	r.restart()
	r.schedule(ids[""], "RUNNING")
	r.await("/processors/"+ids["Shared"]+"/state", "componentState/localState/state/0/value", "15")
	r.await("/processors/"+ids["Own"]+"/state", "componentState/localState/state/0/value", "11")

	seen := r.everyReply([]string{ids[""], ids["Own"], ids["Shared"], context, registry, template, "prometheus"}, "?q=hunter&group=g&includeInheritedParameters=true") + r.events(nil).text
	require.Contains(t, seen, "refused ********")
	require.Contains(t, seen, "ftp://user:********@host")
	git, err := exec.Command("git", "--git-dir", filepath.Join(r.dir, "registry.git"), "log", "--all", "--patch").CombinedOutput()
	require.NoError(t, err, string(git))
	require.Contains(t, string(git), "#{key}")
	require.NotContains(t, seen+string(git)+r.log.String(), "hunter2")

	r.stop()
	require.NoError(t, filepath.WalkDir(r.dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a directory has none
		for _, secret := range []string{"hunter2", password, r.token} {
			require.False(t, strings.Contains(string(data), secret), "%s has %s", path, secret)
		}
		return err
	}))
	otherKey := filepath.Join(t.TempDir(), "key")
	require.NoError(t, secret.CreateKey(otherKey))
	_, err = tenant.Open(tenant.Options{Dir: r.dir, KeyFile: otherKey})
	require.ErrorIs(t, err, secret.ErrWrongKey)
	r.open()
}

func TestStateAndCountersCanBeCleared(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", strings.Replace(telling, "#{key}", "long enough", 1))
	own := "/processors/" + ids["Own"]
	r.schedule(ids[""], "RUNNING")
	r.await("/processors/"+ids["Shared"]+"/state", "componentState/localState/totalEntryCount", "1")
	r.do("POST", own+"/state/clear-requests", nil).is(409, "is running")
	r.schedule(ids[""], "STOPPED")
	require.ElementsMatch(t, []string{"1", "1", "2"}, r.get("/counters").all("counters/aggregateSnapshot/counters", "value"))
	require.Equal(t, []string{"0", "0", "0"}, r.do("PUT", "/counters", nil).all("counters/aggregateSnapshot/counters", "value"))

	r.do("POST", "/runnel-api/flow/apply?group=g", strings.ReplaceAll(telling, "Own", "Renamed")).is(409, "would lose its state")
	r.do("POST", own+"/state/clear-requests", nil).is(200, `"totalEntryCount":0`)
	r.apply("g", strings.ReplaceAll(telling, "Own", "Renamed"))
}
