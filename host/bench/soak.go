//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// soakRuns is the soak's length, in ordinary runs.
	soakRuns    = 20
	soakSamples = 1200
	// steadyGrowth is how much more the last quarter may use than the second. In the
	// first, the archive and the provenance are still filling.
	steadyGrowth = 1.1
)

// soak runs the reference flow at full rate, and watches for growth.
func (b *bench) soak(ctx context.Context) error {
	w, err := b.referenceWork("1 KiB", 1024, false)
	if err != nil {
		return err
	}
	dir, remove, err := b.scratch()
	if err != nil {
		return err
	}
	defer remove()
	p, err := b.startRunnel(ctx, w.flow, dir)
	if err != nil {
		return err
	}
	defer p.kill()
	length := soakRuns * b.Duration
	var memory, disk []int64
	for i := range time.Duration(soakSamples) {
		if err := sleep(p.running, time.Until(p.started.Add(length/soakSamples*(i+1)))); err != nil {
			return err
		}
		used, usageErr := usageOf(p.Process.Pid)
		size, sizeErr := sizeOf(dir)
		if err := errors.Join(usageErr, sizeErr); err != nil {
			return err
		}
		memory, disk = append(memory, used.resident), append(disk, size)
	}
	if err := p.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	ran, err := finishRunnel(p, w.flow, 0)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("%s, for %.3g minutes", w.name, length.Minutes())
	b.record(work, ran)
	b.steady(work, "memory", memory)
	b.steady(work, "disk use", disk)
	return nil
}

// steady adds the target that samples, in order of time, do not grow.
func (r *report) steady(work, what string, samples []int64) {
	quarter := len(samples) / 4
	median := func(i int) int64 { return percentile(slices.Clone(samples[i*quarter:][:quarter]), 50) }
	measured := fmt.Sprintf("%s, %s, %s, %s by quarter; %s at most",
		megabytes(median(0)), megabytes(median(1)), megabytes(median(2)), megabytes(median(3)), megabytes(slices.Max(samples)))
	r.target(work, fmt.Sprintf("median %s of the last quarter within %g× the second's", what, steadyGrowth), measured, float64(median(3)) <= steadyGrowth*float64(median(1)))
}

// sizeOf adds up the files below dir, which may be deleted meanwhile.
func sizeOf(dir string) (size int64, err error) {
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
	return size, err
}
