package control

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

const (
	rateCriteria = "Rate Control Criteria"
	byBytes      = "data rate"
	byCount      = "flowfile count"
	byAttribute  = "attribute value"
	byEither     = "data rate or flowfile count"

	exceededStrategy = "Rate Exceeded Strategy"
	routeExceeded    = "Route to 'rate exceeded'"
	rateExceeded     = "rate exceeded"
)

// ControlRate declares the processor of that name.
func ControlRate() sdk.ProcessorType { //nolint:revive // NiFi's name
	return sdk.ProcessorType{New: newRateController, Descriptor: sdk.Descriptor{
		Type: standard + "ControlRate", Bundle: bundle, Serial: true, Takes: 1000,
		Description: "Lets only so much pass in a span of time. A FlowFile that overshoots the limit passes, and the next one waits longer in proportion.",
		Tags:        []string{"rate", "throttle"},
		Properties: []sdk.Property{
			{Name: rateCriteria, Default: byBytes, Required: true, Description: "What is measured.", Allowed: []sdk.Choice{
				{Value: byBytes, Description: "Bytes of content."}, {Value: byCount, Description: "FlowFiles."},
				{Value: byAttribute, Description: "The sum of an attribute."}, {Value: byEither, Description: "Bytes and FlowFiles, each with its limit."},
			}},
			{Name: "Time Duration", Kind: sdk.Duration, Default: "1 min", Required: true, Description: "The span, in whole seconds."},
			{Name: "Maximum Rate", When: sdk.If(rateCriteria, byBytes, byCount, byAttribute), Description: "The limit: a size such as 1 MB, or else a number."},
			{Name: "Maximum Data Rate", Kind: sdk.DataSize, When: sdk.If(rateCriteria, byEither), Description: "The limit on bytes."},
			{Name: "Maximum FlowFile Rate", Kind: sdk.PositiveInteger, When: sdk.If(rateCriteria, byEither), Description: "The limit on FlowFiles."},
			{Name: exceededStrategy, Allowed: sdk.Choices("Hold FlowFile", routeExceeded), Default: "Hold FlowFile", Required: true,
				Description: "Whether a FlowFile that is over the limit waits."},
			{Name: "Rate Controlled Attribute", When: sdk.If(rateCriteria, byAttribute), Description: "The attribute to add up. It must be a positive whole number."},
			{Name: "Grouping Attribute", Description: "Gives each value of this attribute a limit of its own."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles within the limit."},
			{Name: sdk.Failure, Description: "FlowFiles whose attribute is missing, or no positive number."},
			{Name: rateExceeded, When: sdk.If(exceededStrategy, routeExceeded), Description: "FlowFiles over the limit."},
		},
	}}
}

type rateController struct {
	// maxBytes and maxCount are zero where there is no limit.
	maxBytes, maxCount int64
	span               time.Duration
	counted, grouping  string
	holds              bool

	groups map[string]*throttles
	swept  time.Time
}

type throttles struct{ bytes, count throttle }

func newRateController(c sdk.Config) (_ sdk.Processor, err error) {
	r := &rateController{
		span: c.Get("Time Duration").Duration().Truncate(time.Second), counted: c.Get("Rate Controlled Attribute").Text,
		grouping: c.Get("Grouping Attribute").Text, holds: c.Get(exceededStrategy).Text != routeExceeded, groups: map[string]*throttles{},
	}
	switch criteria := c.Get(rateCriteria).Text; {
	case r.span == 0:
		err = sdk.Invalid("Time Duration", "must be a second or more")
	case criteria == byAttribute && r.counted == "":
		err = sdk.Invalid("Rate Controlled Attribute", "is required")
	case criteria == byEither:
		var countErr error
		r.maxBytes, err = limitOf(c.Get("Maximum Data Rate"), units.ParseSize, "a size, such as 1 MB")
		r.maxCount, countErr = limitOf(c.Get("Maximum FlowFile Rate"), parseCount, "a whole number")
		err = errors.Join(err, countErr)
	case criteria == byBytes:
		r.maxBytes, err = limitOf(c.Get("Maximum Rate"), units.ParseSize, "a size, such as 1 MB")
	default:
		r.maxCount, err = limitOf(c.Get("Maximum Rate"), parseCount, "a whole number")
	}
	return r, err
}

func parseCount(text string) (int64, error) {
	n, err := strconv.ParseUint(text, 10, 63)
	return int64(n), err
}

func limitOf(v sdk.Value, parse func(string) (int64, error), kind string) (int64, error) {
	limit, err := parse(v.Text)
	if err != nil || limit <= 0 {
		return 0, sdk.Invalid(v.Name, "must be %s, above zero", kind)
	}
	return limit, nil
}

func (r *rateController) Trigger(ctx context.Context, s sdk.Session) error {
	// One time for the whole batch keeps a FlowFile from overtaking one that was just parked.
	now := time.Now()
	if now.Sub(r.swept) > r.span {
		r.swept = now
		maps.DeleteFunc(r.groups, func(_ string, g *throttles) bool { return g.bytes.idle(now, r.span) && g.count.idle(now, r.span) })
	}
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		amount, err := r.amountOf(ff)
		if err != nil {
			return "", err
		}
		g := r.groupOf(ff)
		opens := later(g.bytes.opens(now, r.span, r.maxBytes), g.count.opens(now, r.span, r.maxCount))
		switch {
		case !opens.After(now):
			g.bytes.add(now, r.span, ff.Size(), r.maxBytes)
			g.count.add(now, r.span, amount, r.maxCount)
			return sdk.Success, nil
		case r.holds:
			s.Park(ff, opens)
			return sdk.Handled, nil
		}
		return rateExceeded, nil
	}).Trigger(ctx, s)
}

func (r *rateController) amountOf(ff sdk.FlowFile) (int64, error) {
	if r.counted == "" {
		return 1, nil
	}
	amount, err := parseCount(ff.Get(r.counted))
	if err != nil || amount == 0 {
		return 0, fmt.Errorf("the attribute %q is %q, and not a positive whole number", r.counted, ff.Get(r.counted))
	}
	return amount, nil
}

func (r *rateController) groupOf(ff sdk.FlowFile) *throttles {
	name, found := ff.Lookup(r.grouping)
	if !found {
		name = "\x00" // apart from the empty value
	}
	g := r.groups[name]
	if g == nil {
		g = &throttles{}
		r.groups[name] = g
	}
	return g
}
