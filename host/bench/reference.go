//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"
)

// referenceWork is the reference flow over one kind of text.
type referenceWork struct {
	name       string
	flow       flowFile
	bloblang   string // makes the same text in Bento
	bentoSteps []object
	size       int
	want       string
	duration   time.Duration
}

// referenceWork takes the first bytes of the flow's text. If it is to be distinct,
// a counter replaces the digits of its first id.
func (s settings) referenceWork(name string, size int, distinct bool) (referenceWork, error) {
	w := referenceWork{name: "Reference flow, " + name, bentoSteps: []object{{"mutation": bentoReference}}, size: size, duration: s.Duration}
	source, err := os.ReadFile(s.Reference)
	if err != nil {
		return w, err
	}
	if err := yaml.Unmarshal(source, &w.flow); err != nil {
		return w, err
	}
	text, ids := w.flow.Parameters["text"], regexp.MustCompile(`id-([0-9]+)`)
	if len(text) < size || !ids.MatchString(text[:size]) {
		return w, fmt.Errorf("%s needs a parameter `text` of %d bytes or more, with an id in it", s.Reference, size)
	}
	text = text[:size]
	w.want, w.bloblang = ids.ReplaceAllString(text, "id-XXXX"), strconv.Quote(text)
	generate := w.flow.Processors[0].Properties
	w.flow.Parameters, generate["Custom Text"] = nil, text
	if distinct {
		digits := ids.FindStringSubmatchIndex(text)[2:]
		before, after := text[:digits[0]], text[digits[1]:]
		// Custom Text is evaluated once for each batch.
		generate["Batch Size"], generate["Custom Text"] = "1", before+"${nextInt():mod(90000):plus(10000)}"+after
		w.bloblang = fmt.Sprintf(`%q + (count("id") %% 90000 + 10000).string() + %q`, before, after)
		w.duration /= 3
	}
	return w, nil
}

func (b *bench) checkAndMeasure(ctx context.Context, w referenceWork, run system) (result, error) {
	if err := b.checkFlow(ctx, run, w.flow, letRun, w.size, w.want); err != nil {
		return result{}, err
	}
	r, err := run(ctx, w.flow, letRun, w.duration)
	if err == nil {
		b.record(w.name, r)
	}
	return r, err
}

// bentoTarget is how many times as fast as Bento Runnel should be.
type bentoTarget struct {
	buffered bool
	least    float64
}

func (b *bench) compareReference(ctx context.Context, name string, size int, distinct bool, targets ...bentoTarget) (ours result, err error) {
	w, err := b.referenceWork(name, size, distinct)
	if err != nil {
		return ours, err
	}
	if ours, err = b.checkAndMeasure(ctx, w, b.runnel); err != nil {
		return ours, err
	}
	nifi, err := b.checkAndMeasure(ctx, w, b.nifi)
	if err != nil {
		return ours, err
	}
	b.ratio(w.name, ours, nifi, 10)
	for _, target := range targets {
		bento, err := b.bento(ctx, w, target.buffered)
		if err != nil {
			return ours, err
		}
		b.record(w.name, bento)
		b.ratio(w.name, ours, bento, target.least)
	}
	return ours, nil
}

func (b *bench) smallReference(ctx context.Context) error {
	_, err := b.compareReference(ctx, "100 B", 100, false, bentoTarget{least: 2})
	return err
}

func (b *bench) largeReference(ctx context.Context) error {
	ours, err := b.compareReference(ctx, "1 KiB", 1024, false, bentoTarget{least: 1}, bentoTarget{buffered: true, least: 3})
	if err == nil {
		b.referenceRate = ours.rate()
	}
	return err
}

func (b *bench) distinctReference(ctx context.Context) error {
	_, err := b.compareReference(ctx, "1 KiB, each distinct", 1024, true, bentoTarget{least: 1})
	return err
}
