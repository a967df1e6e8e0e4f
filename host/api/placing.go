package api

import (
	"math"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func placingRoutes() []*route {
	return []*route{
		ask(http.MethodPost, "/process-groups/{id}/components", auth.Editor, "Puts a flow file's components straight in the group, as a template's are",
			about(flow.KindGroup, placeFile)).creates().taking(echo.MIMEOctetStream).upTo(maxFlowFile).with("x", "y"),
	}
}

func (c *call) bodyFlow() (*flow.Flow, error) {
	data, err := c.body()
	if err != nil {
		return nil, err
	}
	return readFlow(data)
}

// needsGroup says whether the components depend on settings of the flow's own group.
func needsGroup(f *flow.Flow) bool {
	g := f.Root
	return len(g.Variables) > 0 || g.ParameterContext != "" || g.Concurrency != flow.Unbounded || g.Outbound != flow.StreamWhenAvailable
}

func coordinate(name, text string) (float64, error) {
	if text == "" {
		return 0, nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, refusal.Invalid.Errorf("%s must be a number.", name)
	}
	return value, nil
}

func placeFile(c *call, group *workspace.Item) (out dto.FlowEntity, err error) {
	var at flow.Position
	if at.X, err = coordinate("The parameter x", c.QueryParam("x")); err != nil {
		return out, err
	}
	if at.Y, err = coordinate("The parameter y", c.QueryParam("y")); err != nil {
		return out, err
	}
	f, err := c.bodyFlow()
	if err != nil {
		return out, err
	} else if needsGroup(f) {
		return out, refusal.Conflict.Errorf("The flow has variables, parameters or a FlowFile policy of its own, so it needs a group of its own.")
	}
	return c.instantiate(group, f, at)
}
