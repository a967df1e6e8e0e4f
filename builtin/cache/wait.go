package cache

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const waitStarted = "wait.start.timestamp"

// Wait declares the processor of that name.
func Wait() sdk.ProcessorType {
	const scope = sdk.FlowFileScope
	return sdk.ProcessorType{New: newWaiter, Descriptor: sdk.Descriptor{
		Type: standard + "Wait", Bundle: bundle, Takes: sdk.AnyNumber, Serial: true,
		Description: "Keeps FlowFiles back until Notify has counted their signal.",
		Tags:        []string{"signal", "wait", "hold", "cache"},
		Properties: []sdk.Property{
			signalProperty(),
			{Name: "Target Signal Count", EarlierNames: []string{"target-signal-count"}, Kind: sdk.NonNegativeInteger, Default: "1", Required: true, Expressions: scope,
				Description: "The count that a release takes."},
			{Name: "Signal Counter Name", EarlierNames: []string{"signal-counter-name"}, Expressions: scope, Description: "The counter to look at, in place of the sum of them all."},
			{Name: "Wait Buffer Count", EarlierNames: []string{"wait-buffer-count"}, Kind: sdk.PositiveInteger, Default: "1", Required: true,
				Description: "How many FlowFiles are looked at together."},
			{Name: "Releasable FlowFile Count", EarlierNames: []string{"releasable-flowfile-count"}, Kind: sdk.NonNegativeInteger, Default: "1", Required: true,
				Expressions: scope, Description: "How many FlowFiles a release lets pass. With 0 all pass, for as long as the count is there."},
			{Name: "Expiration Duration", EarlierNames: []string{"expiration-duration"}, Kind: sdk.Duration, Default: "10 min", Required: true,
				Description: "How long a FlowFile waits."},
			serviceProperty(AtomicAPI, "distributed-cache-service"),
			{Name: "Attribute Copy Mode", EarlierNames: []string{"attribute-copy-mode"}, Allowed: sdk.Choices("replace", "keeporiginal"), Default: "keeporiginal",
				Required: true, Description: "Whether the signal's attributes replace the FlowFile's own."},
			{Name: "Wait Mode", EarlierNames: []string{"wait-mode"}, Default: "wait", Required: true, Description: "Where a FlowFile waits.",
				Allowed: []sdk.Choice{{Value: "wait", Description: "It goes to wait, which should lead back."}, {Value: "keep", Description: "It stays in its queue."}}},
			{Name: "Wait Penalty Duration", EarlierNames: []string{"wait-penalty-duration"}, Kind: sdk.Duration, Ignored: true,
				Description: "Keeps NiFi from spinning. Runnel looks again when the flow has moved, and each second."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that are released."},
			{Name: "wait", Waits: true, Description: "FlowFiles whose signal has not come."},
			{Name: "expired", Description: "FlowFiles that have waited too long."},
			{Name: sdk.Failure, Description: "FlowFiles with a blank signal, or a count that is no number."},
		},
		Writes: []sdk.Attribute{
			{Name: waitStarted, Description: "While it waits, when it first came."},
			{Name: "wait.counter.NAME", Description: "Each of the signal's counters, and their total."},
		},
	}}
}

type waiter struct {
	host                                    sdk.Host
	cache                                   Map
	identifier, counter, target, releasable sdk.Value
	buffer                                  int
	patience                                time.Duration
	replaces, keeps                         bool
}

func newWaiter(c sdk.Config) (sdk.Processor, error) {
	return &waiter{
		host: c.Host, cache: mapOf(c), identifier: c.Get("Release Signal Identifier"), counter: c.Get("Signal Counter Name"), target: c.Get("Target Signal Count"),
		releasable: c.Get("Releasable FlowFile Count"), buffer: c.Get("Wait Buffer Count").Int(), patience: c.Get("Expiration Duration").Duration(),
		replaces: c.Get("Attribute Copy Mode").Text == "replace", keeps: c.Get("Wait Mode").Text == "keep",
	}, nil
}

// verdict is where a FlowFile goes, and why if that is failure.
type verdict struct {
	relationship string
	cause        error
}

func (w *waiter) Trigger(ctx context.Context, s sdk.Session) error {
	var keys []string
	groups := map[string][]sdk.FlowFile{}
	for range w.buffer {
		ff := s.Next()
		if ff == nil {
			break
		}
		if key, err := keyOf(w.identifier, ff); err != nil {
			w.send(s, ff, verdict{sdk.Failure, err}, nil)
		} else if groups[key] = append(groups[key], ff); len(groups[key]) == 1 {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		w.consider(ctx, s, key, groups[key])
	}
	return nil
}

func (w *waiter) consider(ctx context.Context, s sdk.Session, key string, files []sdk.FlowFile) {
	verdicts := make([]verdict, len(files))
	var seen *signal
	err := w.cache.Update(ctx, s, key, "", func(e Entry) (Action, string) {
		var current signal
		var err error
		if seen = nil; e.Found {
			if current, err = readSignal(key, e); err == nil {
				seen = &signal{Counts: maps.Clone(current.Counts), Attributes: current.Attributes}
			}
		}
		for i, ff := range files {
			if verdicts[i] = w.byAge(ff); err != nil {
				verdicts[i] = verdict{sdk.Failure, err}
			}
		}
		if seen == nil {
			return Leave, ""
		}
		return w.release(&current, files, verdicts)
	})
	if err != nil {
		postpone(ctx, w.host, s, err, files...)
		return
	}
	for i, ff := range files {
		w.send(s, ff, verdicts[i], seen)
	}
}

func (w *waiter) byAge(ff sdk.FlowFile) verdict {
	if text, waited := ff.Lookup(waitStarted); waited {
		if started, err := strconv.ParseInt(text, 10, 64); err != nil {
			return verdict{sdk.Failure, fmt.Errorf("the attribute %s is %q, and not a time", waitStarted, text)}
		} else if time.Now().UnixMilli()-w.patience.Milliseconds() > started {
			return verdict{relationship: "expired"}
		}
	}
	return verdict{relationship: "wait"}
}

// release turns verdicts into success, on the terms of the first FlowFile that waits.
func (w *waiter) release(current *signal, files []sdk.FlowFile, verdicts []verdict) (Action, string) {
	var waiting []int
	var counter string
	var target, releasable int64
	for i, ff := range files {
		if verdicts[i].relationship == "wait" && waiting == nil {
			var errs [3]error
			counter, errs[0] = w.counter.Eval(ff)
			target, errs[1] = w.target.EvalInt(ff)
			releasable, errs[2] = w.releasable.EvalInt(ff)
			if err := errors.Join(errs[:]...); err != nil {
				verdicts[i] = verdict{sdk.Failure, err}
			}
		}
		if verdicts[i].relationship == "wait" {
			waiting = append(waiting, i)
		}
	}
	passing, pays := 0, releasable > 0 && target > 0 && waiting != nil
	if pays {
		passing = current.release(counter, target, releasable, len(waiting))
	} else if current.count(counter) >= target {
		passing = len(waiting)
	}
	for _, i := range waiting[:passing] {
		verdicts[i].relationship = sdk.Success
	}
	switch {
	case pays && current.count("") == 0 && current.Releasable == 0:
		return Remove, ""
	case pays && passing > 0:
		return Store, current.String()
	}
	return Leave, ""
}

func (w *waiter) send(s sdk.Session, ff sdk.FlowFile, v verdict, seen *signal) {
	changed := seen != nil && w.copySignal(ff, seen)
	if _, waited := ff.Lookup(waitStarted); v.relationship != "wait" {
		ff.Delete(waitStarted)
	} else if !waited {
		changed = true
		ff.Set(waitStarted, strconv.FormatInt(time.Now().UnixMilli(), 10))
	}
	switch {
	case v.cause != nil:
		_, _ = fail(ff, v.cause) // it has no error of its own
		s.Transfer(ff, sdk.Failure)
	case v.relationship != "wait" || !w.keeps:
		s.Transfer(ff, v.relationship)
	case changed:
		s.Requeue(ff)
	default:
		s.Park(ff, time.Time{})
	}
}

// copySignal leaves a FlowFile untouched if it has these attributes already, so that it can be parked.
func (w *waiter) copySignal(ff sdk.FlowFile, seen *signal) (changed bool) {
	set := func(name, value string, replace bool) {
		if old, found := ff.Lookup(name); !found || replace && old != value {
			changed = true
			ff.Set(name, value)
		}
	}
	for name, value := range seen.Attributes {
		set(name, value, w.replaces)
	}
	for name, count := range seen.Counts {
		if name != "total" {
			set("wait.counter."+name, strconv.FormatInt(count, 10), true)
		}
	}
	set("wait.counter.total", strconv.FormatInt(seen.count(""), 10), true)
	return changed
}
