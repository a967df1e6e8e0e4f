package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flowrun"
	"github.com/runnelhq/runnel/sdk/units"
)

func progressLine(s flowrun.Summary) string {
	var entered, failed int64
	for _, p := range s.Processors {
		if p.IsSource() {
			entered += p.Out
		}
		failed += p.Dropped + p.Errors
	}
	return fmt.Sprintf("%s  %s in  %s queued  %s failed", s.Elapsed.Round(time.Second),
		humanize.Comma(entered), humanize.Comma(s.Queued()), humanize.Comma(failed))
}

// report prints the summary, and gives the run's error along with any failures.
func (f *runFlags) report(out io.Writer, s *flowrun.Summary, err error) error {
	if f.json {
		err = errors.Join(err, printSummaryJSON(out, s))
	} else {
		err = errors.Join(err, printSummary(out, s, f.data))
	}
	for _, p := range s.Processors {
		if p.Dropped > 0 {
			err = errors.Join(err, fmt.Errorf("%s dropped %s through its auto-terminated failure relationship, such as %s", p.Label, plural(p.Dropped, "FlowFile"), p.LastDrop))
		}
		if p.Errors > 0 {
			err = errors.Join(err, fmt.Errorf("%s had %s; last error: %s", p.Label, plural(p.Errors, "error"), p.LastError))
		}
	}
	return err
}

func printSummary(out io.Writer, s *flowrun.Summary, dataDir string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "PROCESSOR\tTYPE\t%11s\t%11s\n", "IN", "OUT")
	for _, p := range s.Processors {
		name := "(unknown)"
		if p.Type != nil {
			name = p.Type.Name()
		}
		fmt.Fprintf(table, "%s\t%s\t%11s\t%11s\n", console.Line(p.Label), name, humanize.Comma(p.In), humanize.Comma(p.Out))
	}
	fmt.Fprintln(table)
	for _, p := range s.Processors {
		if p.Expired > 0 {
			fmt.Fprintf(table, "%s expired before %s.\n", plural(p.Expired, "FlowFile"), console.Line(p.Label))
		}
	}
	fmt.Fprintf(table, "Ran for %s. ", s.Elapsed.Round(time.Millisecond))
	if len(s.Waiting) == 0 {
		fmt.Fprintln(table, "Nothing is queued.")
	} else {
		fmt.Fprintf(table, "Queued in %s for the next run:\n", dataDir)
	}
	for _, w := range s.Waiting {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", console.Line(w.Label), plural(w.Count, "FlowFile"), units.FormatSize(w.Bytes), console.Line(w.Reason))
	}
	return table.Flush()
}

func printSummaryJSON(out io.Writer, s *flowrun.Summary) error {
	type processor struct {
		Name    string `json:"name"`
		Type    string `json:"type"`
		In      int64  `json:"in"`
		Out     int64  `json:"out"`
		Dropped int64  `json:"dropped"`
		Expired int64  `json:"expired"`
		Errors  int64  `json:"errors"`
	}
	type queue struct {
		Connection string `json:"connection"`
		Count      int64  `json:"count"`
		Bytes      int64  `json:"bytes"`
		Reason     string `json:"reason,omitempty"`
	}
	line := struct {
		Seconds    float64     `json:"seconds"`
		Queued     int64       `json:"queued"`
		Processors []processor `json:"processors"`
		Queues     []queue     `json:"queues"`
	}{s.Elapsed.Seconds(), s.Queued(), []processor{}, []queue{}}
	for _, p := range s.Processors {
		line.Processors = append(line.Processors, processor{p.Name, typeOf(p), p.In, p.Out, p.Dropped, p.Expired, p.Errors})
	}
	for _, w := range s.Waiting {
		line.Queues = append(line.Queues, queue{w.Label, w.Count, w.Bytes, w.Reason})
	}
	return jsonLines(out).Encode(line)
}

func typeOf(p engine.Status) string {
	if p.Type == nil {
		return ""
	}
	return p.Type.Type
}
