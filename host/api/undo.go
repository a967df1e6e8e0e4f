package api

import (
	"net/http"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// undoHeader on a request asks for its edit to be kept, and on the reply names it.
const undoHeader = "Runnel-Undo"

func undoRoutes() []*route {
	return []*route{raw(http.MethodPost, "/edits/{id}/undo", auth.Editor, "Undoes the edit that a reply's "+undoHeader+" header named", "", undo).
		answers(http.StatusNoContent)}
}

func (c *call) offerUndo(d *workspace.Draft) {
	if c.Request().Header.Get(undoHeader) == "" {
		return
	}
	if step := d.StepTo(c.view); step != nil {
		id := uuid.NewString()
		c.server.steps.keep(c.owner(), id, step, step.Size())
		c.Response().Header().Add(undoHeader, id)
	}
}

func undo(c *call) error {
	step, found := c.server.steps.find(c.owner(), c.param("id")).(*workspace.Step)
	if !found {
		return refusal.NotFound.Errorf("That edit is too old to undo, or the server has restarted since.")
	}
	if err := c.edit(nil, func(d *workspace.Draft) error { return d.Undo(step) }); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
