package e2e

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type checked struct {
	File, Status string
	Problems     []struct{ Component, Message string }
}

func TestCheckGivesEachFileItsStatus(t *testing.T) {
	s := newShell(t)
	s.write("ready", copyFlow)
	s.write("needs-settings", "processors: [{type: GetFile, terminate: success}]")
	s.write("unsupported", "processors: [{type: org.example.Missing, name: Odd}]")
	s.write("unreadable", "processors:\n  - tpye: GetFile\n")
	stdout, _ := s.start("check", "--json", "ready", "needs-settings", "unsupported", "unreadable").exits(1)
	results := jsonLines[checked](t, stdout)
	require.Len(t, results, 4)
	for _, result := range results {
		require.Equal(t, result.File, result.Status)
	}
	require.Equal(t, "Odd", results[2].Problems[0].Component)
	require.Contains(t, results[3].Problems[0].Message, "unreadable:2:5: unknown key")
	require.Equal(t, "needs-settings: ready\n", s.ok("check", "needs-settings", "--set", "GetFile.Input Directory=in"))
}

func TestAConvertedFlowRunsOnTheSameQueues(t *testing.T) {
	s := newShell(t)
	s.write("in/a", "data")
	s.write("held.yaml", strings.Replace(copyFlow, "type: PutFile,", "type: PutFile, state: disabled,", 1))
	s.ok("run", "held.yaml", "--once", "--data", "data")
	s.write("copy.yaml", copyFlow)
	s.write("copy.json", s.ok("convert", "copy.yaml", "--to", "json"))
	s.write("again.yaml", s.ok("convert", "copy.json", "--to", "yaml"))
	s.ok("run", "again.yaml", "--once", "--data", "data")
	require.Equal(t, map[string]string{"a": "data"}, s.files("out"))
}

type tried struct {
	Relationship           string
	Attributes             map[string]string
	Content, ContentBase64 string
}

func TestTry(t *testing.T) {
	s := newShell(t)
	s.stdin = "order id-42"
	outputs := jsonLines[tried](t, s.ok("try", "ReplaceText", "--json", "-p", `Regular Expression=id-\d+`, "-p", "Replacement Value=${who}", "-a", "who=x"))
	require.Len(t, outputs, 1)
	require.Equal(t, []string{"success", "order x", "x"}, []string{outputs[0].Relationship, outputs[0].Content, outputs[0].Attributes["who"]})

	long := strings.Repeat("żółć \"<😀>\"\n", 50_000)
	s.write("text", long)
	s.write("binary", long+"\xff")
	outputs = jsonLines[tried](t, s.ok("try", "RouteOnAttribute", "--json", "-p", "odd=${filename:equals('text')}", "text", "binary", "text"))
	require.Equal(t, []string{"odd", "unmatched", "odd"}, []string{outputs[0].Relationship, outputs[1].Relationship, outputs[2].Relationship})
	require.True(t, outputs[0].Content == long)
	require.True(t, outputs[1].ContentBase64 == base64.StdEncoding.EncodeToString([]byte(long+"\xff")))

	require.Contains(t, s.ok("try", "GenerateFlowFile", "-p", "Custom Text=hello"), "\nhello\n")
	require.Contains(t, s.fails(1, "try", "ReplaceText", "-p", "Search Value=("), `property "Search Value"`)
	require.Contains(t, s.fails(1, "try", "ReplaceTxt"), `did you mean "ReplaceText"?`)
}

type answer struct {
	Value          *string
	Error, Message string
}

func TestExpr(t *testing.T) {
	s := newShell(t)
	require.Equal(t, "A-b\n", s.ok("expr", "${x:toUpper()}-#{p}", "-a", "x=a", "--param", "p=b"))
	require.Contains(t, s.fails(1, "expr", "ż ${x:nope()}"), "\n  ż ${x:nope()}\n        ^\n")

	s.stdin = "\ufeff" + `{"expression": "${x}", "attributes": {"x": null}}` + "\r\n\n" + `{"expression": "${x:nope()}"}
{"expression": "${x:divide(0)}", "attributes": {"x": "1"}}`
	answers := jsonLines[answer](t, s.ok("expr", "--batch"))
	require.Equal(t, answer{Value: new("")}, answers[0])
	require.Equal(t, []string{"syntax", "eval"}, []string{answers[1].Error, answers[2].Error})
}

func TestProcessors(t *testing.T) {
	s := newShell(t)
	types := jsonLines[[]struct{ Type string }](t, s.ok("processors", "--json"))[0]
	require.Contains(t, types, struct{ Type string }{"org.apache.nifi.processors.attributes.UpdateAttribute"})
	require.Contains(t, s.ok("processors", "PutFile"), "**Conflict Resolution Strategy** (default `fail`")
}

func TestTryLeavesItsSourcesAlone(t *testing.T) {
	s := newShell(t)
	want := map[string]string{}
	for name := range strings.SplitSeq("abcdefghijklmnopqrstuvwxyz", "") {
		want[name] = name
		s.write("in/"+name, name)
	}
	stdout, stderr := s.start("try", "GetFile", "--json", "-p", "Input Directory=in").exits(0)
	require.Len(t, jsonLines[tried](t, stdout), len(want))
	require.Empty(t, stderr)
	require.Equal(t, want, s.files("in"))
}

func TestExprBatchTakesAnyScalarAndNamesWhatItCannot(t *testing.T) {
	s := newShell(t)
	s.stdin = `{"expression": "${n} ${b} #{alias}", "attributes": {"n": 1.50, "b": true}}
{"expression": "${n}", "attributes": {"n": [1]}}
{"expression": 1}`
	stdout, _ := s.start("expr", "--batch", "--param", "alias=#{p}", "--param", "p=x").exits(1)
	answers := jsonLines[answer](t, stdout)
	require.Equal(t, "1.50 true x", *answers[0].Value)
	require.Contains(t, answers[1].Message, `line 2: the attribute "n" must be`)
	require.Contains(t, answers[2].Message, `line 3: it must be an object with the string "expression"`)
}

func TestConvertSaysWhichSecretsItWrites(t *testing.T) {
	s := newShell(t)
	s.write("flow.yaml", "parameters: {key: {value: hunter2, sensitive: true}}")
	for _, format := range []string{"yaml", "json"} {
		stdout, stderr := s.start("convert", "flow.yaml", "--to", format).exits(0)
		require.Contains(t, stdout, "hunter2")
		require.Equal(t, "warning: flow.yaml: Flow: the sensitive parameter \"key\" is written in clear\n", stderr)
	}
}

func TestConvertNamesTheClassesOfTheDialect(t *testing.T) {
	s := newShell(t)
	for dialect, names := range map[string][]string{
		"nifi1": {"processors.standard.JoltTransformJSON", "nifi-standard-nar", "client.DistributedMapCacheClientService"},
		"nifi2": {"processors.jolt.JoltTransformJSON", "nifi-jolt-nar", "client.MapCacheClientService"},
	} {
		s.write("flow.yaml", "dialect: "+dialect+"\nprocessors: [{type: JoltTransformJSON}]\nservices: [{type: MapCacheClientService}]")
		definition := s.ok("convert", "flow.yaml", "--to", "json")
		for _, name := range names {
			require.Contains(t, definition, name)
		}
	}
}
