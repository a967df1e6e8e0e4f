package api

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
)

func auditRoutes() []*route {
	return []*route{
		get("/flow/history", auth.Admin, "Lists who did what, newest first", listActions).
			with("offset", "count", "sortOrder", "startDate", "endDate", "userIdentity", "sourceId"),
		get("/flow/history/{id}", auth.Admin, "Gets one action", func(c *call) (dto.ActionEntity, error) {
			id, _ := strconv.ParseInt(c.param("id"), 10, 64) // no action has the ID 0
			action, found, err := c.live.Audit.Action(id)
			if err == nil && !found {
				err = refusal.NotFound.Errorf("Unable to find action with id '%s'.", c.param("id"))
			}
			return showAction(c, &action), err
		}),
	}
}

// actionOn tells of something done to a component that may be gone.
func (c *call) actionOn(id, operation, details string) audit.Action {
	if item := c.view.Item(id); item != nil {
		return item.Action("", operation, details)
	}
	return audit.Action{Operation: operation, Details: details, SourceID: id}
}

func showAction(_ *call, a *audit.Action) dto.ActionEntity {
	shown := dto.ActionDTO{
		ID: a.ID, Timestamp: formatTimestamp(a.Time), UserIdentity: a.User, Operation: a.Operation, SourceID: a.SourceID, SourceName: a.SourceName, SourceType: a.SourceType,
	}
	if a.Details != "" {
		shown.ActionDetails = &dto.ActionDetailsDTO{Description: a.Details}
	}
	return dto.ActionEntity{ID: a.ID, Timestamp: shown.Timestamp, SourceID: a.SourceID, CanRead: true, Action: shown}
}

func listActions(c *call) (out dto.HistoryEntity, err error) {
	offset, badOffset := c.number("offset", 0)
	count, badCount := c.number("count", 100)
	start, badStart := parseTime("startDate", c.QueryParam("startDate"))
	end, badEnd := parseTime("endDate", c.QueryParam("endDate"))
	if err := cmp.Or(badOffset, badCount, badStart, badEnd); err != nil {
		return out, err
	}
	user, source := c.QueryParam("userIdentity"), c.QueryParam("sourceId")
	actions, err := c.live.Audit.Find(func(a *audit.Action) bool {
		return !a.Time.Before(start) && (end.IsZero() || !a.Time.After(end)) && cmp.Or(user, a.User) == a.User && cmp.Or(source, a.SourceID) == a.SourceID
	})
	if c.QueryParam("sortOrder") != "asc" {
		slices.Reverse(actions)
	}
	page := actions[min(offset, int64(len(actions))):]
	page = page[:min(count, int64(len(page)))]
	return dto.HistoryEntity{History: dto.HistoryDTO{Total: int64(len(actions)), LastRefreshed: c.now, Actions: each(c, page, showAction)}}, err
}
