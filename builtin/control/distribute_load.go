package control

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/runnelhq/runnel/sdk"
)

const (
	relationshipCount = "Number of Relationships"
	roundRobin        = "round robin"
	nextAvailable     = "next available"
	overflow          = "overflow"
	chosenAttribute   = "distribute.load.relationship"
)

// DistributeLoad declares the processor of that name.
func DistributeLoad() sdk.ProcessorType {
	return sdk.ProcessorType{New: newDistributor, Descriptor: sdk.Descriptor{
		Type: standard + "DistributeLoad", Bundle: bundle, Numbered: relationshipCount, Chooses: true,
		Description: "Deals FlowFiles out to numbered relationships.",
		Tags:        []string{"distribute", "load balance", "round robin"},
		Properties: []sdk.Property{
			{Name: relationshipCount, Kind: sdk.PositiveInteger, Default: "1", Required: true, Description: "How many there are, up to 10,000."},
			{Name: "Distribution Strategy", Default: roundRobin, Required: true, Description: "Which one is next.", Allowed: []sdk.Choice{
				{Value: roundRobin, Description: "Each in turn. All wait while one is full."},
				{Value: nextAvailable, Description: "Each in turn, passing over those that are full."},
				{Value: overflow, Description: "The first that is not full."},
			}},
		},
		Dynamic: &sdk.DynamicProperty{Name: "A relationship's number", Kind: sdk.PositiveInteger, Description: "How many FlowFiles it gets in each turn, in place of one."},
		Writes:  []sdk.Attribute{{Name: chosenAttribute, Description: "The relationship that it took."}},
	}}
}

type distributor struct {
	strategy string
	names    []string
	// ends has the sum of the weights up to each relationship, with its own.
	ends []int64
	turn atomic.Int64
}

func newDistributor(c sdk.Config) (_ sdk.Processor, err error) {
	count := c.Get(relationshipCount).Int()
	if count > sdk.MaxNumbered {
		return nil, sdk.Unsupported(relationshipCount, "may be %d at most", sdk.MaxNumbered)
	}
	d := &distributor{strategy: c.Get("Distribution Strategy").Text, ends: slices.Repeat([]int64{1}, count)}
	for _, weight := range c.Dynamic {
		if number, _ := strconv.Atoi(weight.Name); number < 1 || number > count {
			err = errors.Join(err, sdk.Invalid(weight.Name, "is not the number of a relationship, from 1 to %d", count))
		} else {
			d.ends[number-1] = int64(min(weight.Int(), math.MaxInt32))
		}
	}
	for i := range count {
		if d.names = append(d.names, strconv.Itoa(i+1)); i > 0 {
			d.ends[i] += d.ends[i-1]
		}
	}
	return d, err
}

func (d *distributor) Trigger(_ context.Context, s sdk.Session) error {
	full := func(name string) bool { return !s.HasRoom(name) }
	if d.strategy == roundRobin && slices.ContainsFunc(d.names, full) || !slices.ContainsFunc(d.names, s.HasRoom) {
		return nil
	}
	for ff := s.Next(); ff != nil; ff = s.Next() {
		name := d.choose(s)
		ff.Set(chosenAttribute, name)
		s.Transfer(ff, name)
		if s.Settle(); full(name) {
			break // to look at them all again
		}
	}
	return nil
}

// choose gives a full relationship only if another task has just filled the last one.
func (d *distributor) choose(s sdk.Session) string {
	var i int
	for attempt := range d.names {
		if i = attempt; d.strategy != overflow {
			turn := (d.turn.Add(1) - 1) % d.ends[len(d.ends)-1]
			i, _ = slices.BinarySearch(d.ends, turn+1)
			if d.strategy == nextAvailable && !s.HasRoom(d.names[i]) {
				d.turn.Add(d.ends[i] - turn - 1) // the rest of its weight
			}
		}
		if d.strategy == roundRobin || s.HasRoom(d.names[i]) {
			break
		}
	}
	return d.names[i]
}
