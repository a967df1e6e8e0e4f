//go:build unix

package file_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
)

func tail(t testing.TB, more map[string]string) (test *flowtest.Test, log string) {
	log = t.TempDir() + "/app.log"
	properties := map[string]string{"Files to Tail": log}
	maps.Copy(properties, more)
	return flowtest.New(t, flowtest.Setup{Type: file.TailFile(), Properties: properties}), log
}

func appendTo(t testing.TB, path, text string) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	require.NoError(t, err)
	_, err = f.WriteString(text)
	require.NoError(t, cmp.Or(err, f.Close()))
}

func joined(results []flowtest.Result) (all string) {
	for _, result := range results {
		all += result.Content
	}
	return all
}

// rotate shifts the rotated files up, and makes the log the first of them.
func rotate(t testing.TB, log string, byCopy bool) {
	for n := 8; n > 0; n-- {
		_ = os.Rename(fmt.Sprint(log, ".", n), fmt.Sprint(log, ".", n+1)) // there may be fewer
	}
	content, err := os.ReadFile(log)
	switch {
	case err != nil:
	case byCopy:
		require.NoError(t, cmp.Or(os.WriteFile(log+".1", content, 0o644), os.Truncate(log, 0)))
	default:
		require.NoError(t, os.Rename(log, log+".1"))
	}
}

func TestNoLineIsMissedOrRepeatedThroughRotations(t *testing.T) {
	for seed := range uint64(8) {
		test, log := tail(t, map[string]string{"Rolling Filename Pattern": "app.log.*"})
		random, oneTime := rand.New(rand.NewPCG(seed, 1)), seed%2 == 0
		var written, taken, steps []string
		require.Empty(t, test.Process())
		for round := range 30 {
			for range random.IntN(6) {
				step := []string{"append", "append", "append", "rename", "copy"}[random.IntN(5)]
				if steps = append(steps, step); step != "append" {
					rotate(t, log, step == "copy")
					continue
				}
				written = append(written, fmt.Sprintln(len(written), strings.Repeat("x", random.IntN(3)*1500)))
				appendTo(t, log, written[len(written)-1])
			}
			for n := 0; oneTime && n < 10; n++ {
				_ = os.Chtimes(strings.TrimSuffix(fmt.Sprint(log, ".", n), ".0"), time.Unix(1e9, 0), time.Unix(1e9, 0)) // there may be fewer
			}
			if round == 15 {
				require.NoError(t, test.Restart())
			}
			taken, steps = slices.AppendSeq(taken, strings.Lines(joined(test.Process()))), append(steps, "tail")
			require.True(t, slices.Equal(slices.Sorted(slices.Values(written)), slices.Sorted(slices.Values(taken))), "seed %d: %d written, %d taken after %v", seed, len(written), len(taken), steps)
		}
	}
}

func TestACopyIsNotTakenBeforeOrAfterTheTruncation(t *testing.T) {
	for _, between := range []string{"", "after the copy\n"} {
		test, log := tail(t, map[string]string{"Rolling Filename Pattern": "app.log.*"})
		appendTo(t, log, "a\n")
		require.Equal(t, "a\n", joined(test.Process()))
		appendTo(t, log, "b\n"+between)
		appendTo(t, log+".1", "a\nb\n")
		require.Equal(t, "b\n"+between, joined(test.Process()))
		require.NoError(t, os.WriteFile(log, []byte("c\n"), 0o644))
		require.Equal(t, "c\n", joined(test.Process()))
	}
}

func TestLateLinesOfARenamedFileAreTaken(t *testing.T) {
	test, log := tail(t, nil)
	appendTo(t, log, "a\n")
	require.Equal(t, "a\n", joined(test.Process()))
	rotate(t, log, false)
	appendTo(t, log, "b\n")
	require.Equal(t, "b\n", joined(test.Process()))
	appendTo(t, log+".1", "late\n")
	require.Equal(t, "late\n", joined(test.Process()))
}

func TestTheNewFileWaitsForThePostRolloverPeriod(t *testing.T) {
	test, log := tail(t, map[string]string{"Rolling Filename Pattern": "app.log.*", "Post-Rollover Tail Period": "1 hour"})
	appendTo(t, log, "a\n")
	require.Equal(t, "a\n", joined(test.Process()))
	appendTo(t, log, "b\nc")
	rotate(t, log, false)
	appendTo(t, log, "d\n")
	require.Equal(t, "b\n", joined(test.Process()))
	require.NoError(t, os.Chtimes(log+".1", time.Time{}, time.Now().Add(-2*time.Hour)))
	require.Equal(t, "cd\n", joined(test.Process()))
}

func TestADeletedFileIsFinished(t *testing.T) {
	test, log := tail(t, nil)
	appendTo(t, log, "a\nunfinished")
	require.NoError(t, test.Start())
	var taken string
	awaits := func(all string) {
		require.Eventually(t, func() bool { taken += joined(test.Results()); return taken == all }, 20*time.Second, time.Millisecond)
	}
	awaits("a\n")
	require.NoError(t, os.Remove(log))
	appendTo(t, log, "b\n")
	awaits("a\nunfinishedb\n")
}

