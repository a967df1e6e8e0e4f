//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/runnelhq/runnel/host/bench/peers"
)

const bentoAttributes = "meta kind = \"order\"\nmeta bytes = content().length()\n"

// bentoReference is the reference flow's three steps, as the one mapping that Bento runs fastest.
const bentoReference = bentoAttributes + `root = if @kind == "order" { content().re_replace_all("id-[0-9]+", "id-XXXX") } else { deleted() }`

type object = map[string]any

type bentoRun struct {
	text     string // in Bloblang
	steps    []object
	buffered bool
	batch    int
	count    int64
	output   object
}

// bento checks Bento's output, searches for its best batch size, and measures that.
func (s settings) bento(ctx context.Context, w referenceWork, buffered bool) (result, error) {
	dir, remove, err := s.scratch()
	if err != nil {
		return result{}, err
	}
	defer remove()
	run := bentoRun{w.bloblang, w.bentoSteps, buffered, 10, 100, object{"file": object{"path": dir + `/${! @kind }-${! @bytes }/${! uuid_v4() }`, "codec": "all-bytes"}}}
	if _, err := s.runBento(ctx, run); err != nil {
		return result{}, err
	}
	if err := checkOutputs(dir, w.size, w.want); err != nil {
		return result{}, err
	}

	// Bento stops by count, not by time.
	run.output, run.batch, run.count = object{"drop": object{}}, 100, 50_000
	guess, err := s.runBento(ctx, run)
	if err != nil {
		return result{}, err
	}
	run.count = int64(guess.rate() * searchTime(w.duration).Seconds())
	best, rate, err := search([]int{100, 300, 1000}, func(batch int) (result, error) {
		run.batch = batch
		return s.runBento(ctx, run)
	})
	if err != nil {
		return result{}, err
	}
	run.batch, run.count = best, int64(rate*w.duration.Seconds())
	return s.runBento(ctx, run)
}

func (s settings) runBento(ctx context.Context, run bentoRun) (result, error) {
	program, err := peers.Bento(ctx)
	if err != nil {
		return result{}, err
	}
	dir, remove, err := s.scratch()
	if err != nil {
		return result{}, err
	}
	defer remove()
	system, config := "Bento", object{
		"http":     object{"enabled": false},
		"logger":   object{"format": "json"},
		"metrics":  object{"logger": object{}, "mapping": `root = if this != "output_sent" { deleted() }`},
		"input":    object{"generate": object{"mapping": "root = " + run.text, "interval": "", "batch_size": run.batch, "count": run.count}},
		"pipeline": object{"processors": run.steps},
		"output":   run.output,
	}
	if run.buffered {
		system, config["buffer"] = "Bento with SQLite", object{"sqlite": object{"path": filepath.Join(dir, "buffer.db")}}
	}
	text, err := json.Marshal(config)
	if err != nil {
		return result{}, err
	}
	path := filepath.Join(dir, "bento.yaml")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		return result{}, err
	}
	p, err := startProcess(exec.CommandContext(ctx, program, "-c", path))
	if err != nil {
		return result{}, err
	}
	used, err := p.wait()
	if err != nil {
		return result{}, fmt.Errorf("%w%s", err, &p.output)
	}
	var sent int64
	for line := range bytes.Lines(p.output.Bytes()) {
		var entry struct {
			Level, Name string
			Value       json.Number
		}
		if err := json.Unmarshal(line, &entry); err != nil || entry.Level == "error" {
			return result{}, fmt.Errorf("%s logged %s", system, line)
		}
		if entry.Name == "output_sent" {
			sent, _ = entry.Value.Int64() // anything else fails the count below
		}
	}
	return result{used, system, fmt.Sprint("batches of ", run.batch), sent, p.elapsed}, checkCounts(0, run.count, sent)
}
