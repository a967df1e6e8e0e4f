//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/host/bench/workloads"
)

const (
	huge = 10 * workloads.Large
	// allowedGrowth is under half of what holding a huge input would add.
	allowedGrowth = (huge - workloads.Large) / 2
)

func (b *bench) processors(ctx context.Context) error { return b.isolate(ctx, "processors") }

// comparison times workloads in Runnel and in one NiFi, which stays warm.
type comparison struct {
	settings
	report
	nifi                   *peers.NiFi
	slower, growing, broke []string
}

func (s settings) compareProcessors(ctx context.Context) (report, error) {
	chosen, err := regexp.Compile(s.Workloads)
	if err = cmp.Or(err, raiseLoopback()); err != nil {
		return report{}, err
	}
	c := &comparison{settings: s}
	c.Duration /= 30
	defer c.endNiFi()
	for _, w := range workloads.All() {
		if !chosen.MatchString(w.Name()) || ctx.Err() != nil {
			continue
		}
		if err := c.compare(ctx, w); err != nil {
			log.Printf("%s: %v", w.Name(), err)
			c.broke = append(c.broke, w.Name())
			c.endNiFi()
		}
	}
	c.exceptions("runs, with no failure", c.broke)
	c.exceptions("1× NiFi", c.slower)
	c.exceptions("constant memory, where it can stream", c.growing)
	return c.report, ctx.Err()
}

func (c *comparison) endNiFi() {
	if c.nifi != nil {
		_ = c.nifi.Close() // the whole of Dir goes at the end
	}
	c.nifi = nil
}

func (c *comparison) exceptions(target string, names []string) {
	measured := "all"
	if len(names) > 0 {
		measured = "all but " + strings.Join(names, ", ")
	}
	c.target("Every processor", target, measured, len(names) == 0)
}

func (c *comparison) compare(ctx context.Context, w workloads.Workload) (err error) {
	if c.nifi == nil {
		if c.nifi, err = peers.StartNiFi(ctx, c.Dir); err != nil {
			return err
		}
	}
	row := []string{w.Name(), "", "", "", "", ""}
	for _, size := range w.Sizes() {
		ours, theirs, err := c.race(ctx, w, size)
		if err != nil {
			return err
		}
		ratio, column := ours.rate()/theirs.rate(), 1+2*slices.Index([]int{workloads.Small, workloads.Large}, size)
		row[column], row[column+1] = ours.rateText(), times(ratio)
		work := w.Name() + " on " + humanize.IBytes(uint64(size))
		if w.Least > 0 {
			c.ratio(work, ours, theirs, w.Least)
		}
		if ratio < 1 {
			c.slower = append(c.slower, work)
		}
		if size == workloads.Large && w.Streams {
			grown, err := c.inRunnel(ctx, w, huge)
			if err != nil {
				return err
			}
			row[5] = megabytes(ours.peak) + ", " + megabytes(grown.peak)
			if grown.peak-ours.peak > allowedGrowth {
				c.growing = append(c.growing, w.Name())
			}
		}
	}
	log.Print(strings.Join(row, " | "))
	c.Processors = append(c.Processors, row)
	return nil
}

// race gives each processor one task in both systems. In a flow of several, NiFi may have two.
func (c *comparison) race(ctx context.Context, w workloads.Workload, size int) (ours, theirs result, err error) {
	if ours, err = c.inRunnel(ctx, w, size); err != nil {
		return ours, theirs, err
	}
	tunings := nifiTunings()
	if len(w.Then) == 0 {
		tunings = tunings[:2]
	}
	t := newTrial(c.settings, w, size)
	// The first round only warms it up.
	for i, tuning := range append(tunings[1:2:2], tunings...) {
		r, err := t.repeat(func() (result, error) { return t.inNiFi(ctx, c.nifi, tuning) })
		if err != nil {
			return ours, theirs, err
		}
		if i == 1 || i > 1 && r.rate() > theirs.rate() {
			theirs = r
		}
	}
	return ours, theirs, nil
}

func (c *comparison) inRunnel(ctx context.Context, w workloads.Workload, size int) (result, error) {
	t := newTrial(c.settings, w, size)
	return t.repeat(func() (result, error) { return t.inRunnel(ctx) })
}

// repeat lengthens the backlog until clearing it takes long enough to time.
func (t *trial) repeat(run func() (result, error)) (result, error) {
	const mostCopies, mostBytes = 400_000, 4 << 30
	batch := max(t.Batch, 1)
	most := max(min(mostCopies, mostBytes/len(t.input))/batch, 1) * batch
	for {
		r, err := run()
		if err != nil || r.elapsed > t.Duration/2 || t.copies == most {
			return r, err
		} else if r.items == 0 {
			return r, fmt.Errorf("%s did nothing", r.system)
		}
		t.copies = min(t.copies*int(min(math.Ceil(float64(t.Duration)/float64(r.elapsed)), 100)), most)
	}
}
