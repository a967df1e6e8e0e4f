package flowcases

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
)

// judge gives the case's failures: what went wrong unasked, then what was expected in vain.
func (r *rig) judge(e *engine.Engine, c *testCase) (failures []string, err error) {
	fail := func(format string, args ...any) {
		failures = append(failures, fmt.Sprintf("%s:%d: ", r.path, c.at.Line)+fmt.Sprintf(format, args...))
	}
	statuses := e.Status()
	for _, s := range statuses {
		if s.Errors > 0 {
			fail("%s failed: %s", s.Label, s.LastError)
		}
	}
	if len(failures) > 0 { // the flow was cut short, so its counts mean nothing
		return failures, nil
	}
	for _, s := range statuses {
		if s.Dropped > 0 {
			fail("%s dropped %s through failure, such as %s; expect them at that relationship if that is right", s.Label, flowFiles(int(s.Dropped)), s.LastDrop)
		}
		if waiting := r.stuck(e, s.Node); waiting > 0 {
			fail("%s never finished with %s; expect them at \"%s\" if that is right", s.Label, flowFiles(waiting), s.Label)
		}
	}
	if err := r.count(e.Store); err != nil {
		return nil, err
	}
	for _, t := range r.tallies {
		failures = append(failures, t.failures(r.path)...)
	}
	return failures, nil
}

// stuck counts what waits for a running processor at which the case expects nothing.
func (r *rig) stuck(e *engine.Engine, n *plan.Node) (count int) {
	expected := slices.ContainsFunc(r.tallies, func(t *tally) bool { return t.place.ID == n.ID && t.place.relationship == "" })
	if expected || n.Kind != plan.Processor || n.State == flow.Disabled {
		return 0
	}
	for _, input := range n.Inputs {
		count += int(e.QueueStatus(input.ID).Queued.Count)
	}
	return count
}

// count reads from provenance what entered the tallies' connections.
func (r *rig) count(data *store.Store) error {
	watching := map[string][]*tally{}
	for _, t := range r.tallies {
		for _, id := range t.connections {
			watching[id] = append(watching[id], t)
		}
	}
	txn := data.NewTxn()
	defer txn.Rollback()
	return data.Steps(func(step history.Step) error {
		if step.Fate != record.Transferred || step.Queue == 0 {
			return nil
		}
		for _, t := range watching[engine.IDOf(data.Name(step.Queue).ID)] {
			if t.place.relationship != "" && t.place.relationship != step.Relationship {
				continue
			}
			a, err := t.arrival(step, data, txn)
			if err != nil {
				return err
			}
			t.add(a)
		}
		return nil
	})
}

func (t *tally) arrival(step history.Step, data *store.Store, txn *store.Txn) (*arrival, error) {
	attributes, content := t.needs()
	if !attributes {
		return nil, nil
	}
	a := &arrival{attributes: map[string]string{}}
	for _, attribute := range data.IDs.List(&step.FlowFile) {
		a.attributes[attribute.Name] = attribute.Value
	}
	if !content {
		return a, nil
	} else if step.Content.Size > maxCompared {
		return nil, t.at.Errorf("content of over %d MB arrived here, which is too large to check", maxCompared>>20)
	}
	a.content = make([]byte, step.Content.Size)
	_, err := io.ReadFull(txn.Content.NewReader(step.Content), a.content)
	return a, err
}

// trail says which ways the FlowFiles took.
func (r *rig) trail(e *engine.Engine) []string {
	var lines []string
	for _, c := range r.plan.Connections {
		if count := e.QueueStatus(c.ID).In.Count; count > 0 && !slices.Contains(r.feeders, c.From.ID) {
			lines = append(lines, fmt.Sprintf("  %d × %s", count, c.Label))
		}
	}
	if len(lines) == 0 {
		return nil
	} else if more := len(lines) - maxListed; more > 0 {
		lines = append(lines[:maxListed], fmt.Sprintf("  and %d more", more))
	}
	return []string{"FlowFiles went:\n" + strings.Join(lines, "\n")}
}
