package api

import (
	"net"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAStaleRevisionNeverOverwrites(t *testing.T) {
	r := newRig(t)
	path := "/labels/" + r.create("root", "labels", object{"label": "first"})
	statuses := make([]int, 8)
	var writers sync.WaitGroup
	for i := range statuses {
		writers.Go(func() {
			statuses[i] = r.do("PUT", path, object{"revision": object{"version": 1, "clientId": "same"}, "component": object{"label": strconv.Itoa(i)}}).status
		})
	}
	writers.Wait()
	winner, err := strconv.Atoi(r.get(path).str("component/label"))
	require.NoError(t, err)
	for i, status := range statuses {
		require.Equal(t, map[bool]int{true: 200, false: 400}[i == winner], status)
	}
	r.do("DELETE", path+"?version=1", nil).is(400, "not the most up-to-date revision")
	r.do("DELETE", path+"?version=2", nil).is(200)
	r.do("GET", path, nil).is(404)
}

func TestAnEntityCanComeBackWhole(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line)
	r.schedule(ids[""], "RUNNING")
	for _, path := range []string{"/processors/" + ids["Change"], "/connections/" + ids["Make>Change"], "/process-groups/" + ids[""]} {
		before := r.get("/runnel-api/flow/export?group=g").text
		r.do("PUT", path, r.get(path).text).is(200)
		require.Equal(t, before, r.get("/runnel-api/flow/export?group=g").text)
	}
}

func TestNoEditStrandsDataOrDisturbsWhatRuns(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line)
	group, change, queue := "/process-groups/"+ids[""], "/processors/"+ids["Change"], "/connections/"+ids["Change>End"]
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Change>End"], 3)

	r.configure(ids["Change"], object{"Search Value": "x"}).is(409, "is running")
	r.update(change, object{"position": object{"x": 5, "y": 6}}).is(200)
	r.remove(queue).is(409, "is running")
	r.remove(group).is(409)
	r.setState("/processors/"+ids["End"], "RUNNING").is(409, "disabled")
	r.schedule(ids[""], "STOPPED")
	r.remove(change).is(409, "joins it")
	r.remove(queue).is(409, "3 (9 B) wait in")
	r.remove(group).is(409, "wait in")
	r.update(queue, object{"backPressureDataSizeThreshold": "lots"}).is(400, "lots")
	r.update(change, object{"config": object{"schedulingPeriod": "soon"}}).is(400, "soon")

	r.restart()
	r.awaitQueued(ids["Change>End"], 3)
	require.Equal(t, "5", r.get(change).str("position/x"))
	dropped := r.do("POST", group+"/empty-all-connections-requests", nil).is(202)
	require.Equal(t, "3 / 9 bytes", r.get(strings.TrimPrefix(dropped.str("dropRequest/uri"), r.url)).str("dropRequest/dropped"))
	r.remove(group).is(200)
	r.do("GET", change, nil).is(404)
}

