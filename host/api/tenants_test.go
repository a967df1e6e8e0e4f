package api

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
)

func TestNothingOfOneTenantExistsForAnother(t *testing.T) {
	r := newRig(t)
	owner, stranger := r.addUser("private-tenant", "private-user", auth.Admin), r.addUser("other", "stranger", auth.Admin)
	ids := owner.apply("private-group", strings.NewReplacer("#{key}", "x", "Own", "private-name").Replace(telling))
	owner.schedule(ids[""], "RUNNING")
	owner.await("/processors/"+ids["Shared"]+"/state", "componentState/localState/totalEntryCount", "1")
	committed := owner.commit(ids[""], object{"flowName": "private-flow"}).is(200).at("versionControlInformation")
	snippet := owner.snippet("root", "/process-groups/"+ids[""])
	template := owner.do("POST", "/process-groups/root/templates", object{"name": "private-template", "snippetId": snippet}).is(201).str("id")
	event := owner.events(nil).at("provenanceEvents/0")

	known := []string{ids[""], ids["Shared"], ids["Make>private-name"], committed.str("registryId"), template, event.str("eventId"), "root", "1", "prometheus"}
	require.Contains(t, owner.everyReply(known, "?q=priv"), "private-name")
	for _, outsider := range []client{stranger, r.client} {
		seen := outsider.everyReply(known, "?q=priv") + outsider.events(nil).text
		if outsider.token == r.token {
			seen = strings.ReplaceAll(seen, "private-tenant", "") // those who run the server know its tenants
		}
		require.NotContains(t, seen, "private-")
	}
	// Every operation answers for another's ID as it does for one that nobody has.
	const nobodys = "00000000-0000-7000-8000-000000000000"
	for _, route := range routes() {
		for _, id := range known[:5] {
			if strings.Contains(route.path, "{") {
				ask := func(id string) string {
					answer := stranger.do(route.method, parameterPattern.ReplaceAllString(route.path, id), "{}")
					return fmt.Sprint(answer.status, strings.ReplaceAll(answer.text, id, ""))
				}
				require.Equal(t, ask(nobodys), ask(id), route.path)
			}
		}
	}
	stranger.do("POST", "/process-groups/root/snippet-instance", object{"snippetId": snippet}).is(404)
	stranger.do("POST", "/process-groups/root/process-groups", object{"revision": object{"version": 0}, "component": object{"versionControlInformation": committed.value}}).is(404)
	stranger.do("PUT", "/runnel-api/users/private-user", object{"password": "taken over"}).is(404)
	for _, name := range []string{"private-tenant", "no-such-tenant"} {
		stranger.with(tenantHeader, name).do("GET", "/flow/about", nil).is(403)
	}

	r.do("DELETE", "/runnel-api/tenants/private-tenant", nil).is(200)
	owner.do("GET", "/flow/about", nil).is(401)
	require.NoDirExists(t, filepath.Join(r.dir, "tenants", "private-tenant"))
}

func TestGrantsBindBuiltInsAndExpressions(t *testing.T) {
	out := t.TempDir()
	r := newRig(t)
	guest := r.addUser("guest", "guest", auth.Editor)
	ids := guest.apply("g", fmt.Sprintf(`
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "[${PATH}]", filename: file}}
  - {name: Put, type: PutFile, properties: {Directory: %q}, terminate: [success, failure]}
  - {name: Listen, type: ListenHTTP, properties: {Listening Port: 9}, terminate: success}
connections: [{from: Make, to: Put}]`, out))
	guest.schedule(ids[""], "RUNNING")
	guest.await("/processors/"+ids["Put"], "status/aggregateSnapshot/flowFilesIn", "1")
	guest.get("/flow/bulletin-board").is(200, "not granted: the directory "+out, "not granted: listening on port 9")
	require.NoFileExists(t, filepath.Join(out, "file"))

	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"all"}}).is(400, "is not a grant")
	for _, step := range []struct{ grant, want string }{{"env:OTHER", "[]"}, {"env:PATH", "[" + os.Getenv("PATH") + "]"}} {
		r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"write:" + out, step.grant}}).is(200, `"hostAccess":false`)
		guest.await("/processors/"+ids["Put"], "status/aggregateSnapshot/flowFilesIn", "1")
		written, err := os.ReadFile(filepath.Join(out, "file"))
		require.NoError(t, err)
		require.Equal(t, step.want, string(written))
		require.NoError(t, os.Remove(filepath.Join(out, "file")))
	}
	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"command:/bin/true"}}).is(200, `"hostAccess":true`)
}

