//go:build linux

package main

import (
	"context"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/sdk"
)

// storedFlowFile has no content. Its attributes are in the store's own structure,
// as those of NiFi's are in its own, a hash map.
type storedFlowFile struct{ stored *flowfile.Attributes }

func newStoredFlowFile(attributes map[string]string) storedFlowFile {
	var draft flowfile.Draft
	for name, value := range attributes {
		draft.Put(flowfile.Change{Name: name, Value: value})
	}
	return storedFlowFile{draft.Apply(nil, nil)}
}

func (f storedFlowFile) Lookup(name string) (string, bool) { return f.stored.Lookup(name) }

func (f storedFlowFile) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, attribute := range f.stored.List() {
			if !yield(attribute.Name, attribute.Value) {
				return
			}
		}
	}
}

func (storedFlowFile) Info() sdk.Info { return sdk.Info{} }

func (b *bench) expressions(ctx context.Context) error {
	input := map[string]string{
		"filename": "Sales-Report_2024.CSV", "uuid": "7b1f0c52-3c1e-4d0b-9a55-0f6f1c2d9e11", "path": "./", "size": "1024",
		"date": "2024-03-15 10:20:30", "line": "user id-12345 logged in from id-678",
		"json": `{"id":17,"user":{"name":"Ada","tags":["a","b","c"]},"total":12.5,"active":true}`,
	}
	cases := []struct{ text, pattern string }{
		{"${filename}", `Sales-Report_2024\.CSV`},
		{"${filename:toLower():contains('report')}", "true"},
		{"${random():mod(10):lt(3):ifElse('low', ${random():mod(10):lt(5):ifElse('middle', 'high')})}", "low|middle|high"},
		{"${hostname()}/${now():format('yyyy/MM/dd')}/${filename}", `[^/]+/\d{4}/\d\d/\d\d/Sales-Report_2024\.CSV`},
		{"${filename:substringBefore('.'):append('.json')}", `Sales-Report_2024\.json`},
		{"${line:replaceAll('id-[0-9]+', 'id-XXXX')}", "user id-XXXX logged in from id-XXXX"},
		{"${date:toDate('yyyy-MM-dd HH:mm:ss'):format('dd/MM/yyyy')}", "15/03/2024"},
		{"${json:jsonPath('$.user.name')}", "Ada"},
	}
	var texts []string
	for _, c := range cases {
		texts = append(texts, c.text)
	}
	texts = slices.Repeat(texts, timingRounds)
	each := max(b.Duration/300, 100*time.Millisecond)
	nifi, err := peers.TimeExpressions(ctx, texts, input, each)
	if err != nil {
		return err
	}
	runnel := make([]peers.Timing, len(texts))
	for i, text := range texts {
		if runnel[i], err = timeExpression(text, input, each); err != nil {
			return err
		}
	}
	mean, least := 1.0, math.Inf(1)
	for i, c := range cases {
		ours, theirs := bestRound(runnel, i), bestRound(nifi, i)
		if right := regexp.MustCompile("^(" + c.pattern + ")$"); !right.MatchString(ours.Value) || !right.MatchString(theirs.Value) {
			return fmt.Errorf("%s gave %q in Runnel and %q in NiFi", c.text, ours.Value, theirs.Value)
		}
		ratio := theirs.Nanoseconds / ours.Nanoseconds
		mean, least = mean*math.Pow(ratio, 1/float64(len(cases))), min(least, ratio)
		b.Expressions = append(b.Expressions, []string{"`" + c.text + "`", fmt.Sprintf("%.0f", ours.Nanoseconds), fmt.Sprintf("%.0f", theirs.Nanoseconds), times(ratio)})
	}
	b.target("Eight expressions", "2× NiFi, as a geometric mean", times(mean), mean >= 2)
	b.target("Eight expressions", "none slower than NiFi", times(least)+" at the least", least >= 1)
	return nil
}

// timingRounds outlast a shared core's spells at half its speed.
const timingRounds = 8

// bestRound picks one expression's, from all the rounds' timings in order.
func bestRound(timings []peers.Timing, expression int) peers.Timing {
	best := timings[expression]
	for round := range slices.Chunk(timings, len(timings)/timingRounds) {
		if round[expression].Nanoseconds < best.Nanoseconds {
			best = round[expression]
		}
	}
	return best
}

func timeExpression(text string, input map[string]string, d time.Duration) (timing peers.Timing, err error) {
	cache, err := expr.NewCache()
	if err != nil {
		return timing, err
	}
	defer cache.Close()
	program, err := cache.Compile(text, sdk.NiFi2)
	if err != nil {
		return timing, err
	}
	bound, err := program.Bind(expr.Bindings{})
	if err != nil {
		return timing, err
	}
	inputs, start, count := sdk.Inputs{FlowFile: newStoredFlowFile(input)}, time.Now(), 0
	for ; count%1000 != 0 || time.Since(start) < d; count++ {
		if timing.Value, err = bound.Eval(inputs); err != nil {
			return timing, err
		}
	}
	timing.Nanoseconds = float64(time.Since(start)) / float64(count)
	return timing, nil
}
