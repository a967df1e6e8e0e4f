package api

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

const (
	streamsPerTenant = 200
	eventInterval    = time.Second
	// eventPatience is how long a client may leave an event unread.
	eventPatience = 30 * time.Second
)

func eventRoutes() []*route {
	r := raw(http.MethodGet, "/events", auth.Viewer, "Streams a group's status or activity, its edits, and new bulletins", "text/event-stream", nil).
		with("group", "activity")
	r.handle = func(c *call) error { return streamEvents(c, r) }
	return []*route{r, get("/groups/{id}/activity", auth.Viewer, "Gets what the stream's activity event has, but for rates",
		showing(flow.KindGroup, func(c *call, group *workspace.Item) dto.GroupActivity { return new(activityMeter).read(c, group) }))}
}

type streams struct {
	mu   sync.Mutex
	open map[string]int
}

// add changes a tenant's count of streams, unless that would pass the limit.
func (s *streams) add(tenant string, delta int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[tenant]+delta > streamsPerTenant {
		return false
	}
	if s.open == nil {
		s.open = map[string]int{}
	}
	s.open[tenant] += delta
	return true
}

func streamEvents(c *call, r *route) error {
	group, err := c.queryGroup()
	if err != nil {
		return err
	}
	if !c.server.streams.add(c.tenant.Name, 1) {
		return refusal.Throttled.Errorf("A tenant may have %d event streams at a time.", streamsPerTenant)
	}
	defer c.server.streams.add(c.tenant.Name, -1)
	c.Response().Header().Set(echo.HeaderContentType, r.gives)
	c.Response().Header().Set("X-Accel-Buffering", "no")
	controller := http.NewResponseController(c.Response().Writer)
	defer controller.SetWriteDeadline(time.Time{}) //nolint:errcheck // the connection may be gone
	emit := func(name string, value any) {
		data, _ := encode(value) // these types always encode
		fmt.Fprintf(c.Response(), "event: %s\ndata: %s\n\n", name, data)
	}

	var meter activityMeter
	seen, lastBulletin := c.view, c.live.Bulletins.LastID()
	// The token is checked for each event, so a logout ends the stream.
	for ; c.admit(r) == nil; seen = c.view {
		if group, err = c.view.Find(group.ID, flow.KindGroup); err != nil {
			return err
		}
		_ = controller.SetWriteDeadline(time.Now().Add(eventPatience)) // Flush tells if the connection is gone
		if c.view != seen {
			emit("edit", map[string]any{"inGroup": c.view.Stamp(group.ID) != seen.Stamp(group.ID)})
		}
		after := lastBulletin
		for _, b := range c.live.Bulletins.Find(boardSize, func(b *bulletin.Bulletin) bool { return b.ID > after }) {
			emit("bulletin", showBulletin(c, b))
			lastBulletin = b.ID
		}
		if c.flag("activity", false) {
			emit("activity", meter.read(c, group))
		} else {
			emit("status", groupStatus(c, group, 1))
		}
		if err := controller.Flush(); err != nil {
			return err
		}
		select {
		case <-c.ctx().Done():
			return nil
		case <-c.server.closing.Done():
			return nil
		case <-time.After(eventInterval):
		}
	}
	return nil
}
