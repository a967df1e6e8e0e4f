package workspace

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/sdk/units"
)

const mostQueuesNamed = 3

// refuseOrphans gives a flow file's author the queues' paths, and one at the canvas only their ends' names.
func (d *Draft) refuseOrphans(err error) error {
	orphans, ok := errors.AsType[*engine.OrphansError](err)
	if !ok {
		return err
	} else if d.guardState {
		return refusal.Conflict.Errorf("Nothing was changed: %w. Let it drain, or empty it. To rename one of its ends, keep that one's id, as `meta: {id: …}`.", err)
	}
	var count, bytes int64
	var names []string
	for _, b := range orphans.Queues {
		name := b.Label
		if c := d.Before.Queue(engine.IDOf(b.ID)); c != nil {
			name = c.From.Name + " → " + c.To.Name
		}
		count, bytes, names = count+b.Count, bytes+b.Bytes, append(names, name)
	}
	const lost = "Nothing was changed, since FlowFiles would be lost: %d (%s) wait in "
	if len(names) == 1 {
		return refusal.Conflict.Errorf(lost+"the queue %s. Let it drain, or empty it.", count, units.FormatSize(bytes), names[0])
	}
	if more := len(names) - mostQueuesNamed; more > 0 {
		names = append(names[:mostQueuesNamed], fmt.Sprintf("and %d more", more))
	}
	return refusal.Conflict.Errorf(lost+"%d queues (%s). Let them drain, or empty them.", count, units.FormatSize(bytes), len(orphans.Queues), strings.Join(names, ", "))
}