func TestAMessageIsHeldBackUntilTheNextBegins(t *testing.T) {
	test, log := tail(t, map[string]string{"Line Start Pattern": `\d`, "Max Buffer Size": "12 B"})
	for _, step := range [][2]string{{"1 a\n 2\n", ""}, {" b\r\n3 c\n", "1 a\n 2\n b\r\n"}, {" far too long\n", "3 c\n far too long\n"}} {
		appendTo(t, log, step[0])
		require.Equal(t, step[1], joined(test.Process()))
	}
}

func TestOfMultipleFilesLaterOnesAreReadWholeAndOldOnesKeepTheirPlace(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	test, _ := tail(t, map[string]string{"Tailing Mode": "Multiple files", "Base Directory": dir, "Files to Tail": ".*", "Initial Start Position": "Current Time"})
	writeAt(t, dir+"/old", "before\n", time.Now().Add(-48*time.Hour))
	require.Empty(t, test.Process())
	require.Empty(t, test.Process())
	appendTo(t, dir+"/old", "b\n")
	appendTo(t, outside+"/target", "a\n")
	require.NoError(t, os.Symlink(outside+"/target", dir+"/link"))
	require.Equal(t, "b\na\n", joined(test.Process()))
}

func TestALookupBetweenARotationAndTheNewFileForgetsNothing(t *testing.T) {
	dir := t.TempDir()
	test, _ := tail(t, map[string]string{"Tailing Mode": "Multiple files", "Base Directory": dir, "Files to Tail": `.*\.log`,
		"Initial Start Position": "Beginning of Time", "Rolling Filename Pattern": "${filename}.log.*"})
	appendTo(t, dir+"/a.log", "a\n")
	require.Equal(t, "a\n", joined(test.Process()))
	rotate(t, dir+"/a.log", false)
	require.Empty(t, test.Process())
	appendTo(t, dir+"/a.log", "b\n")
	require.Equal(t, "b\n", joined(test.Process()))
}

func TestARotatedFileThatIsTailedTooIsNotRepeated(t *testing.T) {
	for _, byCopy := range []bool{false, true} {
		dir := t.TempDir()
		properties := map[string]string{"Tailing Mode": "Multiple files", "Base Directory": dir, "Files to Tail": ".*"}
		if byCopy {
			properties["Rolling Filename Pattern"] = "${filename}.log.?"
		}
		test, _ := tail(t, properties)
		for n := range 4 {
			appendTo(t, dir+"/a.log", fmt.Sprintln("early", n))
			require.Equal(t, fmt.Sprintln("early", n), joined(test.Process()))
			appendTo(t, dir+"/a.log", fmt.Sprintln("late", n))
			rotate(t, dir+"/a.log", byCopy)
			require.Equal(t, fmt.Sprintln("late", n), joined(test.Process()))
		}
	}
}

func TestALogThatIsRotatedWhileItIsReadLosesNothing(t *testing.T) {
	test, log := tail(t, map[string]string{"Rolling Filename Pattern": "app.log.*"})
	require.Empty(t, test.Process())
	written, done := "", make(chan struct{})
	go func() {
		defer close(done)
		for n := range 4000 {
			written += fmt.Sprintln(n)
			if appendTo(t, log, fmt.Sprintln(n)); n%100 == 99 {
				assert.NoError(t, os.Rename(log, fmt.Sprintf("%s.%04d", log, n)))
				time.Sleep(time.Millisecond)
			}
		}
	}()
	for writing := true; writing; {
		select {
		case <-done:
			writing = false
		default:
		}
		require.NoError(t, test.Run(t.Context()))
	}
	require.Equal(t, written, joined(test.Results()))
}

// BenchmarkIdleTail is the cost of a trigger that finds nothing new in one directory of many logs.
func BenchmarkIdleTail(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			test, _ := tail(b, map[string]string{"Tailing Mode": "Multiple files", "Base Directory": dir, "Files to Tail": `.*\.log`, "Rolling Filename Pattern": "${filename}.log.*"})
			for n := range count {
				appendTo(b, fmt.Sprintf("%s/%d.log", dir, n), "a\n")
				appendTo(b, fmt.Sprintf("%s/%d.log.1", dir, n), "b\n")
			}
			time.Sleep(3 * time.Second) // a directory that has just changed is listed for each file
			require.Len(b, test.Process(), count)
			for b.Loop() {
				require.NoError(b, test.Run(b.Context()))
			}
		})
	}
}

func BenchmarkTailFile(b *testing.B) {
	for _, size := range []int{1 << 10, 8 << 20, 80 << 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			test, log := tail(b, nil)
			b.SetBytes(int64(size))
			for b.Loop() {
				b.StopTimer()
				require.NoError(b, os.WriteFile(log, bytes.Repeat(fmt.Appendf(nil, "%127d\n", rand.Int()), size/128), 0o644))
				b.StartTimer()
				require.NoError(b, test.Run(b.Context()))
			}
			require.EqualValues(b, b.N*size, test.Status().Written)
		})
	}
}
