package e2e

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
)

// Each source makes one FlowFile as it starts.
const twoSources = `
name: Two
parameters: {text: first}
processors:
  - {name: Steady, type: GenerateFlowFile, schedule: 1 day, properties: {Custom Text: steady}}
  - {name: Edited, type: GenerateFlowFile, schedule: 1 day, properties: {Custom Text: "#{text}"}}
funnels: [left, right]
connections:
  - {from: Steady, to: left}
  - {from: Edited, to: right}
`

// queuedContents gives what waits in a group, by the name of its source.
func (s *server) queuedContents(group string) map[string][]string {
	s.t.Helper()
	contents := map[string][]string{}
	for _, queue := range s.status("--group", group).Queues {
		path := "/nifi-api/flowfile-queues/" + queue.ID
		source := get[dto.ConnectionStatusEntity](s, "/nifi-api/flow/connections/"+queue.ID+"/status").ConnectionStatus.SourceName
		for _, f := range call[dto.ListingRequestEntity](s, http.MethodPost, path+"/listing-requests", nil).ListingRequest.FlowFileSummaries {
			contents[source] = append(contents[source], string(get[[]byte](s, path+"/flowfiles/"+f.UUID+"/content")))
		}
	}
	return contents
}

func TestPlanChangesNothingAndApplyIsIdempotent(t *testing.T) {
	s := newServer(t)
	s.write("two.yaml", twoSources)
	plan := s.ok("flow", "plan", "two.yaml", "--start")
	require.Contains(t, plan, `+ processor "Steady"`)
	require.Empty(t, s.status().Components)

	plan, starts := strings.CutSuffix(plan, "Two/Edited starts.\nTwo/Steady starts.\n")
	require.True(t, starts)
	require.Equal(t, plan+"Applied to \"Two\".\n", s.ok("flow", "apply", "two.yaml"))
	require.Equal(t, map[string]string{"Steady": "stopped", "Edited": "stopped"}, states(s.status()))
	require.Equal(t, "No changes.\n", s.ok("flow", "apply", "two.yaml"))
	for _, format := range []string{"yaml", "json"} {
		s.write("exported", s.ok("flow", "export", "--group", "Two", "--to", format))
		require.Equal(t, "No changes.\n", s.ok("flow", "plan", "exported"), format)
		s.write("exported", s.ok("flow", "export", "--to", format))
		require.Equal(t, "No changes.\n", s.ok("flow", "plan", "exported", "--group", "/"), format)
	}
	changes := jsonLines[dto.FlowPlan](t, s.ok("flow", "plan", "two.yaml", "--set", "Steady.Custom Text=other", "--json"))[0]
	require.Len(t, changes.Differences, 1)
	require.Equal(t, "Steady", changes.Differences[0].ComponentName)
}

// caller posts to a listener over one connection, which a restart of that closes.
type caller struct{ net.Conn }

func newCaller(t *testing.T, port string) caller {
	conn, err := net.Dial("tcp", "127.0.0.1:"+port)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return caller{conn}
}

