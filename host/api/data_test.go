package api

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func (c client) events(request object) reply {
	c.t.Helper()
	return c.do("POST", "/provenance", object{"provenance": object{"request": request}}).is(201).at("provenance/results")
}

func terms(pairs ...string) object {
	all := object{}
	for i := 0; i < len(pairs); i += 2 {
		value, inverse := strings.CutPrefix(pairs[i+1], "!")
		all[pairs[i]] = object{"value": value, "inverse": inverse}
	}
	return object{"searchTerms": all}
}

const forking = `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "<script>hello</script>", mime.type: text/html, filename: "Re\"port.html", colour: Deep Red}}
  - {name: Change, type: ReplaceText, properties: {Search Value: hello, Replacement Value: bye}, terminate: failure}
  - {name: Left, type: LogAttribute, terminate: success, state: disabled}
  - {name: Right, type: UpdateAttribute, terminate: success}
connections:
  - {from: Make, to: Change}
  - {from: Change, to: Left}
  - {from: Change, to: Right}
`

func TestProvenanceIsSearchedTracedAndReplayed(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", forking)
	r.schedule(ids[""], "RUNNING")
	r.await("/processors/"+ids["Right"], "status/aggregateSnapshot/flowFilesIn", "1")
	content := r.firstContent(ids["Change>Left"]).is(200, "<script>bye</script>")
	require.Equal(t, "application/octet-stream", content.header.Get("Content-Type"))
	require.Equal(t, `attachment; filename="Re\"port.html"`, content.header.Get("Content-Disposition"))
	require.Contains(t, content.header.Get("Content-Security-Policy"), "sandbox")
	r.restart()

	types := func(request object) []string { return r.events(request).all("provenanceEvents", "eventType") }
	all := types(nil)
	require.Subset(t, all, []string{"CREATE", "CONTENT_MODIFIED", "CLONE", "DROP"})
	made := r.events(terms("EventType", "create")).at("provenanceEvents/0")
	for _, request := range []object{terms("colour", "deep red"), terms("Filename", "re?port.*"), terms("path", "./"), {"startDate": "01/01/2020 00:00:00 PST"}} {
		require.ElementsMatch(t, all[:len(all)-1], types(request)[:len(all)-1], "%v", request)
	}
	for _, request := range []object{terms("colour", "deep"), terms("colour", "!*red"), terms("FlowFileUUID", "none"), {"endDate": "2020-01-01T00:00:00Z"}, {"minimumFileSize": "1 KB"}} {
		require.Empty(t, types(request), "%v", request)
	}
	require.Contains(t, types(terms("FlowFileUUID", made.str("flowFileUuid"))), "CLONE")

	change := terms("ProcessorID", ids["Change"], "EventType", "CONTENT_MODIFIED", "uuid", made.str("flowFileUuid"))
	event := "/provenance-events/" + r.events(change).str("provenanceEvents/0/eventId")
	require.Equal(t, "<script>hello</script>", r.get(event+"/content/input").text)
	require.Equal(t, "bye", r.with("Range", "bytes=8-10").do("GET", event+"/content/output", nil).is(206).text)

	clone := r.events(terms("EventType", "CLONE")).str("provenanceEvents/0/childUuids/0")
	graph := r.do("POST", "/provenance/lineage", object{"lineage": object{"request": object{"lineageRequestType": "FLOWFILE", "uuid": clone}}}).is(201).at("lineage/results")
	nodes := graph.all("nodes", "id")
	require.Subset(t, nodes, []string{made.str("id"), made.str("flowFileUuid"), clone})
	require.ElementsMatch(t, nodes[1:], graph.all("links", "targetId"), "all but the first event has one way in")

	r.do("POST", "/flowfile-queues/"+ids["Change>Left"]+"/drop-requests", nil).is(202)
	r.do("POST", "/provenance-events/replays", object{"eventId": r.get(event).at("provenanceEvent/eventId").value}).is(201, `"eventType":"REPLAY"`)
	r.awaitQueued(ids["Change>Left"], 1)
	require.Subset(t, r.get("/flow/history").all("history/actions", "action/operation"), []string{"Replay", "Empty Queue", "Download", "Start", "Add", "Log In"})
}

func TestStatusHistoryMetricsAndEvents(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line)
	stream := r.send("GET", "/runnel-api/events?group=g", nil)
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	until := func(text string) {
		for lines.Scan() && !strings.Contains(lines.Text(), text) { //nolint:revive // the condition does the work
		}
		require.Contains(t, lines.Text(), text)
	}
	until("event: status")
	r.schedule(ids[""], "RUNNING")
	until(`"inGroup":true`)
	until(`"queued":"3 (9 bytes)"`)
	r.do("POST", "/controller/bulletin", object{"bulletin": object{"message": "two\nlines"}}).is(200)
	until(`two\nlines`)

	change := r.get("/flow/processors/" + ids["Change"] + "/status").at("processorStatus/aggregateSnapshot")
	require.Equal(t, []string{"3 (15 bytes)", "3 (9 bytes)"}, []string{change.str("input"), change.str("output")})
	r.get("/flow/status").is(200, `"runningCount":2`, `"disabledCount":1`, `"queued":"3 / 9 bytes"`)
	r.get("/flow/metrics/prometheus").is(200, `runnel_component_flowfiles_in_total{id="`+ids["Change"]+`",name="g/Change",tenant="main"} 3`)

	r.do("DELETE", "/access/logout", nil).is(200)
	time.AfterFunc(time.Minute, func() { stream.Body.Close() })
	for lines.Scan() { //nolint:revive // until the server ends it
	}
	require.NoError(t, lines.Err())
	r.restart()
	r.token = r.logIn("admin").token
	require.Equal(t, "3", r.get("/flow/processors/"+ids["Change"]+"/status/history").str("statusHistory/aggregateSnapshots/0/statusMetrics/inputCount"))
}
