package flowtest

import (
	"io"
	"strings"

	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// Output is a FlowFile that the processor transferred.
type Output struct {
	Relationship string
	Attributes   map[string]string
	Size         int64
	Penalized    bool
	// Events are the provenance events of this step.
	Events []sdk.Event
}

// Outputs visits all that the processor has transferred so far, in that order.
// content is valid during the visit.
func (r *Runner) Outputs(visit func(output Output, content io.ReadSeeker) error) error {
	txn := r.store.NewTxn()
	defer txn.Rollback()
	return r.store.Steps(func(step history.Step) error {
		if step.Fate != record.Transferred || !strings.HasSuffix(r.store.Name(step.Component).ID, subjectID) {
			return nil
		}
		output := Output{
			Relationship: step.Relationship, Attributes: map[string]string{}, Size: step.Content.Size,
			Penalized: step.PenalizedUntil != 0, Events: step.AppendEvents(nil),
		}
		for _, attribute := range r.store.IDs.List(&step.FlowFile) {
			output.Attributes[attribute.Name] = attribute.Value
		}
		return visit(output, txn.Content.NewReader(step.Content))
	})
}