func TestQuotasHoldATenantAndLoseNothing(t *testing.T) {
	const quota = 4 << 20
	r := newRig(t)
	guest := r.addUser("guest", "guest", auth.Editor)
	r.do("PUT", "/runnel-api/tenants/guest", object{"quotas": object{"queuedBytes": quota, "components": 12}}).is(200)
	ids := guest.apply("g", `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 0 sec, properties: {File Size: 1 KB, Unique FlowFiles: true}}
  - {name: Double, type: UpdateAttribute}
connections:
  - {from: Make, to: Double, maxCount: 0, maxSize: 0 B}
  - {from: Double, to: Double, name: one, maxCount: 0, maxSize: 0 B}
  - {from: Double, to: Double, name: two, maxCount: 0, maxSize: 0 B}`)
	guest.do("POST", "/runnel-api/flow/apply?group=more", line).is(409, "over its quota of 12")
	queued := func() int {
		bytes, err := strconv.Atoi(guest.get("/runnel-api/usage").str("usage/queuedBytes"))
		require.NoError(t, err)
		return bytes
	}

	guest.setState("/processors/"+ids["Make"], "RUNNING").is(200)
	guest.await("/runnel-api/usage", "usage/sourcesPaused", "true")
	// The quota is looked at as a batch is written, which is before that batch is queued.
	const batch = 512 * 1400
	require.InDelta(t, quota+batch, queued(), batch)
	guest.setState("/processors/"+ids["Double"], "RUNNING").is(200)
	guest.await("/processors/"+ids["Double"], "bulletins/0/bulletin/message", "the queues hold twice the tenant's quota")
	require.Less(t, queued(), 4*quota)

	guest.schedule(ids[""], "STOPPED")
	r.do("DELETE", "/runnel-api/tenants/guest", nil).is(409, "queued FlowFiles")
	guest.do("POST", "/process-groups/root/empty-all-connections-requests", nil).is(202)
	guest.await("/runnel-api/usage", "usage/sourcesPaused", "false")

	context := guest.do("POST", "/parameter-contexts", object{"revision": object{"version": 0}, "component": object{"name": "files"}}).is(201).str("id")
	guest.with("Filename", "large").do("POST", "/parameter-contexts/"+context+"/assets", strings.Repeat("x", quota+1)).is(409, "over their quota")
}

func TestAFlowOverItsQuotaDrainsThroughStepsThatGrow(t *testing.T) {
	r := newRig(t)
	guest := r.addUser("guest", "guest", auth.Editor)
	ids := guest.apply("g", `
processors:
  - {name: Make, type: GenerateFlowFile, properties: {File Size: 1500 KB, Batch Size: 3}}
  - {name: Grow, type: ReplaceText, properties: {Replacement Strategy: Append, Evaluation Mode: Entire text, Replacement Value: x, Maximum Buffer Size: 2 MB}, terminate: failure}
  - {name: End, type: UpdateAttribute, terminate: success}
connections:
  - {from: Make, to: Grow}
  - {from: Grow, to: End}`)
	guest.runOnce(ids["Make"])
	r.do("PUT", "/runnel-api/tenants/guest", object{"quotas": object{"queuedBytes": 2 << 20}}).is(200)
	for _, name := range []string{"End", "Grow"} {
		guest.setState("/processors/"+ids[name], "RUNNING").is(200)
	}
	guest.await("/runnel-api/usage", "usage/queuedBytes", "0")
	guest.await("/processors/"+ids["End"], "status/aggregateSnapshot/flowFilesIn", "3")
}

func TestAttributesCountTowardTheQuota(t *testing.T) {
	r := newRig(t)
	guest := r.addUser("guest", "guest", auth.Editor)
	ids := guest.apply("g", strings.Replace(line, "Custom Text: hello", `Custom Text: hello, big: "${literal('x'):repeat(100000)}"`, 1))
	guest.runOnce(ids["Make"])
	queued, err := strconv.Atoi(guest.get("/runnel-api/usage").str("usage/queuedBytes"))
	require.NoError(t, err)
	require.Greater(t, queued, 100_000)
}

func TestNoTwoTenantsAreGrantedOnePort(t *testing.T) {
	r := newRig(t)
	r.do("POST", "/runnel-api/tenants", object{"name": "a", "grants": []string{"listen:9100-9109"}}).is(201)
	r.do("POST", "/runnel-api/tenants", object{"name": "b", "grants": []string{"listen:9109-9120"}}).is(409, "Port 9109")
	r.do("POST", "/runnel-api/tenants", object{"name": "b", "grants": []string{"listen:9110"}}).is(201)
	r.do("PUT", "/runnel-api/tenants/b", object{"grants": []string{"listen:9105"}}).is(409, "Port 9105")
	r.do("PUT", "/runnel-api/tenants/a", object{"grants": []string{"listen:9105"}}).is(200)
}

func TestEachTenantCountsForItself(t *testing.T) {
	r := newRig(t)
	for _, c := range []client{r.client, r.addUser("guest", "guest", auth.Editor)} {
		ids := c.apply("g", strings.Replace(line, "Custom Text: hello", `Custom Text: "${nextInt()}"`, 1))
		c.runOnce(ids["Make"])
		require.Equal(t, "0", c.firstContent(ids["Make>Change"]).text)
	}
}
