package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/auth"
)

func (c client) undo(edit reply) reply {
	c.t.Helper()
	return c.do("POST", "/runnel-api/edits/"+edit.header.Get(undoHeader)+"/undo", nil)
}

func (c client) place(group, id string, x int) reply {
	c.t.Helper()
	return c.do("PUT", "/runnel-api/groups/"+group+"/layout", object{"places": object{id: object{"position": object{"x": x, "y": 1}}}})
}

func (c client) move(kind, id, to string) reply {
	c.t.Helper()
	path := "/" + map[string]string{"processors": "processors", "processGroups": "process-groups"}[kind] + "/" + id
	selection := object{"parentGroupId": c.get(path).str("component/parentGroupId"), kind: object{id: c.revision(path)}}
	snippet := c.do("POST", "/snippets", object{"snippet": selection}).is(201).str("snippet/id")
	return c.do("PUT", "/snippets/"+snippet, object{"snippet": object{"parentGroupId": to}})
}

func TestUndoingAnyEditsRetracesThemAndRedoingRepeatsThem(t *testing.T) {
	r := newRig(t)
	c, runs := r.with(undoHeader, "keep"), 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		ids := r.apply(fmt.Sprint("Line", runs), line)
		export := func() string { return r.get("/runnel-api/flow/export?group=" + ids[""]).text }
		var edits []reply
		states := []string{export()}
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			id, n := ids[rapid.SampledFrom([]string{"Make", "Change", "End"}).Draw(t, "processor")], rapid.IntRange(1, 3).Draw(t, "n")
			if r.do("GET", "/processors/"+id, nil).status != 200 {
				continue
			}
			edit := rapid.SampledFrom([]func() reply{
				func() reply { return c.remove("/processors/" + id) },
				func() reply { return c.place(ids[""], id, n) },
				func() reply { return c.update("/processors/"+id, object{"name": fmt.Sprint(n)}) },
			}).Draw(t, "edit")()
			if edit.header.Get(undoHeader) != "" {
				edits, states = append(edits, edit), append(states, export())
			}
			require.Equal(t, states[len(states)-1], export())
		}
		for i := len(edits) - 1; i >= 0; i-- {
			edits[i] = c.undo(edits[i]).is(204)
			require.Equal(t, states[i], export())
		}
		for i, undone := range edits {
			c.undo(undone).is(204)
			require.Equal(t, states[i+1], export())
		}
		r.remove("/process-groups/" + ids[""]).is(200)
	})
}

func TestUndoKeepsSecretsAndRunState(t *testing.T) {
	r := newRig(t)
	c := r.with(undoHeader, "keep")
	ids := r.apply("Secret", `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour}
  - {name: Teller, type: Teller, properties: {Password: open sesame}, terminate: success}
connections: [{from: Make, to: Teller}]`)
	c.undo(c.remove("/process-groups/" + ids[""]).is(200)).is(204)

	teller := "/processors/" + ids["Teller"]
	configured, placed := c.configure(ids["Make"], object{"Batch Size": "2"}).is(200), c.place(ids[""], ids["Teller"], 7).is(200)
	require.Empty(t, c.setState(teller, "RUNNING").is(200).header.Get(undoHeader))
	r.schedule(ids[""], "RUNNING")
	r.await(teller+"/state", "componentState/localState/state/0/value", "11")
	c.undo(placed).is(204)
	require.Equal(t, "RUNNING", r.get(teller).str("component/state"))
	c.undo(configured).is(409, "Stop it")
}

func TestUndoLosesNothingThatCameAfter(t *testing.T) {
	r := newRig(t)
	c := r.with(undoHeader, "keep")
	add := func(group, kind string, component object) reply {
		return c.do("POST", "/process-groups/"+group+"/"+kind, object{"revision": object{"version": 0}, "component": component}).is(201)
	}
	outer, inner := add("root", "process-groups", object{"name": "Outer"}), add("root", "process-groups", object{"name": "Inner"})
	in := c.move("processGroups", inner.str("id"), outer.str("id")).is(200)
	c.undo(outer).is(409, "Inner", "edited since")
	out := c.undo(in).is(204)
	r.move("processGroups", outer.str("id"), inner.str("id")).is(200)
	c.undo(out).is(409, "into itself")

	source, sink := add("root", "processors", object{"type": "GenerateFlowFile"}), add("root", "funnels", object{})
	joined := add("root", "connections", object{"source": object{"id": source.str("id")}, "destination": object{"id": sink.str("id")}, "selectedRelationships": []string{"success"}})
	c.undo(source).is(409, "connection", "edited since")
	parted := c.undo(joined).is(204)
	gone := c.undo(sink).is(204)
	c.undo(parted).is(400)
	c.undo(gone).is(204)
	joined = c.undo(parted).is(204)
	r.runOnce(source.str("id"))
	c.undo(joined).is(409, "Let it drain")

	removed := c.remove("/funnels/" + r.create(outer.str("id"), "funnels", object{})).is(200)
	r.remove("/process-groups/" + outer.str("id")).is(200)
	c.undo(removed).is(409, "has been removed")
	r.addUser("main", "other", auth.Editor).undo(source).is(404)
	require.Empty(t, r.place("root", sink.str("id"), 3).is(200).header.Get(undoHeader))
	r.place(inner.str("id"), sink.str("id"), 3).is(404)
}
