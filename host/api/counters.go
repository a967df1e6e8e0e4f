package api

import (
	"maps"
	"net/http"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
)

func counterRoutes() []*route {
	return []*route{
		get("/counters", auth.Viewer, "Lists the counters", listCounters),
		ask(http.MethodPut, "/counters", auth.Operator, "Resets every counter", func(c *call) (dto.CountersEntity, error) {
			for _, counter := range c.counters() {
				c.reset(counter)
			}
			out, _ := listCounters(c)
			return out, c.record(audit.Action{Operation: "Reset Counters"})
		}),
		ask(http.MethodPut, "/counters/{id}", auth.Operator, "Resets a counter", func(c *call) (out dto.CounterEntity, err error) {
			counter := c.counters()[c.param("id")]
			if counter == nil {
				return out, refusal.NotFound.Errorf("Unable to find Counter with id '%s'.", c.param("id"))
			}
			c.reset(counter)
			return dto.CounterEntity{Counter: counter.CounterDTO}, c.record(audit.Action{Operation: "Reset Counter", SourceName: counter.Name})
		}),
	}
}

// counter is one processor's or, as in NiFi, the sum for all of a type.
type counter struct {
	dto.CounterDTO
	processors []string
}

func (c *call) counters() map[string]*counter {
	byID := map[string]*counter{}
	for _, status := range c.live.Engine.Status() {
		for name, value := range status.Counters {
			contexts := []string{status.Name + " (" + status.ID + ")"}
			if status.Type != nil {
				contexts = append(contexts, "All "+flow.ShortName(status.Type.Type)+"'s")
			}
			for _, context := range contexts {
				id := uuid.NewMD5(uuid.NameSpaceOID, []byte(context+"-"+name)).String()
				if byID[id] == nil {
					byID[id] = &counter{CounterDTO: dto.CounterDTO{ID: id, Context: context, Name: name}}
				}
				sum := byID[id]
				sum.ValueCount += value
				sum.Value, sum.processors = humanize.Comma(sum.ValueCount), append(sum.processors, status.ID)
			}
		}
	}
	return byID
}

func (c *call) reset(counter *counter) {
	for _, id := range counter.processors {
		c.live.Engine.ResetCounter(id, counter.Name)
	}
	counter.ValueCount, counter.Value = 0, "0"
}

func listCounters(c *call) (out dto.CountersEntity, err error) {
	counters := c.counters()
	out.Counters.AggregateSnapshot = dto.CountersSnapshotDTO{
		Generated: c.now, Counters: each(c, slices.Sorted(maps.Keys(counters)), func(_ *call, id string) dto.CounterDTO { return counters[id].CounterDTO }),
	}
	return out, nil
}