func TestAStartThatFailsIsReportedAndTriedAgain(t *testing.T) {
	r := newRig(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	id := r.create("root", "processors", object{"type": "ListenHTTP"})
	path := "/processors/" + id
	r.setState(path, "RUNNING").is(409, "Listening Port")
	r.update(path, object{"config": object{"autoTerminatedRelationships": []string{"success"}, "properties": object{"Listening Port": taken.Addr().(*net.TCPAddr).Port}}}).is(200)
	started := r.setState(path, "RUNNING").is(200, "address already in use")
	require.Equal(t, "STARTING", started.str("physicalState"))
	require.NoError(t, taken.Close())
	r.await(path, "physicalState", "RUNNING")

	r.restart()
	require.Equal(t, "RUNNING", r.get(path).is(200, "address already in use").str("physicalState"))
	r.do("POST", path+"/bulletins/clear-requests", object{"fromTimestamp": "2200-01-01T00:00:00Z"}).is(200)
	require.Empty(t, r.get("/flow/bulletin-board").all("bulletinBoard/bulletins", "id"))
}

func TestAStuckProcessorCanBeTerminated(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", strings.NewReplacer("type: ReplaceText, properties: {Search Value: hello, Replacement Value: bye}, terminate: failure", "type: Stuck").Replace(line))
	path := "/processors/" + ids["Change"]
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Make>Change"], 3)
	r.await(path, "status/aggregateSnapshot/activeThreadCount", "1")
	r.do("DELETE", path+"/threads", nil).is(409)
	require.Equal(t, "STOPPING", r.setState(path, "STOPPED").is(200).str("physicalState"))
	r.update(path, object{"config": object{"yieldDuration": "2 sec"}}).is(409, "terminate it")
	r.do("DELETE", path+"/threads", nil).is(200)
	r.update(path, object{"config": object{"yieldDuration": "2 sec"}}).is(200)
	require.Len(t, r.do("POST", "/flowfile-queues/"+ids["Make>Change"]+"/listing-requests", nil).all("listingRequest/flowFileSummaries", "uuid"), 3)
}

func (c client) snippet(group string, paths ...string) string {
	snippet := object{"parentGroupId": group}
	for _, path := range paths {
		kind, id, _ := strings.Cut(path[1:], "/")
		kind = strings.Replace(kind, "-g", "G", 1)
		if snippet[kind] == nil {
			snippet[kind] = object{}
		}
		snippet[kind].(object)[id] = c.revision(path)
	}
	return c.do("POST", "/snippets", object{"snippet": snippet}).is(201).str("snippet/id")
}

func TestSelectionsMoveCopyAndBecomeTemplates(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line)
	r.runOnce(ids["Make"])
	inner := r.create(ids[""], "process-groups", object{"name": "inner"})
	move := func(paths ...string) reply {
		return r.do("PUT", "/snippets/"+r.snippet(ids[""], paths...), object{"snippet": object{"parentGroupId": inner}})
	}
	all := []string{"/processors/" + ids["Make"], "/processors/" + ids["Change"], "/processors/" + ids["End"], "/connections/" + ids["Make>Change"], "/connections/" + ids["Change>End"]}
	move(all[0]).is(400, "input port")
	move("/process-groups/"+inner).is(409, "into itself")
	move(all...).is(200)
	require.Equal(t, ids["Make>Change"], r.idsIn(inner)["Make>Change"])
	r.awaitQueued(ids["Make>Change"], 3)

	copied := r.do("POST", "/process-groups/root/snippet-instance", object{"snippetId": r.snippet(ids[""], "/process-groups/"+inner), "originX": 70}).is(201)
	require.Equal(t, "70", copied.str("flow/processGroups/0/position/x"))
	r.awaitQueued(r.idsIn(copied.str("flow/processGroups/0/id"))["Make>Change"], 0)

	template := r.do("POST", "/process-groups/root/templates", object{"name": "line", "snippetId": r.snippet(inner, all...)}).is(201).str("template/id")
	xml := r.get("/templates/" + template + "/download").text
	r.upload("/process-groups/root/templates/upload", map[string]string{"template": xml}).is(409, "already exists")
	r.do("DELETE", "/templates/"+template, nil).is(200)
	r.upload("/process-groups/root/templates/upload", map[string]string{"template": xml}).is(201, "<templateEntity><template><id>")
	r.do("POST", "/process-groups/"+ids[""]+"/template-instance", object{"templateId": r.get("/flow/templates").str("templates/0/id")}).is(201)
	fresh := r.idsIn(ids[""])
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(fresh["Change>End"], 3)
	require.Len(t, r.get("/flow/search-results?q=BYE").all("searchResultsDTO/processorResults", "id"), 3)
}

const converting = `
parameters: {separator: ";"}
services:
  - {name: Reader, type: CSVReader, properties: {Value Separator: "#{separator}"}}
  - {name: Writer, type: JsonRecordSetWriter}
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "a;${second}\n1;2"}}
  - {name: Convert, type: ConvertRecord, properties: {Record Reader: Reader, Record Writer: Writer}, terminate: failure}
  - {name: End, type: LogAttribute, terminate: success, state: disabled}
connections:
  - {from: Make, to: Convert}
  - {from: Convert, to: End}
`

