package cache

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strconv"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// Notify declares the processor of that name.
func Notify() sdk.ProcessorType {
	const scope = sdk.FlowFileScope
	return sdk.ProcessorType{New: newNotifier, Descriptor: sdk.Descriptor{
		Type: standard + "Notify", Bundle: bundle, Takes: sdk.AnyNumber,
		Description: "Counts a signal in a cache, for Wait to release FlowFiles by.",
		Tags:        []string{"signal", "notify", "cache"},
		Properties: []sdk.Property{
			signalProperty(),
			{Name: "Signal Counter Name", EarlierNames: []string{"signal-counter-name"}, Default: defaultCounter, Required: true, Expressions: scope,
				Description: "Which of the signal's counters."},
			{Name: "Signal Counter Delta", EarlierNames: []string{"signal-counter-delta"}, Default: "1", Required: true, Expressions: scope,
				Description: "What to add. 0 sets the counter to zero."},
			{Name: "Signal Buffer Count", EarlierNames: []string{"signal-buffer-count"}, Kind: sdk.PositiveInteger, Default: "1", Required: true,
				Description: "How many FlowFiles a trigger takes under a Run Schedule."},
			serviceProperty(AtomicAPI, "distributed-cache-service"),
			{Name: "Attribute Cache Regular Expression", EarlierNames: []string{"attribute-cache-regex"}, Kind: sdk.Regex,
				Description: "Attributes whose names match go with the signal."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were counted."},
			{Name: sdk.Failure, Description: "FlowFiles with a blank signal, or a delta that is no number."},
		},
		Writes: []sdk.Attribute{{Name: "notified", Description: "Whether it was counted."}},
	}}
}

type notifier struct {
	host                       sdk.Host
	cache                      Map
	identifier, counter, delta sdk.Value
	copied                     *javaregex.Regexp
	buffer                     int
}

func newNotifier(c sdk.Config) (_ sdk.Processor, err error) {
	n := &notifier{
		host: c.Host, cache: mapOf(c), identifier: c.Get("Release Signal Identifier"), counter: c.Get("Signal Counter Name"), delta: c.Get("Signal Counter Delta"),
		buffer: c.Get("Signal Buffer Count").Int(),
	}
	n.copied, err = pattern.Optional(c.Get("Attribute Cache Regular Expression"))
	return n, err
}

func (n *notifier) Trigger(ctx context.Context, s sdk.Session) error {
	for range n.buffer {
		ff := s.Next()
		if ff == nil {
			break
		}
		n.notify(ctx, s, ff)
		s.Settle()
	}
	return nil
}

func (n *notifier) notify(ctx context.Context, s sdk.Session, ff sdk.FlowFile) {
	key, keyErr := keyOf(n.identifier, ff)
	counter, counterErr := n.counter.Eval(ff)
	delta, deltaErr := n.delta.EvalInt(ff)
	attributes, attributesErr := n.attributesOf(ff)
	err := errors.Join(keyErr, counterErr, deltaErr, attributesErr)
	if counter = cmp.Or(counter, defaultCounter); err == nil {
		cacheErr := n.cache.Update(ctx, s, key, "", func(e Entry) (Action, string) {
			var current signal
			if current, err = readSignal(key, e); err != nil {
				return Leave, ""
			}
			if current.Counts[counter] += delta; delta == 0 {
				current.Counts[counter] = 0
			}
			maps.Copy(current.Attributes, attributes)
			return Store, current.String()
		})
		if cacheErr != nil {
			postpone(ctx, n.host, s, cacheErr, ff)
			return
		}
	}
	if ff.Set("notified", strconv.FormatBool(err == nil)); err != nil {
		ff.Set(sdk.ErrorAttribute, err.Error())
		s.Transfer(ff, sdk.Failure)
	} else {
		s.Transfer(ff, sdk.Success)
	}
}

func (n *notifier) attributesOf(ff sdk.FlowFile) (map[string]string, error) {
	if n.copied == nil {
		return nil, nil
	}
	attributes := map[string]string{}
	for name, value := range ff.Attributes() {
		if wanted, err := n.copied.Matches(name); err != nil {
			return nil, err
		} else if wanted && name != sdk.UUID {
			attributes[name] = value
		}
	}
	return attributes, nil
}
