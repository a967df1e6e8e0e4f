// Package specimen has the processors that the sandbox's tests run both natively
// and as a plugin.
package specimen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// Types gives them all.
func Types() []sdk.ProcessorType {
	return []sdk.ProcessorType{
		declare("Upper", nil, each(upper)),
		declare("Inspect", nil, each(inspect)),
		declare("Stream", nil, each(stream)),
		declare("Split", nil, each(split)),
		declare("Misbehave", nil, each(misbehave)),
		declare("Look", nil, each(look)),
		declare("Number", nil, each(number)),
		declare("Merge", nil, func(sdk.Config) (sdk.Processor, error) { return sdk.TriggerFunc(merge), nil }),
		declare("Lifecycle", func(d *sdk.Descriptor) { d.Serial = true }, func(c sdk.Config) (sdk.Processor, error) {
			return &lifecycle{c.Host}, nil
		}),
		declare("List", func(d *sdk.Descriptor) { d.Input = sdk.InputForbidden }, func(sdk.Config) (sdk.Processor, error) {
			return sdk.TriggerFunc(list), nil
		}),
		declare("Route", func(d *sdk.Descriptor) {
			d.Properties = []sdk.Property{
				{Name: "Template", Expressions: sdk.FlowFileScope, Default: "none"},
				{Name: "Low", Kind: sdk.Integer}, {Name: "High", Kind: sdk.Integer, Default: "10"},
			}
			d.Dynamic = &sdk.DynamicProperty{Expressions: sdk.FlowFileScope, Routes: true}
		}, newRoute),
	}
}

func declare(name string, adjust func(*sdk.Descriptor), build func(sdk.Config) (sdk.Processor, error)) sdk.ProcessorType {
	t := sdk.ProcessorType{New: build}
	t.Type, t.Relationships = name, []sdk.Relationship{{Name: sdk.Success}, {Name: sdk.Failure}}
	if adjust != nil {
		adjust(&t.Descriptor)
	}
	return t
}

func each(f sdk.Each) func(sdk.Config) (sdk.Processor, error) {
	return func(sdk.Config) (sdk.Processor, error) { return f, nil }
}

func upper(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	content, err := ff.Bytes(1 << 20)
	if err != nil {
		return "", err
	}
	out := make([]byte, len(content))
	for i, c := range content {
		if c-'a' < 26 {
			c -= 'a' - 'A'
		}
		out[i] = c
	}
	ff.Set("case", "upper")
	return sdk.Success, ff.SetBytes(out)
}

// inspect writes down what it sees of a FlowFile.
func inspect(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	var seen strings.Builder
	ff.Delete("gone")
	ff.Set("long", ff.Get("long")+"!")
	for name, value := range ff.Attributes() {
		fmt.Fprintf(&seen, "%s:%d ", name, len(value))
	}
	_, empty := ff.Lookup("empty")
	_, gone := ff.Lookup("gone")
	info := ff.Info()
	fmt.Fprint(&seen, empty, gone, info.Size, info.ID > 0, info.Entered >= info.LineageStart, time.Since(time.UnixMilli(info.Queued)) < time.Hour)

	earlier := ff.Reader()
	if _, err := io.Copy(io.Discard, earlier); err != nil {
		return "", err
	}
	ff.Slice(0, 1)
	_, err := earlier.Seek(-3, io.SeekEnd)
	tail, tailErr := io.ReadAll(earlier)
	head, headErr := io.ReadAll(ff.Reader())
	fmt.Fprintf(&seen, " %s %s", head, tail)

	ff.Penalize()
	s.Report(ff, sdk.Event{Type: sdk.Fetch, TransitURI: "test://inspect", Details: "seen"})
	s.Count("inspected", 2)
	err = errors.Join(err, tailErr, headErr, ff.SetBytes([]byte(seen.String())))
	_, abandonedErr := ff.Writer().Write([]byte("never closed"))
	return sdk.Success, errors.Join(err, abandonedErr)
}

func stream(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	return sdk.Success, sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(r, strings.NewReader("."), ff.Reader()))
		return err
	})
}

// split makes a FlowFile of each byte.
func split(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	for i := range ff.Size() {
		part := s.Clone(ff)
		part.Slice(i, 1)
		part.Set("index", strconv.FormatInt(i, 10))
		if _, err := io.ReadAll(part.Reader()); err != nil {
			return "", err
		}
		s.Transfer(part, sdk.Success)
		if part.Size() != 1 {
			return "", errors.New("the part changed")
		}
	}
	s.Remove(ff)
	return sdk.Handled, nil
}

// merge joins the FlowFiles of each bin in threes.
func merge(_ context.Context, s sdk.Session) error {
	if ff := s.Next(); ff != nil {
		s.Hold(ff, ff.Get("bin"))
	}
	for _, bin := range s.Bins() {
		if bin.Count < 3 {
			continue
		}
		parts := s.Release(bin.Name)
		merged := s.Create(parts...)
		var readers []io.Reader
		for _, part := range parts {
			readers = append(readers, part.Reader())
			s.Remove(part)
		}
		if err := sdk.Import(merged, io.MultiReader(readers...)); err != nil {
			return err
		}
		merged.Set("bytes", strconv.FormatInt(bin.Bytes, 10))
		s.Transfer(merged, sdk.Success)
	}
	return nil
}

