package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAMoveMayNotChangeAVariableThatIsUsed(t *testing.T) {
	r := newRig(t)
	for i, c := range []struct {
		text    string
		refused bool
	}{
		{"out/${dir}", true},
		{"${filename:append(${'dir'})}", true},
		{"${allAttributes('a', 'dir'):join('-')}", true},
		{"${${which}}", true},
		{"${which:evaluateELString()}", true},
		{"#{indirect}", true},
		{"dir/${same}/${filename}", false},
		{"$${dir}", false},
	} {
		ids := r.apply(fmt.Sprint("Outer", i), fmt.Sprintf(`
variables: {same: one}
parameters: {indirect: "${dir}"}
groups:
  - name: Inner
    variables: {dir: inbox, same: one}
    processors: [{name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: %q}, terminate: success}]`, c.text))
		id := r.idsIn(ids["Inner"])["Make"]
		for _, state := range []string{"RUNNING", "STOPPED"} {
			r.schedule(ids[""], state)
			if moved := r.move("processors", id, ids[""]); c.refused {
				moved.is(409, `variable "dir"`, "Make")
			} else {
				moved.is(200)
				r.move("processors", id, ids["Inner"]).is(200)
			}
		}
	}
}

func TestMovingAGroupOrUndoingAMoveMayNotChangeAVariable(t *testing.T) {
	r := newRig(t)
	ids := r.apply("Outer", `
groups:
  - {name: Defining, variables: {dir: inbox}}
  - {name: Plain}
  - name: Using
    processors: [{name: Put, type: PutFile, properties: {Directory: "${dir}/out"}}]`)
	r.move("processGroups", ids["Using"], ids["Defining"]).is(409, `variable "dir"`, "Put")

	define := func(name string) {
		path := "/process-groups/" + ids["Plain"]
		variables := object{"variables": []object{{"variable": object{"name": name, "value": "x"}}}}
		r.do("PUT", path+"/variable-registry", object{"processGroupRevision": r.revision(path), "variableRegistry": variables}).is(200)
	}
	define("unused")
	moved := r.with(undoHeader, "keep").move("processGroups", ids["Using"], ids["Plain"]).is(200)
	define("dir")
	r.undo(moved).is(409, `variable "dir"`)
}

func TestAMoveMayLoseAStoppedProcessorsParameterButNotChangeIt(t *testing.T) {
	r := newRig(t)
	groupWith := func(name, word string) string {
		context := object{"name": name, "parameters": []object{{"parameter": object{"name": "word", "value": word}}}}
		id := r.do("POST", "/parameter-contexts", object{"revision": object{"version": 0}, "component": context}).is(201).str("id")
		return r.create("root", "process-groups", object{"name": name, "parameterContext": object{"id": id}})
	}
	home, alike, other := groupWith("Home", "hello"), groupWith("Alike", "hello"), groupWith("Other", "bye")
	bare := r.create("root", "process-groups", object{"name": "Bare"})
	id := r.create(home, "processors", object{"name": "Make", "type": "GenerateFlowFile", "config": object{
		"schedulingPeriod": "1 hour", "properties": object{"Custom Text": "#{word}"}, "autoTerminatedRelationships": []string{"success"},
	}})
	r.move("processors", id, other).is(409, `parameter "word"`, "Make")
	r.move("processors", id, bare).is(200)
	require.Contains(t, r.get("/processors/"+id).str("component/validationErrors"), `"word" is not defined`)
	r.move("processors", id, alike).is(200)
	r.schedule(alike, "RUNNING")
	r.move("processors", id, bare).is(409, `"word" is not defined`, "Make")
	r.move("processors", id, other).is(409, `parameter "word"`)
	r.move("processors", id, home).is(200)
}

func TestDeletingSeveralFullQueuesIsRefusedInOneSentence(t *testing.T) {
	r := newRig(t)
	ids := r.apply("Outer", `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: abc}}
  - {name: End, type: LogAttribute, terminate: success}
connections: [{from: Make, to: End}, {from: Make, to: End, name: again}]`)
	r.runOnce(ids["Make"])
	r.await("/process-groups/"+ids[""], "status/aggregateSnapshot/flowFilesQueued", "2")
	r.remove("/process-groups/"+ids[""]).is(409,
		"Nothing was changed, since FlowFiles would be lost: 2 (6 B) wait in 2 queues (Make → End, Make → End). Let them drain, or empty them.")
}
