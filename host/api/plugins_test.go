package api

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/sandbox/sandboxtest"
	"github.com/runnelhq/runnel/host/tenant"
)

const specimenPath = "/runnel-api/plugins/specimen-2/versions/"

var buildSpecimen = sync.OnceValues(func() ([]byte, error) { return sandboxtest.Build("../sandbox/testdata/guest") })

func (c client) push(query string) reply {
	module, err := buildSpecimen()
	require.NoError(c.t, err)
	return c.do("POST", "/runnel-api/plugins?"+query, string(module))
}

func TestUpgradesUnderLoadLoseAndDoubleNothing(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 0 sec, properties: {Custom Text: hello}}
  - {name: Number, type: Number, terminate: failure}
  - {name: Upper, type: Upper, tasks: 2, terminate: failure}
  - {name: End, type: UpdateAttribute, terminate: success}
connections: [{from: Make, to: Number, maxCount: 100}, {from: Number, to: Upper, maxCount: 100}, {from: Upper, to: End}]`)
	upper := "/processors/" + ids["Upper"]
	r.get(upper).is(200, `"extensionMissing":true`)
	r.do("POST", "/runnel-api/plugins", "not a module").is(400, "The module is refused")
	r.push("version=1").is(201, "Upper")
	r.push("version=2").is(201)
	r.push("version=2").is(201)
	r.push("name=copycat").is(409, "already a type named")
	require.Equal(t, []string{"1", "2"}, r.get("/flow/processor-types?type=Upper").all("processorTypes", "bundle/version"))
	require.Equal(t, "1", r.get(upper).str("component/bundle/version"), "an upload changes nothing that has a version")

	r.schedule(ids[""], "RUNNING")
	count := func(name, field string) int {
		n, err := strconv.Atoi(r.get("/processors/" + ids[name]).str("status/aggregateSnapshot/" + field))
		require.NoError(t, err)
		return n
	}
	for round := range 50 {
		before := count("End", "flowFilesIn")
		require.Eventually(t, func() bool { return count("End", "flowFilesIn") > before }, time.Minute, 5*time.Millisecond)
		require.Len(t, r.do("POST", specimenPath+strconv.Itoa(2-round%2)+"/adopt", nil).is(200).all("usedBy", ""), 2)
	}
	r.update(upper, object{"bundle": object{"version": "2"}}).is(200, `"physicalState":"RUNNING"`)
	r.update(upper, object{"bundle": object{"version": "3"}}).is(400, "no version 3")
	r.setState("/processors/"+ids["Make"], "STOPPED").is(200)
	r.await("/flow/status", "controllerStatus/flowFilesQueued", "0")
	r.schedule(ids[""], "STOPPED")
	made := count("Make", "flowFilesOut")
	require.Equal(t, made, count("End", "flowFilesIn"))
	require.Contains(t, r.get("/processors/"+ids["Number"]+"/state").all("componentState/localState/state", "value"), strconv.Itoa(made))
	require.Empty(t, r.get("/flow/bulletin-board").all("bulletinBoard/bulletins", "bulletin/message"))

	r.restart()
	require.Equal(t, "VALID", r.get(upper).str("component/validationStatus"))
	r.do("DELETE", specimenPath+"2", nil).is(409, `the processor "Upper" uses it`)
	r.remove("/process-groups/" + ids[""]).is(200)
	r.do("DELETE", "/runnel-api/plugins/specimen-2", nil).is(200)
	modules, err := os.ReadDir(filepath.Join(r.dir, "plugins"))
	require.NoError(t, err)
	require.Empty(t, modules)
}

func TestAPluginReachesWhatItAsksForAndAdminsAllow(t *testing.T) {
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "answered") }))
	t.Cleanup(outside.Close)
	grants := object{"grants": []string{"connect:" + strings.TrimPrefix(outside.URL, "http://")}}
	r := newRig(t)
	fetches := func(c client) func() bool {
		ids := c.apply("g", fmt.Sprintf(`
processors:
  - {name: Make, type: GenerateFlowFile, properties: {url: %q, method: GET}}
  - {name: Fetch, type: Fetch, terminate: failure}
  - {name: End, type: UpdateAttribute, terminate: success}
connections: [{from: Make, to: Fetch}, {from: Fetch, to: End}]`, outside.URL))
		return func() bool {
			c.do("POST", "/process-groups/root/empty-all-connections-requests", nil).is(202)
			c.runOnce(ids["Make"])
			c.runOnce(ids["Fetch"])
			return c.get("/flow/status").str("controllerStatus/bytesQueued") == "8"
		}
	}

	r.push("version=1").is(201, "connect:api.example.com:443")
	inMain := fetches(r.client)
	require.False(t, inMain(), "even in the main tenant")
	r.do("PUT", specimenPath+"1/grants", object{"grants": []string{"read:/"}}).is(400, "does not ask for")
	r.do("PUT", specimenPath+"1/grants", grants).is(200)
	require.True(t, inMain())
	require.Empty(t, r.addUser(tenant.Main, "ed", auth.Editor).push("version=2").is(201).all("grants", ""))
	r.do("POST", specimenPath+"2/adopt", nil).is(200)
	require.False(t, inMain())

	guest := r.addUser("guest", "guest", auth.Admin)
	require.NotContains(t, guest.get("/flow/processor-types").text, "Misbehave")
	guest.push("version=1").is(201)
	guest.do("PUT", specimenPath+"1/grants", grants).is(200)
	inGuest := fetches(guest)
	require.False(t, inGuest(), "its own admin cannot give more than the tenant has")
	r.do("PUT", "/runnel-api/tenants/guest", grants).is(200)
	require.True(t, inGuest())
}
