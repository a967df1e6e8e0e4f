package api

import (
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store/disk/simdisk"
)

func (c client) tryApply(name, yaml string) reply {
	c.t.Helper()
	return c.do("POST", "/runnel-api/flow/apply?group="+name, yaml)
}

func TestAVersionKeepsWhatBelongsToThisServer(t *testing.T) {
	r := newRig(t)
	outer := r.apply("outer", `
contexts: [{name: dev, parameters: {a: dev}}, {name: prod, parameters: {a: prod}}]
services: [{name: Dev, type: CSVReader}, {name: Prod, type: CSVReader}]`)
	ids := r.apply("outer/g", `
groups:
  - name: child
    context: dev
    variables: {dir: dev}
    processors: [{name: Convert, type: ConvertRecord, properties: {Record Reader: Dev}}]`)
	contexts := r.get("/flow/parameter-contexts").all("parameterContexts", "id")
	child, convert := "/process-groups/"+ids["child"], r.idsIn(ids["child"])["Convert"]
	first := r.commit(ids[""], object{"flowName": "g"}).is(200).str("versionControlInformation/version")
	r.update("/parameter-contexts/"+contexts[0], object{"parameters": []object{{"parameter": object{"name": "added", "value": "new"}}}}).is(200)
	r.create(ids[""], "labels", object{})
	second := r.commit(ids[""], nil).is(200).str("versionControlInformation/version")

	r.update(child, object{"parameterContext": object{"id": contexts[1]}}).is(200)
	r.configure(convert, object{"Record Reader": outer["Prod"]}).is(200)
	r.do("PUT", child+"/variable-registry", object{"processGroupRevision": r.revision(child), "variableRegistry": object{
		"variables": []object{{"variable": object{"name": "dir", "value": "prod"}}},
	}}).is(200)
	for _, step := range [][2]string{{"update", first}, {"update", second}, {"revert", ""}} {
		r.reset(step[0], ids[""], step[1]).is(200)
		require.Equal(t, contexts[1], r.get(child).str("parameterContext/id"))
		require.Equal(t, outer["Prod"], r.get("/processors/"+convert).str("component/config/properties/Record Reader"))
		r.get(child+"/variable-registry").is(200, `"value":"prod"`)
	}
	require.Equal(t, []string{"prod", "new"}, r.get("/parameter-contexts/"+contexts[1]).all("component/parameters", "parameter/value"))

	r.do("PUT", "/snippets/"+r.snippet(ids["child"], "/processors/"+convert), object{"snippet": object{"parentGroupId": "root"}}).is(409, "could no longer use")
}

func TestAVersionedGroupInsideAnotherFollowsIt(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", "groups: [{name: child}]")
	var outer, inner []reply
	for range 2 {
		r.create(ids["child"], "labels", object{})
		inner = append(inner, r.commit(ids["child"], object{"flowName": "child"}).is(200).at("versionControlInformation"))
		outer = append(outer, r.commit(ids[""], object{"flowName": "parent"}).is(200, "UP_TO_DATE").at("versionControlInformation"))
	}
	r.reset("update", ids[""], outer[0].str("version")).is(200, `"state":"STALE"`)
	r.get("/process-groups/"+ids["child"]).is(200, inner[0].str("version"), `"state":"STALE"`)
	imported := r.idsIn(r.create("root", "process-groups", object{"versionControlInformation": outer[1].value}))
	r.get("/process-groups/"+imported["child"]).is(200, inner[1].str("version"), `"state":"UP_TO_DATE"`)
}

func TestApplyRefusesSlipsAndTellsWhatItSetsOff(t *testing.T) {
	r := newRig(t)
	const nested = `
inputs: [{name: in}]
outputs: [{name: out}]
connections: [{from: in, to: out}]`
	inner := r.idsIn(r.apply("ports/inner", nested)[""])
	parent := r.get("/process-groups/" + inner[""]).str("component/parentGroupId")
	r.create(parent, "connections", object{"source": object{"id": inner["out"]}, "destination": object{"id": r.create(parent, "funnels", object{})}})
	r.tryApply("ports/inner", strings.ReplaceAll(nested, "out}", "done}")).is(409, "ports/inner/out → ports/funnel", "outside the group")

	ids := r.apply("g", line)
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Change>End"], 3)
	r.tryApply("g", strings.Replace(line, "ReplaceText", "ReplaceTex", 1)).is(409, "ReplaceText")
	enabled := strings.Replace(line, ", state: disabled", "", 1)
	require.Equal(t, []any{"g/End starts"}, r.tryApply("g", enabled).is(200).at("consequences").value)
	r.awaitQueued(ids["Change>End"], 0)
	r.setState("/processors/"+ids["End"], "STOPPED").is(200)
	renamed := r.tryApply("g", strings.NewReplacer("End", "Paused", "bye", "ciao").Replace(enabled)).is(200)
	require.Equal(t, []any{"g/Change restarts"}, renamed.at("consequences").value)

	r.apply("secretive", telling)
	r.do("POST", "/runnel-api/flow/plan?group=secretive", line).is(200, "secretive/Own loses its secrets")

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	listener := fmt.Sprintf("processors: [{type: ListenHTTP, terminate: success, properties: {Listening Port: %d}}]", taken.Addr().(*net.TCPAddr).Port)
	require.Contains(t, r.tryApply("listener&start=true", listener).is(200).str("failing/0/problems/0"), "address already in use")
}

func TestApplyGivesParametersTheFilesMeaning(t *testing.T) {
	r := newRig(t)
	parameters := func(yaml string) []string {
		group := r.get("/process-groups/" + r.apply("g", yaml)[""])
		return r.get("/parameter-contexts/"+group.str("parameterContext/id")+"?includeInheritedParameters=true").all("component/parameters", "parameter/value")
	}
	const contexts = "context: own\ncontexts: [{name: base, parameters: {a: base}}, {name: own, inherits: [base], parameters: {%s}}]\n"
	require.Equal(t, []string{"own", "b", "leaky"}, parameters(fmt.Sprintf(contexts, "a: own, b: b, c: leaky")))
	require.Equal(t, []string{"base", "<nil>", "********"}, parameters(fmt.Sprintf(contexts, "b: null, c: {sensitive: true}")))
	require.Equal(t, []string{"base", "<nil>", "********", "********"}, parameters(fmt.Sprintf(contexts, "key: undeclared")+telling))

	own := "/parameter-contexts/" + r.get("/runnel-api/flow/group?group=g").str("parameterContext/id")
	r.update(own, object{"parameters": []object{{"parameter": object{"name": "a", "value": "x", "sensitive": true}}}}).is(409, "differs in being sensitive")
}

func TestAFlowResumesWhenItsDiskWorksAgain(t *testing.T) {
	sim := simdisk.New(1 << 30)
	var broken atomic.Bool
	sim.SetHook(func(simdisk.Op, string) error {
		if broken.Load() {
			return syscall.EIO
		}
		return nil
	})
	r := newRig(t, func(r *rig) { r.disk = sim })
	ids := r.apply("g", line)
	r.runOnce(ids["Make"])
	r.events(nil) // which syncs

	broken.Store(true)
	r.setState("/processors/"+ids["Change"], "RUNNING").is(200)
	r.awaitStatus(healthPath, 503)
	r.do("GET", "/flow/status", nil).is(503)
	r.get("/runnel-api/me")
	broken.Store(false)
	r.awaitStatus(healthPath, 200)
	r.awaitQueued(ids["Change>End"], 3)
	r.awaitQueued(ids["Make>Change"], 0)
}
