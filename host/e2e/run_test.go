package e2e

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const copyFlow = `
parameters: {to: out}
processors:
  - {type: GetFile, properties: {Input Directory: in}}
  - {type: PutFile, properties: {Directory: "#{to}"}, terminate: [success, failure]}
connections:
  - {from: GetFile, to: PutFile}
`

func TestOnceTakesAWholeListing(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	want := map[string]string{}
	for _, name := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		want[name] = "content of " + name
		s.write("in/"+name, want[name])
	}
	got := s.summary("run", "copy.yaml", "--once", "--param", "to=elsewhere")
	require.Equal(t, want, s.files("elsewhere"))
	require.Empty(t, s.files("in"))
	require.Zero(t, got.Queued)
	require.Equal(t, "org.apache.nifi.processors.standard.PutFile", got.Processors[1].Type)
	require.Equal(t, []int64{26, 26}, []int64{got.Processors[0].Out, got.Processors[1].In})
}

func TestWhatWaitsResumesAndIsNeverOrphaned(t *testing.T) {
	s := newShell(t)
	s.write("in/a", "data")
	s.write("copy.yaml", strings.Replace(copyFlow, "type: PutFile,", "type: PutFile, state: disabled,", 1))
	require.Contains(t, s.ok("run", "copy.yaml", "--once"), "GetFile → PutFile (success)  1 FlowFile  4 B")

	s.write("copy.yaml", strings.NewReplacer("type: PutFile,", "type: PutFile, name: Write,", "to: PutFile", "to: Write").Replace(copyFlow))
	require.Contains(t, s.fails(1, "run", "copy.yaml", "--once"), "1 (4 B) wait in GetFile → PutFile (success)")

	s.ok("store", "backup", "runnel-data/copy.yaml", "saved.tar")
	require.Contains(t, s.ok("store", "restore", "saved.tar", "--data", "restored"), "1 FlowFile (4 B) queued")
	s.write("copy.yaml", copyFlow)
	s.ok("run", "copy.yaml", "--once", "--data", "restored")
	require.Equal(t, map[string]string{"a": "data"}, s.files("out"))
}

func TestDroppedFailuresMakeTheRunFail(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	s.write("in/a", "new")
	s.write("out/a", "old")
	require.Contains(t, s.fails(1, "run", "copy.yaml", "--once"), "PutFile dropped 1 FlowFile")
}

func TestASourceThatFailsMakesTheRunFail(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	require.Contains(t, s.fails(1, "run", "copy.yaml", "--once"), "no such file or directory")
}

func TestGetFileLeavesTheDataDirectoryAlone(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	outside := t.TempDir()
	s.ok("run", "copy.yaml", "--once", "--set", "GetFile.Input Directory=.", "--set", "PutFile.Directory="+outside)
	entries, err := os.ReadDir(outside)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	s.ok("store", "verify", "runnel-data/copy.yaml")
}

func TestAnInterruptDrainsAndASecondProcessIsRefused(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	s.write("in/a", "data")
	first := s.start("run", "copy.yaml")
	require.Eventually(t, func() bool {
		_, err := os.Stat(s.path("in/a"))
		return err != nil
	}, time.Minute, 5*time.Millisecond)
	require.Contains(t, s.fails(1, "run", "copy.yaml", "--once"), "in use by another Runnel process")

	require.NoError(t, first.Process.Signal(os.Interrupt))
	stdout, _ := first.exits(0)
	require.Contains(t, stdout, "Nothing is queued.")
	require.Equal(t, map[string]string{"a": "data"}, s.files("out"))
}

func TestVariablesComeFromTheFileAndTheGrantedEnvironment(t *testing.T) {
	s := newShell(t)
	s.env = []string{"GRANTED=yes", "SECRET=leaked"}
	s.write("custom.properties", "\ufefffirst=1\r\n# comment\r\ncity : Łódź\r\n")
	s.write("flow.yaml", `
processors:
  - {type: GenerateFlowFile, properties: {Custom Text: "${first} ${city} ${GRANTED} ${SECRET}."}}
  - {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
connections: [{from: GenerateFlowFile, to: PutFile}]
`)
	s.ok("run", "flow.yaml", "--once", "--variables", "custom.properties", "--grant", "env:GRANTED")
	require.Equal(t, []string{"1 Łódź yes ."}, slices.Collect(maps.Values(s.files("out"))))
}

func TestRunRefusesWhatItCannotDo(t *testing.T) {
	s := newShell(t)
	s.write("listen.yaml", "processors: [{type: ListenHTTP, properties: {Listening Port: 0}, terminate: success}]")
	s.write("invalid.yaml", "processors: [{type: GetFile}]")
	require.Contains(t, s.fails(1, "run", "listen.yaml", "--once", "--bind", "127.0.0.1"), "ListenHTTP is a listener")
	require.Contains(t, s.fails(1, "run", "invalid.yaml"), `GetFile: property "Input Directory": is required`)
	require.NoDirExists(t, s.path("runnel-data"))
	for _, args := range [][]string{
		{"run"}, {"run", "invalid.yaml", "--once", "--for", "1s"}, {"run", "invalid.yaml", "--for", "soon"},
		{"run", "invalid.yaml", "--param", "novalue"}, {"run", "invalid.yaml", "--set", "Nobody.Property=x"},
		{"convert", "invalid.yaml"}, {"store"}, {"nonsense"},
	} {
		require.Contains(t, s.fails(2, args...), "--help")
	}
}

func TestAMistypedParameterIsRefused(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", copyFlow)
	s.write("other.yaml", "processors: [{type: Missing, properties: {Text: '#{undeclared}'}}]")
	for _, command := range []string{"run", "check"} {
		require.Contains(t, s.fails(2, command, "copy.yaml", "--param", "too=x"), `the parameter "too"; did you mean "to"?`)
	}
	require.Empty(t, s.fails(1, "check", "copy.yaml", "other.yaml", "--param", "to=x", "--param", "undeclared=x"))
}

func TestEachFlowFileHasItsOwnDataDirectory(t *testing.T) {
	s := newShell(t)
	for _, name := range []string{"a.yaml", "a.yml", "a", "sub/a.yaml"} {
		s.write(name, heldFlow)
		require.EqualValues(t, 1, s.summary("run", name, "--once").Queued, name)
	}
}
