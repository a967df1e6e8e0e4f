package engine

import "github.com/runnelhq/runnel/host/plan"

const unlimited = int64(1) << 62

func roomUnder(limit, used int64) int64 {
	if limit <= 0 {
		return unlimited
	}
	return limit - used
}

// room is how much more it takes before back pressure. It is full if either is
// not positive.
func (c *connection) room() (count, bytes int64) {
	count, bytes = c.queue.Size()
	return roomUnder(c.MaxCount, count), roomUnder(c.MaxBytes, bytes)
}

// room is how much the node may send on. A full loop does not stop it, since only
// it can empty that.
func (w *wiring) room() (count, bytes int64, loopFull bool) {
	switch {
	case w.plan.Kind != plan.Processor && len(w.outputs) == 0:
		return 0, 0, false // a dead end, before which FlowFiles wait
	case w.valve != nil && w.valve.movesBatches(w.plan.Kind):
		return unlimited, unlimited, false
	case w.chooses:
		for _, route := range w.routes {
			if c, b, full := w.roomIn(route.outputs); min(c, b) > 0 {
				count, bytes, loopFull = max(count, c), max(bytes, b), loopFull || full
			}
		}
		return count, bytes, loopFull
	}
	return w.roomIn(w.outputs)
}

func (w *wiring) roomIn(outputs []*connection) (count, bytes int64, loopFull bool) {
	count, bytes = unlimited, unlimited
	for _, c := range outputs {
		freeCount, freeBytes := c.room()
		if c.To == w.plan && min(freeCount, freeBytes) <= 0 {
			loopFull = true
		} else {
			count, bytes = min(count, freeCount), min(bytes, freeBytes)
		}
	}
	return count, bytes, loopFull
}

func (s *session) HasRoom(relationship string) bool {
	route := s.route(relationship)
	count, bytes, _ := s.wiring.roomIn(route.outputs)
	sent := s.sentBy[route]
	return count > sent.Count && bytes > sent.Bytes
}

func (s *session) IsSource() bool { return s.wiring.source }
