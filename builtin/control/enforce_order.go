package control

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	orderStarted  = "EnforceOrder.startedAt"
	orderExpected = "EnforceOrder.expectedOrder"
	orderResult   = "EnforceOrder.result"
	orderDetail   = "EnforceOrder.detail"

	// A group's state has its name and these endings, as in NiFi.
	targetKey  = ".target"
	updatedKey = ".updatedAt"
	maxKey     = ".max"
)

// EnforceOrder declares the processor of that name.
func EnforceOrder() sdk.ProcessorType {
	const scope = sdk.FlowFileScope
	return sdk.ProcessorType{New: newOrderer, Descriptor: sdk.Descriptor{
		Type: standard + "EnforceOrder", Bundle: bundle, Serial: true, Takes: sdk.AnyNumber,
		Description: "Lets the FlowFiles of a group pass in the order of a number. Connect wait back to it.",
		Tags:        []string{"order", "sort", "sequence"},
		Properties: []sdk.Property{
			{Name: "Group Identifier", EarlierNames: []string{"group-id"}, Default: "${filename}", Required: true, Expressions: scope, Description: "The group's name."},
			{Name: "Order Attribute", EarlierNames: []string{"order-attribute"}, Required: true, Description: "The attribute with the number."},
			{Name: "Initial Order", EarlierNames: []string{"initial-order"}, Kind: sdk.NonNegativeInteger, Default: "0", Required: true, Expressions: scope,
				Description: "A group's first number."},
			{Name: "Maximum Order", EarlierNames: []string{"maximum-order"}, Kind: sdk.PositiveInteger, Expressions: scope, Description: "A group's last number. Any above it fails."},
			{Name: "Batch Count", EarlierNames: []string{"batch-count"}, Kind: sdk.PositiveInteger, Default: "1000", Required: true, Description: "How many are sorted at a time."},
			{Name: "Wait Timeout", EarlierNames: []string{"wait-timeout"}, Kind: sdk.Duration, Default: "10 min", Required: true,
				Description: "How long a FlowFile waits for those before it."},
			{Name: "Inactive Timeout", EarlierNames: []string{"inactive-timeout"}, Kind: sdk.Duration, Default: "30 min", Required: true,
				Description: "When a group that has not moved on is forgotten. It must be the longer of the two."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles whose turn it is."},
			{Name: "wait", Waits: true, Description: "FlowFiles that are early."},
			{Name: "overtook", Description: "FlowFiles that have waited too long. The group goes on after them."},
			{Name: "skipped", Description: "FlowFiles whose turn has passed."},
			{Name: sdk.Failure, Description: "FlowFiles with no group, or no usable number."},
		},
		Writes: []sdk.Attribute{
			{Name: orderStarted, Description: "When it first came."}, {Name: orderResult, Description: "The relationship that it took."},
			{Name: orderExpected, Description: "The number whose turn it was, if not its own."}, {Name: orderDetail, Description: "Why it failed or was skipped."},
		},
	}}
}

type orderer struct {
	group, initial, maximum sdk.Value
	attribute               string
	batch                   int
	patience, memory        time.Duration
	swept                   time.Time
}

type ordered struct {
	sdk.FlowFile
	group          string
	order, started int64
}

func newOrderer(c sdk.Config) (sdk.Processor, error) {
	o := &orderer{
		group: c.Get("Group Identifier"), initial: c.Get("Initial Order"), maximum: c.Get("Maximum Order"), attribute: c.Get("Order Attribute").Text,
		batch: c.Get("Batch Count").Int(), patience: c.Get("Wait Timeout").Duration(), memory: c.Get("Inactive Timeout").Duration(),
	}
	if o.patience >= o.memory {
		return nil, sdk.Invalid("Inactive Timeout", "must be longer than the Wait Timeout")
	}
	return o, nil
}

func (o *orderer) Trigger(_ context.Context, s sdk.Session) error {
	state, now := s.State(sdk.NodeState), time.Now()
	var batch []ordered
	for range o.batch {
		ff := s.Next()
		if ff == nil {
			break
		}
		if item, err := o.read(state, ff, now); err != nil {
			conclude(s, ff, sdk.Failure, "", err.Error())
		} else {
			batch = append(batch, item)
		}
	}
	slices.SortStableFunc(batch, func(a, b ordered) int {
		return cmp.Or(strings.Compare(a.group, b.group), cmp.Compare(a.order, b.order))
	})
	for len(batch) > 0 {
		size := 1
		for size < len(batch) && batch[size].group == batch[0].group {
			size++
		}
		o.route(s, state, batch[:size], now)
		batch = batch[size:]
	}
	o.sweep(state, now)
	return nil
}

func numberIn(state sdk.State, key string) (int64, bool) {
	text, found := state.Get(key)
	n, _ := strconv.ParseInt(text, 10, 64) // it wrote that itself
	return n, found
}

func advance(state sdk.State, group string, target int64, now time.Time) {
	state.Set(group+targetKey, strconv.FormatInt(target, 10))
	state.Set(group+updatedKey, strconv.FormatInt(now.UnixMilli(), 10))
}

// read also starts the FlowFile's group.
func (o *orderer) read(state sdk.State, ff sdk.FlowFile, now time.Time) (item ordered, err error) {
	item.FlowFile = ff
	if item.group, err = o.group.Eval(ff); err != nil || strings.TrimSpace(item.group) == "" {
		return item, cmp.Or(err, errors.New("its Group Identifier is blank"))
	}
	if item.order, err = strconv.ParseInt(ff.Get(o.attribute), 10, 32); err != nil {
		return item, fmt.Errorf("the attribute %q is %q, and not a whole number", o.attribute, ff.Get(o.attribute))
	}
	if _, known := state.Get(item.group + targetKey); !known {
		first, err := o.initial.EvalInt(ff)
		if err != nil {
			return item, err
		}
		advance(state, item.group, first, now)
	}
	if o.maximum.IsSet {
		last, known := numberIn(state, item.group+maxKey)
		if !known {
			if last, err = o.maximum.EvalInt(ff); err != nil {
				return item, err
			}
			state.Set(item.group+maxKey, strconv.FormatInt(last, 10))
		}
		if item.order > last {
			return item, fmt.Errorf("its number, %d, is above the group's last, %d", item.order, last)
		}
	}
	if item.started, err = strconv.ParseInt(ff.Get(orderStarted), 10, 64); err != nil {
		item.started = now.UnixMilli()
		ff.Set(orderStarted, strconv.FormatInt(item.started, 10))
	}
	return item, nil
}

func (o *orderer) route(s sdk.Session, state sdk.State, sorted []ordered, now time.Time) {
	group := sorted[0].group
	before, _ := numberIn(state, group+targetKey)
	last, bounded := numberIn(state, group+maxKey)
	target := before
	for _, item := range sorted {
		next := item.order + 1
		if bounded && item.order == last {
			next = last
		}
		switch expected := strconv.FormatInt(target, 10); {
		case item.order == target:
			target = next
			conclude(s, item.FlowFile, sdk.Success, "", "")
		case item.order < target:
			conclude(s, item.FlowFile, "skipped", expected, fmt.Sprintf("its number is %d, and the group is at %d", item.order, target))
		case now.UnixMilli()-item.started > o.patience.Milliseconds():
			target = next
			conclude(s, item.FlowFile, "overtook", expected, "")
		default:
			conclude(s, item.FlowFile, "wait", expected, "")
		}
	}
	if target != before {
		advance(state, group, target, now)
	}
}

// conclude leaves a FlowFile untouched if it has these attributes already, so that it can be parked.
func conclude(s sdk.Session, ff sdk.FlowFile, relationship, expected, detail string) {
	for _, a := range [...][2]string{{orderResult, relationship}, {orderExpected, expected}, {orderDetail, detail}} {
		if value, found := ff.Lookup(a[0]); a[1] == "" && found {
			ff.Delete(a[0])
		} else if value != a[1] {
			ff.Set(a[0], a[1])
		}
	}
	s.Transfer(ff, relationship)
}

// sweep forgets idle groups, a little late so that it costs little.
func (o *orderer) sweep(state sdk.State, now time.Time) {
	if now.Sub(o.swept) < o.memory/100 {
		return
	}
	o.swept = now
	for key := range state.All() {
		group, isTime := strings.CutSuffix(key, updatedKey)
		if updated, _ := numberIn(state, key); isTime && now.UnixMilli()-updated > o.memory.Milliseconds() {
			for _, ending := range []string{targetKey, updatedKey, maxKey} {
				state.Delete(group + ending)
			}
		}
	}
}
