package parity_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/sdk"
)

func TestMain(m *testing.M) {
	unix.Umask(0o022) // new files' modes are compared
	// Each case opens a data directory, whose syncs would take most of the time.
	if os.Getenv("TMPDIR") == "" && unix.Access("/dev/shm", unix.W_OK) == nil {
		_ = os.Setenv("TMPDIR", "/dev/shm")
	}
	os.Exit(m.Run())
}

// comparableProcessors leaves out UpdateAttribute, whose jar is not to be had.
func comparableProcessors() []sdk.ProcessorType {
	return slices.DeleteFunc(builtin.Processors(), func(p sdk.ProcessorType) bool { return p.Name() == "UpdateAttribute" })
}

func processorNamed(t *testing.T, name string) sdk.ProcessorType {
	all := comparableProcessors()
	i := slices.IndexFunc(all, func(p sdk.ProcessorType) bool { return p.Name() == name })
	require.GreaterOrEqual(t, i, 0, "%q cannot be compared", name)
	return all[i]
}

func forEachSuite(t *testing.T, visit func(*testing.T, release, sdk.ProcessorType, suite)) {
	for _, r := range releases() {
		for _, p := range comparableProcessors() {
			t.Run(r.name+"/"+p.Name(), func(t *testing.T) {
				t.Parallel()
				if s := loadSuite(t, p.Name()); s.covers(r) {
					visit(t, r, p, s)
				}
			})
		}
	}
}

func TestRunnelAnswersAsNiFiDid(t *testing.T) {
	forEachSuite(t, func(t *testing.T, r release, p sdk.ProcessorType, s suite) {
		recordings := readRecordings(t, r, p.Name())
		require.Equal(t, len(s.Cases), len(recordings), "cases and recordings differ in number; %s", rerecord)
		for _, c := range s.Cases {
			t.Run(c.Name, func(t *testing.T) {
				recorded, ok := recordings[c.heading(t)]
				require.True(t, ok, "the case is new or has changed; %s", rerecord)
				answer := ask(t, &runnel{dialect: r.dialect}, p.Name(), c.question)
				if reason := c.Differs[r.name]; reason != "" {
					require.NotEqual(t, recorded.nifi, answer, "Runnel agrees with %s, though the case says: %s", r, reason)
					require.Equal(t, recorded.runnel, answer, "Runnel differs from %s in another way than is recorded", r)
				} else {
					require.Equal(t, recorded.nifi, answer, "expected is from %s, and actual from Runnel", r)
				}
			})
		}
	})
}
