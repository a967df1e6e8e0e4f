package crashtest

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store/disk/simdisk"
)

var (
	cuts      = flag.Int("cuts", 400, "how many power cuts to simulate")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first history")
	sabotage  = flag.Bool("sabotage", false, "check that the test notices the loss of each sync")
)

// simulate runs histories, several at a time, until one fails or there have been
// enough power cuts.
func simulate(wanted int, hook simdisk.Hook) (done int, err error) {
	var seed atomic.Uint64
	seed.Store(*firstSeed - 1)
	var mu sync.Mutex
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for more := true; more; {
				n, failure := runHistory(seed.Add(1), hook)
				mu.Lock()
				if done += n; err == nil {
					err = failure
				}
				more = err == nil && done < wanted
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return done, err
}

func TestCrashesLoseAndDoubleNothing(t *testing.T) {
	done, err := simulate(*cuts, nil)
	require.NoError(t, err)
	t.Logf("%d power cuts", done)
}

// syncSite names the line that asked for a sync, and the function that called that one.
func syncSite(op simdisk.Op) string {
	if op != simdisk.Sync && op != simdisk.SyncFolder {
		return ""
	}
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.Contains(frame.Function, "/host/store") && !strings.Contains(frame.Function, "simdisk") {
			caller, _ := frames.Next()
			return fmt.Sprintf("%s:%d from %s", filepath.Base(frame.File), frame.Line, filepath.Ext(caller.Function)[1:])
		}
	}
	return ""
}

func TestEverySyncIsNeeded(t *testing.T) {
	if !*sabotage {
		t.Skip("run with -sabotage")
	}
	var mu sync.Mutex
	sites := map[string]bool{}
	_, err := simulate(1000, func(op simdisk.Op, _ string) error {
		mu.Lock()
		defer mu.Unlock()
		sites[syncSite(op)] = true
		return nil
	})
	require.NoError(t, err)
	delete(sites, "")
	require.NotEmpty(t, sites)

	for _, site := range slices.Sorted(maps.Keys(sites)) {
		t.Run(site, func(t *testing.T) {
			done, err := simulate(20_000, func(op simdisk.Op, _ string) error {
				if syncSite(op) == site {
					return simdisk.ErrSkip
				}
				return nil
			})
			require.Error(t, err, "nothing broke without this sync")
			t.Logf("after %d power cuts: %.200v", done, err)
		})
	}
}
