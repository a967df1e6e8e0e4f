package sandbox

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox/internal/specimen"
	"github.com/runnelhq/runnel/sdk"
)

// started runs a processor, and gives its host and instance to the test.
func started(t testing.TB, subject sdk.ProcessorType) (host sdk.Host, test *flowtest.Test, running *sdk.Processor) {
	build, running := subject.New, new(sdk.Processor)
	subject.New = func(config sdk.Config) (_ sdk.Processor, err error) {
		host = config.Host
		*running, err = build(config)
		return *running, err
	}
	test = flowtest.New(t, flowtest.Setup{Type: subject})
	require.NoError(t, test.Start())
	return host, test, running
}

func TestConcurrentTriggersHaveAnInstanceEachUntilStop(t *testing.T) {
	const sessions = 40
	source := guestType(t, "List", Limits{})
	source.Listener = true // so that only this test triggers it
	host, test, running := started(t, source)
	done := make(chan error)
	for range sessions {
		go func() {
			done <- host.Transact(context.Background(), func(s sdk.Session) error { return (*running).Trigger(t.Context(), s) })
		}()
	}
	var want []string
	for i := range sessions {
		require.NoError(t, <-done)
		want = append(want, strconv.Itoa(i+1))
	}
	instances := append([]*instance(nil), (*running).(*processor).idle...)
	require.NotEmpty(t, instances)
	require.NoError(t, test.Stop())
	require.ElementsMatch(t, want, column(test.Results(), attribute("page")))
	for _, in := range instances {
		require.True(t, in.module.IsClosed())
	}
}

// BenchmarkUpper times the engine taking queued FlowFiles of 1 KiB through the
// same processor, until they are committed.
func BenchmarkUpper(b *testing.B) {
	text := []byte(strings.Repeat("the Quick brown fox, 12 times.  ", 32))
	for _, way := range []string{"native", "plugin"} {
		b.Run(way, func(b *testing.B) {
			subject := typeNamed(specimen.Types(), "Upper")
			if way == "plugin" {
				subject = guestType(b, "Upper", Limits{})
			}
			test := flowtest.New(b, flowtest.Setup{Type: subject})
			var feeding sync.WaitGroup
			for task := range 64 {
				feeding.Go(func() {
					for i := task; i < b.N; i += 64 {
						if err := test.Feed(bytes.NewReader(text), nil); err != nil {
							b.Error(err)
						}
					}
				})
			}
			feeding.Wait()
			b.ResetTimer()
			require.NoError(b, test.Run(b.Context()))
			b.StopTimer()
			require.EqualValues(b, b.N, test.Status().Out)
			require.Empty(b, test.Status().LastError)
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	module, err := specimenModule()
	require.NoError(b, err)
	for name, cache := range map[string]string{"cold": "", "cached": b.TempDir()} {
		load := func(b *testing.B) {
			plugin, err := Load(b.Context(), module, Options{CacheDir: cache})
			require.NoError(b, err)
			require.NoError(b, plugin.Close())
		}
		b.Run(name, func(b *testing.B) {
			for load(b); b.Loop(); {
				load(b)
			}
		})
	}
}

func BenchmarkInstance(b *testing.B) {
	upper := guestType(b, "Upper", Limits{})
	for b.Loop() {
		_, err := upper.New(sdk.Config{Values: map[string]sdk.Value{}})
		require.NoError(b, err)
	}
}

// BenchmarkTenants gives the memory that each of many running plugins adds to the process,
// before and after it has been idle.
func BenchmarkTenants(b *testing.B) {
	goModule, err := specimenModule()
	require.NoError(b, err)
	for name, module := range map[string][]byte{"tiny": newTiny().finish(""), "Go": goModule} {
		b.Run(name, func(b *testing.B) {
			options := Options{CacheDir: b.TempDir()}
			var running []*processor
			run := func() {
				plugin, err := Load(b.Context(), module, options)
				require.NoError(b, err)
				p, err := plugin.Processors()[0].New(sdk.Config{Values: map[string]sdk.Value{}, Host: silentHost{}})
				require.NoError(b, err)
				require.NoError(b, p.(sdk.Starter).Start(b.Context()))
				running = append(running, p.(*processor))
				b.Cleanup(func() { require.NoError(b, errors.Join(p.(sdk.Stopper).Stop(context.Background()), plugin.Close())) })
			}
			run()
			before := residentBytes(b)
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(residentBytes(b)-before)/float64(b.N)/1e6, "MB/plugin")
			for _, p := range running[1:] {
				require.True(b, p.retireOne(0))
				require.NoError(b, p.plugin.code.unload())
			}
			b.ReportMetric(float64(residentBytes(b)-before)/float64(b.N)/1e6, "MB/idle")
		})
	}
}

type silentHost struct{ sdk.Host }

func (silentHost) Log() *slog.Logger { return slog.New(slog.DiscardHandler) }

func residentBytes(b *testing.B) int {
	runtime.GC()
	time.Sleep(200 * time.Millisecond) // for finalizers, which unmap code
	debug.FreeOSMemory()
	status, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		b.Skip("it needs Linux")
	}
	pages, err := strconv.Atoi(strings.Fields(string(status))[1])
	require.NoError(b, err)
	return pages * os.Getpagesize()
}
