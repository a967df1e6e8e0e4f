//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/runnelhq/runnel/host/bench/peers"
)

func (b *bench) describeMachine() (string, error) {
	jdk, err := peers.FindJDK()
	if err != nil {
		return "", err
	}
	var system unix.Sysinfo_t
	if err := unix.Sysinfo(&system); err != nil {
		return "", err
	}
	model := runtime.GOARCH
	cpus, _ := os.ReadFile("/proc/cpuinfo") // not every architecture names its model
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(cpus); match != nil {
		model = string(match[1])
	}
	rate, sync, err := b.measureDisk()
	return fmt.Sprintf(`- Machine: %d cores of %s, %.0f GiB, Linux. The disk writes %s/s, and syncs 4 KiB in %s.
- Runs last %.0f seconds; those with distinct content, and the idle one, a third of that. The kill comes once the queue is full. Runnel (%s) has its defaults: every step is synced and has provenance.
- NiFi is the flow controller, repositories and processors of %s on Java %s, without the web server. It does not sync. It has a 2 GB heap and no content archive, and a lighter stand-in replaces UpdateAttribute. The expression engine is that of %s; each expression has its best of eight rounds.
- Bento is %s. It keeps nothing, or with SQLite its input, unsynced.
- Each peer has the best settings of a short search, which follows NiFi's warm-up.
`, runtime.NumCPU(), model, float64(system.Totalram)*float64(system.Unit)/(1<<30), megabytes(rate), sync.Round(time.Microsecond),
		b.Duration.Seconds(), runtime.Version(), peers.ControllerVersion, jdk.Version, peers.ExpressionVersion, peers.BentoVersion), err
}

// measureDisk gives the bytes a second of the best long synced write, and the
// median time of a short one.
func (b *bench) measureDisk() (rate int64, sync time.Duration, err error) {
	dir, remove, err := b.scratch()
	if err != nil {
		return 0, 0, err
	}
	defer remove()
	// A virtual disk is slow the first time that a block is written.
	for range 3 {
		large, start := filepath.Join(dir, "large"), time.Now()
		if err := writeLargeFile(large); err != nil {
			return 0, 0, err
		}
		rate = max(rate, int64(largeFileSize/time.Since(start).Seconds()))
		if err := os.Remove(large); err != nil {
			return 0, 0, err
		}
	}

	file, err := os.Create(filepath.Join(dir, "small"))
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	syncs, page := make([]time.Duration, 101), bytes.Repeat([]byte{1}, 4096)
	for i := range syncs {
		start := time.Now()
		_, err := file.Write(page)
		if err := errors.Join(err, file.Sync()); err != nil {
			return 0, 0, err
		}
		syncs[i] = time.Since(start)
	}
	return rate, percentile(syncs, 50), nil
}

// percentile is the least sample that so many percent do not exceed.
func percentile[T ~int64](samples []T, percent int) T {
	slices.Sort(samples)
	return samples[(len(samples)*percent+99)/100-1]
}
