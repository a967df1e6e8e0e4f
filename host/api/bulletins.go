package api

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

const (
	// bulletinsShown is how many go with a component.
	bulletinsShown = 5
	boardSize      = 1000
)

func bulletinRoutes() []*route {
	routes := []*route{
		get("/flow/bulletin-board", auth.Viewer, "Lists the last day's bulletins", showBoard).with("after", "sourceName", "message", "sourceId", "groupId", "limit"),
		get("/flow/controller/bulletins", auth.Viewer, "Lists the bulletins about the whole flow", func(c *call) (dto.ControllerBulletinsEntity, error) {
			return dto.ControllerBulletinsEntity{Bulletins: c.latestBulletins(c.live.Bulletins.Of("", time.Now().Add(-monitor.Window)))}, nil
		}),
		post("/controller/bulletin", auth.Operator, "Posts a bulletin", func(c *call, in *dto.BulletinEntity) (out dto.BulletinEntity, err error) {
			if in.Bulletin == nil || in.Bulletin.Message == "" {
				return out, missing("The bulletin's message")
			} else if !slices.Contains([]string{"", "DEBUG", "INFO", "WARN", "WARNING", "ERROR"}, in.Bulletin.Level) {
				return out, refusal.Invalid.Errorf("The level is DEBUG, INFO, WARNING or ERROR.")
			}
			return showBulletin(c, c.live.Bulletins.Post(bulletin.Bulletin{
				Level: cmp.Or(in.Bulletin.Level, "INFO"), Category: in.Bulletin.Category, Message: in.Bulletin.Message,
			})), nil
		}),
		post("/flow/process-groups/{id}/bulletins/clear-requests", auth.Operator, "Clears the bulletins in the group", aboutWith(flow.KindGroup, clearGroupBulletins)),
	}
	for _, kind := range []flow.Kind{flow.KindProcessor, flow.KindService, flow.KindInput, flow.KindOutput} {
		routes = append(routes, post("/"+pathOf(kind)+"/{id}/bulletins/clear-requests", auth.Operator, "Clears the component's bulletins", aboutWith(kind,
			func(c *call, item *workspace.Item, in *dto.ClearBulletinsRequestEntity) (dto.ClearBulletinsResultEntity, error) {
				cleared, err := c.clearBulletins(item, []string{item.ID}, in.FromTimestamp)
				return dto.ClearBulletinsResultEntity{ComponentID: item.ID, BulletinsCleared: cleared, Bulletins: c.entity(item).Bulletins}, err
			})))
	}
	return routes
}

func showBulletin(_ *call, b bulletin.Bulletin) dto.BulletinEntity {
	shown := &dto.BulletinDTO{
		ID: b.ID, Category: b.Category, GroupID: b.GroupID, SourceID: b.SourceID, SourceName: b.SourceName, SourceType: cmp.Or(string(b.Kind), "FLOW_CONTROLLER"),
		Level: b.Level, Message: b.Message, StackTrace: b.Stack, Timestamp: formatTime(b.Time), TimestampISO: b.Time.UTC().Format(time.RFC3339Nano),
	}
	return dto.BulletinEntity{ID: b.ID, GroupID: b.GroupID, SourceID: b.SourceID, Timestamp: shown.Timestamp, TimestampISO: shown.TimestampISO, CanRead: true, Bulletin: shown}
}

func (c *call) latestBulletins(all []bulletin.Bulletin) []dto.BulletinEntity {
	slices.SortFunc(all, func(a, b bulletin.Bulletin) int { return cmp.Compare(a.ID, b.ID) })
	return each(c, all[max(len(all)-bulletinsShown, 0):], showBulletin)
}

func showBoard(c *call) (out dto.BulletinBoardEntity, err error) {
	after, badAfter := c.number("after", 0)
	limit, badLimit := c.number("limit", boardSize)
	if err := cmp.Or(badAfter, badLimit); err != nil {
		return out, err
	}
	patterns := map[string]*regexp.Regexp{}
	for _, name := range []string{"sourceName", "message", "sourceId", "groupId"} {
		if patterns[name], err = regexp.Compile(c.QueryParam(name)); err != nil {
			return out, refusal.Invalid.Errorf("The parameter %s is not a regular expression: %w.", name, err)
		}
	}
	found := c.live.Bulletins.Find(int(min(limit, math.MaxInt32)), func(b *bulletin.Bulletin) bool {
		return b.ID > after && patterns["sourceName"].MatchString(b.SourceName) && patterns["message"].MatchString(b.Message) &&
			patterns["sourceId"].MatchString(b.SourceID) && patterns["groupId"].MatchString(b.GroupID)
	})
	return dto.BulletinBoardEntity{BulletinBoard: dto.BulletinBoardDTO{Bulletins: each(c, found, showBulletin), Generated: c.now}}, nil
}

func (c *call) clearBulletins(about *workspace.Item, sources []string, timestamp string) (cleared int64, err error) {
	until, err := parseTime("fromTimestamp", timestamp)
	if err != nil || until.IsZero() {
		return 0, cmp.Or(err, missing("fromTimestamp"))
	}
	for _, id := range sources {
		// Clients give whole milliseconds.
		cleared += int64(c.live.Bulletins.Clear(id, until.Add(time.Millisecond)))
	}
	return cleared, c.record(about.Action("", "Clear Bulletins", ""))
}

func clearGroupBulletins(c *call, group *workspace.Item, in *dto.ClearBulletinsForGroupRequestEntity) (dto.ClearBulletinsForGroupResultsEntity, error) {
	sources := workspace.IDs(c.view.Below(group.ID))
	if len(in.Components) > 0 {
		slices.Sort(in.Components)
		sources = slices.DeleteFunc(sources, func(id string) bool { _, named := slices.BinarySearch(in.Components, id); return !named })
	}
	cleared, err := c.clearBulletins(group, sources, in.FromTimestamp)
	return dto.ClearBulletinsForGroupResultsEntity{BulletinsCleared: cleared}, err
}
