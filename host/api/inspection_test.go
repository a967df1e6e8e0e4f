package api

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/tenant"
)

func TestATicketDownloadsOnceAsItsOwner(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line)
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Change>End"], 3)
	queue := nifiAPI + "/flowfile-queues/" + ids["Change>End"]
	path := queue + "/flowfiles/" + r.do("POST", queue+"/listing-requests", nil).str("listingRequest/flowFileSummaries/0/uuid") + "/content"
	issue := func(c client, path string) reply { return c.do("POST", "/runnel-api/downloads", object{"path": path}) }
	redeem := func(issued reply) reply {
		return client{t: t, url: r.url}.do("GET", "/runnel-api/downloads/"+issued.is(201).str("ticket"), nil)
	}

	operator := r.addUser(tenant.Main, "olga", auth.Operator)
	issued := issue(operator, path)
	content := redeem(issued).is(200)
	require.Equal(t, "bye", content.text)
	require.Contains(t, content.header.Get("Content-Disposition"), "attachment")
	require.Equal(t, "olga", r.get("/flow/history?sortOrder=desc&count=1").str("history/actions/0/action/userIdentity"))
	redeem(issued).is(404, "used")

	redeem(issue(r.addUser("other", "stranger", auth.Admin), path)).is(404, "Unable to")
	redeem(issue(r.with(tenantHeader, "other"), path)).is(404, "Unable to")
	for _, other := range []string{"/runnel-api/users", path + "/../../../../flow/history", path + "?x", ""} {
		issue(operator, other).is(400, "path")
	}

	for range ticketsPerUser {
		issued = issue(operator, path).is(201)
	}
	issue(operator, path).is(429, "not begun")
	operator.do("DELETE", "/access/logout", nil).is(200)
	redeem(issued).is(401)
}

func TestATraceLinksEventsAlone(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", forking)
	r.schedule(ids[""], "RUNNING")
	r.await("/processors/"+ids["Right"], "status/aggregateSnapshot/flowFilesIn", "1")
	found := r.do("POST", "/runnel-api/provenance/search", terms("EventType", "CREATE")).is(200, `"more":false`)
	require.Equal(t, found.str("oldestMillis"), found.str("events/0/millis"))
	r.do("POST", "/runnel-api/provenance/search", object{"maxResults": 1}).is(200, `"more":true`)

	trace := r.get("/runnel-api/provenance/trace/" + found.str("events/0/flowFileUuid"))
	events := trace.all("events", "id")
	require.Subset(t, trace.all("events", "componentName"), []string{"Make", "Change", "Right"})
	require.ElementsMatch(t, events[1:], trace.all("links", "to"))
	require.Subset(t, events, trace.all("links", "from"))
	require.Empty(t, r.get("/runnel-api/provenance/trace/none").all("events", "id"))
}

const needy = `
name: Needy
variables: {a: b}
processors:
  - {name: Make, type: GenerateFlowFile}
  - {name: Tell, type: Teller}
  - {name: Foreign, type: com.example.Foreign}
connections:
  - {from: Make, to: Tell}
  - {from: Tell, to: Foreign}
services:
  - {name: Held, type: StandardHttpContextMap}
groups:
  - name: Inner
    processors:
      - {name: Fetch, type: GetFile, terminate: success}
`

func TestNeedsAreTheSameBeforeAndAfterAnImport(t *testing.T) {
	r := newRig(t)
	findings := func(report reply) (all []string) {
		for i, kind := range report.all("needs", "kind") {
			all = append(all, kind+" | "+report.all("needs", "component")[i]+" | "+report.all("needs", "message")[i])
		}
		slices.Sort(all)
		return all
	}
	before := r.do("POST", "/runnel-api/process-groups/root/needs", needy).is(200, `"name":"Needy"`, `"needsGroup":true`)
	require.Equal(t, []string{
		"disabled-service | Held | it must be enabled",
		`secret | Tell | property "Password": is required`,
		`setting | Inner / Fetch | property "Input Directory": is required`,
		"type | Foreign | Runnel has no type com.example.Foreign",
	}, findings(before))
	require.Equal(t, "4", before.str("counts/PROCESSOR"))
	require.Len(t, r.idsIn("root"), 1, "nothing was added")

	group := r.upload("/process-groups/root/process-groups/upload", map[string]string{"file": needy}).is(201).str("id")
	after := r.get("/runnel-api/process-groups/" + group + "/needs")
	require.Equal(t, findings(before), findings(after))
	ids := r.idsIn(group)
	require.ElementsMatch(t, []string{ids["Held"], ids["Tell"], ids["Inner"], ids["Foreign"]}, after.all("needs", "topId"))
	r.configure(ids["Tell"], object{"Password": "hunter2"}).is(200)
	require.Equal(t, slices.Delete(findings(before), 1, 2), findings(r.get("/runnel-api/process-groups/"+group+"/needs")))

	r.do("POST", "/runnel-api/process-groups/root/needs", "<a>").is(400, "cannot be read")
}

func TestAFileIsPlacedWithoutAGroupUnlessItNeedsOne(t *testing.T) {
	r := newRig(t)
	const path = "/runnel-api/process-groups/root/components"
	r.do("POST", path, needy).is(409, "group of its own")
	r.do("POST", path+"?x=NaN", line).is(400, "x must be a number")
	placed := r.do("POST", path+"?x=100&y=200", line).is(201)
	require.Contains(t, placed.all("flow/processors", "position/x"), "100")
	require.Contains(t, placed.all("flow/processors", "position/y"), "200")
	require.Contains(t, r.idsIn("root"), "Change>End")
}

func TestATraceThatIsCutShortKeepsTheFlowFilesOwnPast(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: "x\ny"}}
  - {name: Split, type: SplitText, properties: {Line Split Count: 1}, terminate: [failure, original]}
  - {name: Copy, type: DuplicateFlowFile, properties: {Number of Copies: 1500}}
  - {name: End, type: LogAttribute, terminate: success, state: disabled}
connections:
  - {from: Make, to: Split}
  - {from: Split, to: Copy, on: splits}
  - {from: Copy, to: End}
`)
	r.schedule(ids[""], "RUNNING")
	r.awaitQueued(ids["Copy>End"], 3002)
	part := r.events(terms("EventType", "FORK")).str("provenanceEvents/0/flowFileUuid")
	trace := r.get("/runnel-api/provenance/trace/"+part).is(200, "left out")
	events := trace.all("events", "id")
	require.Len(t, events, defaultEvents)
	require.Subset(t, trace.all("events", "eventType"), []string{"CREATE", "FORK", "CLONE"})
	require.ElementsMatch(t, events[1:], trace.all("links", "to"))
}
