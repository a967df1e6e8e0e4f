package parity_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

// release is a version of NiFi, and the dialect that follows it.
type release struct {
	name, version string
	dialect       sdk.Dialect
}

func releases() []release {
	return []release{{"nifi2", "2.6.0", sdk.NiFi2}, {"nifi1", "1.28.1", sdk.NiFi1}}
}

func (r release) String() string { return "NiFi " + r.version + "'s test runner" }

func (r release) path(name string) string { return filepath.Join("testdata", r.name, name) }

// recording is NiFi's answer to a case and, if that is declared to differ, Runnel's.
type recording struct{ nifi, runnel string }

const (
	caseMark   = "\n## "
	runnelMark = "-- Runnel, on purpose:\n"
	rerecord   = "run `make parity RECORD=1`"
)

func (c testCase) heading(t *testing.T) string { return fmt.Sprintf("%s (%s)", c.Name, c.digest(t)) }

func (r recording) format(heading string) string {
	if r.runnel != "" {
		return caseMark + heading + "\n" + r.nifi + runnelMark + r.runnel
	}
	return caseMark + heading + "\n" + r.nifi
}

// readRecordings gives them by heading.
func readRecordings(t *testing.T, r release, processor string) map[string]recording {
	data, err := os.ReadFile(r.path(processor + ".txt"))
	require.NoError(t, err, rerecord)
	recordings := map[string]recording{}
	for _, section := range strings.Split(string(data), caseMark)[1:] {
		heading, answers, _ := strings.Cut(section, "\n")
		nifi, runnel, _ := strings.Cut(answers, runnelMark)
		recordings[heading] = recording{nifi, runnel}
	}
	return recordings
}