func increment(state sdk.State, key string) int {
	last, _ := state.Get(key)
	n, _ := strconv.Atoi(last)
	state.Set(key, strconv.Itoa(n+1))
	return n + 1
}

func number(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	ff.Set("number", strconv.Itoa(increment(s.State(sdk.NodeState), "last")))
	shared := s.State(sdk.ClusterState)
	ff.Set("shared", fmt.Sprint(maps.Collect(shared.All())))
	for key := range shared.All() {
		shared.Delete(key)
	}
	shared.Set(ff.Get("number"), "seen")
	if ff.Get("fail") != "" {
		return "", errors.New(ff.Get("fail"))
	}
	s.After(func(error) {})
	return sdk.Success, nil
}

func list(_ context.Context, s sdk.Session) error {
	page := increment(s.State(sdk.NodeState), "page")
	ff := s.Create()
	ff.Set("page", strconv.Itoa(page))
	if s.Transfer(ff, sdk.Success); page < 3 && s.IsSource() && s.HasRoom(sdk.Success) {
		s.Unfinished()
	}
	return nil
}

func misbehave(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	ff.Set("touched", "yes")
	switch ff.Get("do") {
	case "error":
		return "", errors.New("bad data")
	case "panic":
		panic("out of cheese")
	case "nil":
		var missing *int
		return strconv.Itoa(*missing), nil //nolint:govet // the fault is the point
	case "twice":
		s.Remove(ff)
	case "nowhere":
		return "nowhere", nil
	case "requeue":
		ff.Delete("do")
		ff.Set("requeued", "yes")
		s.Requeue(ff)
		return sdk.Handled, nil
	case "park":
		if due := time.UnixMilli(ff.Info().Queued + 300); time.Now().Before(due) {
			s.WakeAt(due)
			s.Park(ff, due)
			return sdk.Handled, nil
		}
	case "yield":
		s.Yield()
	case "spin":
		for ff != nil { //nolint:revive,staticcheck // as above
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "hoard":
		for hoard := [][]byte{nil}; len(hoard) > 0; {
			hoard = append(hoard, make([]byte, 8<<20))
		}
	}
	return sdk.Success, nil
}

// look tells what it can see of the world.
func look(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	_, err := os.ReadDir("/")
	before := time.Now()
	time.Sleep(2 * time.Millisecond)
	fmt.Println("to \x1b[2Jthe console")
	ff.Set("now", strconv.FormatInt(time.Now().Unix(), 10))
	return sdk.Success, ff.SetBytes(fmt.Append(nil, len(os.Environ()), len(os.Args), err != nil, time.Since(before) >= 2*time.Millisecond))
}

type lifecycle struct{ host sdk.Host }

func (l *lifecycle) Start(ctx context.Context) error {
	l.host.Log().WithGroup("run").With("step", 1).Info("started", "stopped", ctx.Err() != nil)
	return nil
}

func (l *lifecycle) Trigger(ctx context.Context, s sdk.Session) error {
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		name := ff.Get("name")
		s.After(func(err error) { l.host.Log().Info(fmt.Sprint("after ", name, ": ", err)) })
		if name == "bad" {
			return "", errors.New("undone")
		}
		return sdk.Success, nil
	}).Trigger(ctx, s)
}

func (l *lifecycle) Stop(context.Context) error {
	l.host.Log().Info("stopped")
	return nil
}

// standIn is metadata that is no FlowFile.
type standIn map[string]string

func (s standIn) Lookup(name string) (string, bool)     { return s[name], s[name] != "" }
func (s standIn) Attributes() iter.Seq2[string, string] { return maps.All(s) }
func (standIn) Info() sdk.Info                          { return sdk.Info{Size: 42} }

func newRoute(c sdk.Config) (sdk.Processor, error) {
	if c.Get("Low").Int() > c.Get("High").Int() {
		return nil, errors.Join(sdk.Invalid("Low", "is above High"), sdk.Unsupported("High", "is below Low"))
	}
	rule, err := c.Compile(c.Annotation)
	if err != nil {
		return nil, fmt.Errorf("the rule: %w", err)
	}
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		state := s.State(sdk.NodeState)
		state.Set("kept", "from state")
		text, err := c.Get("Template").EvalWith(sdk.Inputs{
			FlowFile: ff, Extra: map[string]string{"extra": "more"}, State: state, Escape: strconv.Quote,
		})
		ruled, ruleErr := rule.Eval(sdk.Inputs{FlowFile: standIn{"colour": "made up"}})
		if err = errors.Join(err, ruleErr); err != nil {
			return "", err
		}
		ff.Set("text", text)
		ff.Set("rule", fmt.Sprint(ruled, " ", rule.IsPredicate(), c.Get("Low").IsSet, c.Dialect))
		for _, route := range c.Dynamic {
			if matched, err := route.Eval(ff); matched == "true" && route.Expression.IsPredicate() || err != nil {
				return route.Name, err
			}
		}
		return sdk.Success, nil
	}), nil
}
