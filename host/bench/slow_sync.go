//go:build linux

package main

import (
	"context"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

const syncDelay = 5 * time.Millisecond

func (b *bench) slowSync(ctx context.Context) error {
	w, err := b.referenceWork("1 KiB", 1024, false)
	if err != nil {
		return err
	}
	if b.referenceRate == 0 {
		plain, err := b.checkAndMeasure(ctx, w, b.runnel)
		if err != nil {
			return err
		}
		b.referenceRate = plain.rate()
	}
	cmd, err := b.child(ctx, "slow-sync")
	if err != nil {
		return err
	}
	p, err := startProcess(cmd)
	if err != nil {
		return err
	}
	slow, err := finishRunnel(p, w.flow, 0)
	if err != nil {
		return err
	}
	const work = "Reference flow, 1 KiB, 5 ms added to every sync"
	b.record(work, slow)
	share := slow.rate() / b.referenceRate
	b.target(work, "0.8× the rate without", times(share), share >= 0.8)
	return nil
}

func (s settings) runOnSlowDisk(ctx context.Context) (summary, error) {
	w, err := s.referenceWork("1 KiB", 1024, false)
	if err != nil {
		return summary{}, err
	}
	return s.runEngine(ctx, w.flow, func(d disk.Disk) disk.Disk { return slowDisk{d} })
}

// slowDisk delays every sync of a file or a folder.
type slowDisk struct{ disk.Disk }

func (d slowDisk) Folder(name string) (disk.Folder, error) {
	folder, err := d.Disk.Folder(name)
	return slowFolder{folder}, err
}

type slowFolder struct{ disk.Folder }

func (f slowFolder) Create(number uint32) (disk.File, error) {
	file, err := f.Folder.Create(number)
	return slowFile{file}, err
}

func (f slowFolder) Sync() error {
	defer time.Sleep(syncDelay)
	return f.Folder.Sync()
}

type slowFile struct{ disk.File }

func (f slowFile) Sync() error {
	defer time.Sleep(syncDelay)
	return f.File.Sync()
}
