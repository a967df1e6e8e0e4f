//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// result is one system's measured run.
type result struct {
	usage
	system, tuning string
	items          int64
	elapsed        time.Duration
}

func (r result) rate() float64 { return float64(r.items) / r.elapsed.Seconds() }

// report holds the rows of the tables.
type report struct{ Targets, Runs, Processors, Expressions [][]string }

func (r *report) target(work, target, measured string, met bool) {
	row := []string{work, target, measured, "**no**"}
	if met {
		row[3] = "yes"
	}
	log.Print(strings.Join(row, " | "))
	r.Targets = append(r.Targets, row)
}

// ratio adds the target that ours is at least so many times as fast as theirs.
func (r *report) ratio(work string, ours, theirs result, least float64) {
	ratio := ours.rate() / theirs.rate()
	r.target(work, fmt.Sprintf("%g× %s", least, theirs.system), times(ratio), ratio >= least)
}

// times rounds down, so that a near miss never reads as the target.
func times(ratio float64) string { return fmt.Sprintf("%.2f×", math.Floor(ratio*100)/100) }

func megabytes(bytes int64) string { return humanize.Comma(bytes/1e6) + " MB" }

func whole(rate float64) string { return humanize.Comma(int64(rate)) }

func (r result) rateText() string {
	if r.rate() < 100 {
		return fmt.Sprintf("%.2f", r.rate())
	}
	return whole(r.rate())
}

func (r *report) record(work string, run result) {
	row := []string{
		work, run.system, run.rateText(), humanize.SIWithDigits(run.cpu.Seconds()/float64(run.items), 1, "s"),
		megabytes(run.peak), megabytes(int64(float64(run.written)/run.elapsed.Seconds())) + "/s", run.tuning,
	}
	if run.peak == 0 {
		row[4] = ""
	}
	log.Print(strings.Join(row, " | "))
	r.Runs = append(r.Runs, row)
}

func (r *report) markdown() string {
	return table(r.Targets, "Work", "Target", "Measured", "Met") +
		table(r.Runs, "Work", "System", "Items a second", "CPU an item", "Peak memory", "Disk writes", "Settings") +
		table(r.Processors, "Workload", "1 KiB, a second", "To NiFi", "8 MiB, a second", "To NiFi", "Peak memory at 8 and 80 MiB") +
		table(r.Expressions, "Expression", "Runnel, ns", "NiFi, ns", "Ratio")
}

func table(rows [][]string, header ...string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
	}
	return text.String()
}