func (c caller) posts(path string) bool {
	fmt.Fprintf(c, "POST /%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", path, len(path), path)
	response, err := http.ReadResponse(bufio.NewReader(c), nil)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func TestApplyRestartsOnlyWhatChanged(t *testing.T) {
	s := newServer(t)
	steadyPort, editedPort := freePort(t), freePort(t)
	s.write("two.yaml", `
name: Two
parameters: {path: first}
processors:
  - {name: Steady, type: ListenHTTP, properties: {Listening Port: `+steadyPort+`, Base Path: steady}}
  - {name: Edited, type: ListenHTTP, properties: {Listening Port: `+editedPort+`, Base Path: "#{path}"}}
funnels: [left, right]
connections: [{from: Steady, to: left}, {from: Edited, to: right}]
`)
	s.ok("flow", "apply", "two.yaml", "--start")
	steady, edited, path := newCaller(t, steadyPort), newCaller(t, editedPort), "first"
	for _, change := range [][]string{{"--param", "path=", "second"}, {"--set", "Edited.Base Path=", "third"}} {
		require.True(t, edited.posts(path))
		s.ok("flow", "apply", "two.yaml", change[0], change[1]+change[2])
		require.True(t, steady.posts("steady"))
		path = change[2]
		require.False(t, edited.posts(path))
		edited = newCaller(t, editedPort)
	}
	require.True(t, edited.posts(path))
	require.Equal(t, map[string][]string{"Steady": {"steady", "steady"}, "Edited": {"first", "second", "third"}}, s.queuedContents("Two"))
}

func TestApplyThatWouldStrandDataChangesNothing(t *testing.T) {
	s := newServer(t)
	s.write("two.yaml", twoSources)
	s.ok("flow", "apply", "two.yaml", "--start")
	s.awaitQueued(2)
	flow, status := s.ok("flow", "export"), s.status()
	s.write("two.yaml", strings.NewReplacer("to: left", "to: right", "first", "second").Replace(twoSources))
	for _, verb := range []string{"plan", "apply"} {
		require.Contains(t, s.fails(1, "flow", verb, "two.yaml"), "Two/Steady → Two/left")
	}
	require.Equal(t, flow, s.ok("flow", "export"))
	require.Equal(t, status, s.status())
}

func TestGroupsMadeFromOneFileKeepTheirOwnParameters(t *testing.T) {
	for name, file := range map[string]string{"declared": twoSources, "only used": strings.Replace(twoSources, "parameters: {text: first}", "", 1)} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t)
			s.write("two.yaml", file)
			groups := []string{"Two", "Live/Two", "Test/Two"}
			for _, group := range groups {
				s.ok("flow", "apply", "two.yaml", "--group", group, "--param", "text="+group)
			}
			s.ok("flow", "start")
			s.awaitQueued(6)
			for _, group := range groups {
				require.Equal(t, []string{group}, s.queuedContents(group)["Edited"])
				require.Equal(t, "No changes.\n", s.ok("flow", "plan", "two.yaml", "--group", group, "--param", "text="+group))
			}
		})
	}
}

func TestAFileNeverReplacesAnotherByAccident(t *testing.T) {
	s := newServer(t)
	s.write("a.yaml", heldFlow)
	s.write("b.yaml", heldFlow)
	s.write("c.yaml", "name: root"+heldFlow)
	for file, group := range map[string]string{"a.yaml": "a", "b.yaml": "b", "c.yaml": "root"} {
		require.Equal(t, group, jsonLines[dto.FlowPlan](t, s.ok("flow", "apply", file, "--json"))[0].GroupName)
	}
	require.Len(t, s.status().Components, 3)
}

func TestApplyRefusesSlips(t *testing.T) {
	s := newServer(t)
	s.write("two.yaml", twoSources)
	s.write("bad.yaml", "procesors: []")
	require.Contains(t, s.fails(2, "flow", "apply", "two.yaml", "--param", "txet=x"), `"txet"`)
	require.Contains(t, s.fails(2, "flow", "apply", "two.yaml", "--set", "Nobody.Custom Text=x"), "Nobody")
	require.Contains(t, s.fails(1, "flow", "apply", "bad.yaml"), "bad.yaml:1:")
	require.Contains(t, s.fails(1, "flow", "start", "--group", "Missing"), `no group "Missing"`)
	require.Contains(t, s.fails(2, "flow"), "apply, export, plan")
	require.Empty(t, s.status().Components)
}

