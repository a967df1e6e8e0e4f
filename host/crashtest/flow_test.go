package crashtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

// Content is a list of items. Each names itself and can be made again from its
// number, so any wrong, missing or misplaced byte shows.
func itemText(number int) string {
	length := []int{0, 10, 100, 700}[number%4]
	if number%97 == 0 {
		length = 20_000 // large content, in a file of its own
	}
	name := strconv.Itoa(number)
	return name + ":" + strings.Repeat(name, length/len(name)) + ";"
}

func readItems(ff sdk.FlowFile) (numbers []int, text string, err error) {
	data, err := io.ReadAll(ff.Reader())
	if err != nil {
		return nil, "", err
	}
	for rest := string(data); rest != ""; {
		name, _, _ := strings.Cut(rest, ":")
		number, _ := strconv.Atoi(name)
		var ok bool
		if rest, ok = strings.CutPrefix(rest, itemText(number)); !ok {
			return nil, "", fmt.Errorf("%w: wrong content %.40q", errBroken, rest)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) == 0 || ff.Get("first") != strconv.Itoa(numbers[0]) {
		return nil, "", fmt.Errorf("%w: attribute %q on items %v", errBroken, ff.Get("first"), numbers)
	}
	return numbers, string(data), nil
}

func add(state sdk.State, key string, delta int) {
	text, _ := state.Get(key)
	n, _ := strconv.Atoi(text)
	state.Set(key, strconv.Itoa(n+delta))
}

var errFlaky = errors.New("flaky")

type stepFunc func(s sdk.Session, ff sdk.FlowFile, numbers []int, text string) (string, error)

// each makes a step that checks its input, and that sometimes fails after its
// work, which must then be undone.
func (m *model) each(fn stepFunc) sdk.Processor {
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		numbers, text, err := readItems(ff)
		if err != nil {
			return "", m.note(err)
		}
		relationship, err := fn(s, ff, numbers, text)
		if err == nil && rand.IntN(30) == 0 {
			return "", errFlaky
		}
		return relationship, err
	})
}

func (m *model) steps() map[string]sdk.Processor {
	return map[string]sdk.Processor{
		"tag": m.each(func(_ sdk.Session, ff sdk.FlowFile, numbers []int, _ string) (string, error) {
			ff.Set("priority", strconv.Itoa(numbers[0]*7%13))
			ff.Set("trail", ff.Get("trail")+".")
			ff.Delete(sdk.ErrorAttribute)
			if numbers[0]%5 == 0 {
				ff.Penalize()
			}
			return sdk.Success, nil
		}),
		"rewrite": m.each(func(_ sdk.Session, ff sdk.FlowFile, _ []int, text string) (string, error) {
			return sdk.Success, sdk.Import(ff, strings.NewReader(text))
		}),
		"count": m.each(func(s sdk.Session, _ sdk.FlowFile, numbers []int, _ string) (string, error) {
			add(s.State(sdk.NodeState), "items", len(numbers))
			return sdk.Success, nil
		}),
		"split": m.each(func(s sdk.Session, ff sdk.FlowFile, numbers []int, _ string) (string, error) {
			var offset int64
			for _, number := range numbers {
				child, length := s.Clone(ff), int64(len(itemText(number)))
				child.Slice(offset, length)
				child.Set("first", strconv.Itoa(number))
				s.Transfer(child, sdk.Success)
				offset += length
			}
			s.Remove(ff)
			return sdk.Handled, nil
		}),
		"merge": sdk.TriggerFunc(m.merge),
	}
}

func (m *model) merge(_ context.Context, s sdk.Session) error {
	for ff := s.Next(); ff != nil; ff = s.Next() {
		s.Hold(ff, ff.Get("trail"))
	}
	for _, bin := range s.Bins() {
		if bin.Count < 3 && !m.finishing.Load() {
			continue
		}
		parts := s.Release(bin.Name)
		if len(parts) == 0 {
			continue // another task has it
		}
		merged := s.Create(parts...)
		merged.Set("first", parts[0].Get("first"))
		w := merged.Writer()
		for _, part := range parts {
			if _, err := io.Copy(w, part.Reader()); err != nil {
				return m.note(err)
			}
			s.Remove(part)
		}
		if err := w.Close(); err != nil {
			return err
		}
		s.Transfer(merged, sdk.Success)
		s.Settle()
	}
	return nil
}

// sink delivers to the model's outside world, and counts each item in its state.
func (m *model) sink(name string) sdk.Processor {
	return m.each(func(s sdk.Session, ff sdk.FlowFile, numbers []int, _ string) (string, error) {
		for _, number := range numbers {
			m.deliver(name, number, ff.Get(sdk.UUID))
			add(s.State(sdk.NodeState), strconv.Itoa(number), 1)
		}
		return sdk.Success, nil
	})
}

const source = "source"

// buildFlow makes a random tree of steps from the source, with a sink on each branch.
func (m *model) buildFlow() (*flow.Flow, *plan.Catalog, error) {
	root, catalog := flow.NewGroup("root", "root"), &plan.Catalog{}
	var errs []error
	addNode := func(name, from string, d sdk.Descriptor, p sdk.Processor) {
		d.Type = name
		d.Relationships = []sdk.Relationship{{Name: sdk.Success, AutoTerminated: true}}
		errs = append(errs, catalog.AddProcessors(sdk.ProcessorType{Descriptor: d, New: func(config sdk.Config) (sdk.Processor, error) {
			if name == source {
				m.source = config.Host
			}
			return p, nil
		}}))
		processor := flow.NewProcessor(name, name, name)
		processor.ConcurrentTasks, processor.PenaltyDuration, processor.YieldDuration = 1+m.random.IntN(2), "1 ms", "1 ms"
		root.Processors = append(root.Processors, processor)
		if from != "" {
			c := flow.NewConnection(from+">"+name, from, name, sdk.Success)
			c.Prioritizers = [][]string{nil, nil, {flow.PriorityAttribute}, {flow.NewestFirst}}[m.random.IntN(4)]
			root.Connections = append(root.Connections, c)
		}
	}

	addNode(source, "", sdk.Descriptor{Input: sdk.InputForbidden, Listener: true}, sdk.TriggerFunc(nil))
	kinds, steps, names := []string{"tag", "rewrite", "count", "split", "merge"}, m.steps(), []string{source}
	for i := range 1 + m.random.IntN(5) {
		kind := kinds[m.random.IntN(len(kinds))]
		name := fmt.Sprint(kind, " ", i)
		addNode(name, names[i], sdk.Descriptor{WhenEmpty: kind == "merge"}, steps[kind])
		names = append(names, name)
	}
	addNode("sink 1", names[len(names)-1], sdk.Descriptor{Effects: true}, m.sink("sink 1"))
	if m.random.IntN(2) == 0 {
		addNode("sink 2", names[m.random.IntN(len(names))], sdk.Descriptor{Effects: true}, m.sink("sink 2"))
	}
	return &flow.Flow{Root: root}, catalog, errors.Join(errs...)
}