func (c client) firstContent(connection string) reply {
	c.t.Helper()
	first := c.do("POST", "/flowfile-queues/"+connection+"/listing-requests", nil).is(202).str("listingRequest/flowFileSummaries/0/uuid")
	return c.get("/flowfile-queues/" + connection + "/flowfiles/" + first + "/content")
}

func TestServicesParametersAndVariables(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", converting)
	group, reader := "/process-groups/"+ids[""], "/controller-services/"+ids["Reader"]
	r.do("PUT", group+"/variable-registry", object{"processGroupRevision": r.revision(group), "variableRegistry": object{
		"variables": []object{{"variable": object{"name": "second", "value": "b"}}},
	}}).is(200)
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Convert>End"], 1)
	require.JSONEq(t, `[{"a": 1, "b": 2}]`, r.firstContent(ids["Convert>End"]).text)

	context := "/parameter-contexts/" + r.get(group).str("parameterContext/id")
	require.Equal(t, ids["Reader"], r.get(context).str("component/parameters/0/parameter/referencingComponents/0/id"))
	setting := func(parameter object) object { return object{"parameters": []object{{"parameter": parameter}}} }
	request := func(parameter object) reply {
		return r.do("POST", context+"/update-requests", object{"revision": r.revision(context), "component": setting(parameter)})
	}
	request(object{"name": "separator"}).is(409, "would no longer be valid")
	r.do("POST", context+"/validation-requests", object{"request": object{"parameterContext": setting(object{"name": "separator"})}}).is(200, `"resultsValid":false`)
	request(object{"name": "separator", "value": ",", "sensitive": true}).is(409, "cannot be changed")
	request(object{"name": "separator", "value": ","}).is(200, `"complete":true`)
	r.update(context, object{"name": "renamed"}).is(200)
	require.Equal(t, "renamed", r.get(group).str("parameterContext/component/name"))
	require.Equal(t, "RUNNING", r.get("/processors/"+ids["Convert"]).str("physicalState"))

	r.setState(reader, "DISABLED").is(409, "Convert")
	r.do("PUT", reader+"/references", object{"state": "STOPPED"}).is(200, "STOPPED")
	r.remove(reader).is(409, "is enabled")
	r.setState(reader, "DISABLED").is(200)
	require.Equal(t, "INVALID", r.get("/processors/"+ids["Convert"]).str("component/validationStatus"))
	r.remove(reader).is(200)
	require.Nil(t, r.get("/processors/"+ids["Convert"]).at("component/config/properties/Record Reader").value)
}

func TestAFlowThatCannotBeHonouredIsKeptAndDoesNotRun(t *testing.T) {
	r := newRig(t)
	const definition = `{"flowContents": {"name": "odd", "processors": [
		{"identifier": "a", "name": "Make", "type": "GenerateFlowFile"},
		{"identifier": "b", "name": "Ghost", "type": "com.example.Ghost", "properties": {"Colour": "red", "Admin Password": "hunter2"}}],
		"remoteProcessGroups": [{"identifier": "r", "targetUris": "http://127.0.0.1:1", "proxyPassword": "hunter2", "inputPorts": [{"identifier": "p", "name": "in"}]}],
		"connections": [{"identifier": "c", "source": {"id": "a"}, "destination": {"id": "p", "groupId": "r"}, "selectedRelationships": ["success"]}]}}`
	ids := r.idsIn(r.upload("/process-groups/root/process-groups/upload", map[string]string{"file": definition}).is(201).str("id"))
	r.setState("/processors/"+ids["Make"], "RUNNING").is(409, "remote port")
	ghost := r.get("/processors/"+ids["Ghost"]).is(200, `"extensionMissing":true`, `"Colour":"red"`)
	download := r.get("/process-groups/"+ids[""]+"/download").is(200, `"identifier": "p"`, `"Colour": "red"`)
	require.NotContains(t, ghost.text+download.text, "hunter2")
	r.remove("/process-groups/" + ids[""]).is(200)
}