func TestStartEnablesServicesAndNamesWhatCannotStart(t *testing.T) {
	s := newServer(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	s.write("mixed.yaml", `
services: [{type: CSVReader}, {type: JsonRecordSetWriter}]
processors:
  - {type: ListenHTTP, properties: {Listening Port: `+port+`}}
  - {type: ConvertRecord, properties: {Record Reader: CSVReader, Record Writer: JsonRecordSetWriter}, terminate: failure}
  - {type: PutFile, terminate: [success, failure]}
  - {type: GetFile, state: disabled}
connections: [{from: ListenHTTP, to: ConvertRecord}, {from: ConvertRecord, to: PutFile}]
`)
	require.Regexp(t, `would be invalid:\n  \S*PutFile: .*Directory.*\n$`, s.ok("flow", "plan", "mixed.yaml"))
	s.ok("flow", "apply", "mixed.yaml")
	call[[]byte](s, http.MethodPut, "/nifi-api/flow/process-groups/root/controller-services", dto.ScheduleComponentsEntity{State: "DISABLED"})

	for _, command := range [][]string{{"flow", "start"}, {"flow", "apply", "mixed.yaml", "--start"}} {
		stderr := s.fails(1, command...)
		require.Regexp(t, `PutFile: .*Directory`, stderr)
		require.Regexp(t, `ListenHTTP: .*address already in use`, stderr)
		require.NotContains(t, stderr, "GetFile")
	}
	require.Equal(t, map[string]string{
		"CSVReader": "enabled", "JsonRecordSetWriter": "enabled", "ConvertRecord": "running", "ListenHTTP": "failing", "PutFile": "invalid", "GetFile": "disabled",
	}, states(s.status()))
	require.Regexp(t, `ConvertRecord +ConvertRecord +running +0 +0\n`, s.ok("flow", "status"))

	require.NoError(t, taken.Close())
	s.ok("flow", "apply", "mixed.yaml", "--start", "--set", "PutFile.Directory=out")
	response, err := http.Post("http://127.0.0.1:"+port+"/contentListener", "text/csv", strings.NewReader("a\nx\n"))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	s.awaitQueued(0)
	s.shutDown()
	require.Len(t, s.files("out"), 1)
	for _, content := range s.files("out") {
		require.JSONEq(t, `[{"a":"x"}]`, content)
	}
}

func TestTheFlowAndItsRunStateSurviveAnyEnd(t *testing.T) {
	for name, end := range map[string]func(*server){"a shutdown": (*server).shutDown, "a kill": (*server).kill} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t)
			s.write("two.yaml", twoSources)
			s.ok("flow", "apply", "two.yaml", "--group", "Running", "--start")
			s.ok("flow", "apply", "two.yaml", "--group", "Stopped", "--start")
			s.awaitQueued(4)
			// A search answers only once all that it could find is synced.
			call[[]byte](s, http.MethodPost, "/nifi-api/provenance", dto.ProvenanceEntity{})
			flow := s.ok("flow", "export")
			s.ok("flow", "stop", "--group", "Stopped")
			end(s)

			s.serve()
			require.Equal(t, flow, s.ok("flow", "export"))
			require.Equal(t, map[string]string{"Steady": "running", "Edited": "running"}, states(s.status("--group", "Running")))
			require.Equal(t, map[string]string{"Steady": "stopped", "Edited": "stopped"}, states(s.status("--group", "Stopped")))
			s.awaitQueued(4, "--group", "Running")
			require.Equal(t, map[string][]string{"Steady": {"steady"}, "Edited": {"first"}}, s.queuedContents("Stopped"))
		})
	}
}

func TestASecretKnownOnlyByItsNameIsNoChange(t *testing.T) {
	s := newServer(t)
	s.write("with.yaml", "name: Mail\nprocessors: [{type: com.example.Mailer, properties: {Password: hunter2}}]")
	s.write("without.yaml", "name: Mail\nprocessors: [{type: com.example.Mailer}]")
	group := jsonLines[dto.FlowPlan](t, s.ok("flow", "apply", "with.yaml", "--json"))[0].GroupID
	s.commit(group, "Mail")
	for range 2 {
		require.Equal(t, "UP_TO_DATE", get[dto.VersionControlInformationEntity](s, "/nifi-api/versions/process-groups/"+group).VersionControlInformation.State)
		for _, file := range []string{"without.yaml", "with.yaml"} {
			require.Empty(t, jsonLines[dto.FlowPlan](t, s.ok("flow", "apply", file, "--json"))[0].Differences, file)
		}
		require.NotContains(t, s.ok("flow", "export"), "hunter2")
		s.shutDown()
		s.serve()
	}
}
