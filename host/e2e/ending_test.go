package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAListingThatBackPressureCutsShortFails(t *testing.T) {
	s := newShell(t)
	s.write("copy.yaml", strings.NewReplacer("type: PutFile,", "type: PutFile, state: disabled,", "to: PutFile", "to: PutFile, maxCount: 5").Replace(copyFlow))
	for i := range 50 {
		s.write(fmt.Sprint("in/", i), "x")
	}
	stdout, stderr := s.start("run", "copy.yaml", "--once").exits(1)
	require.Contains(t, stdout, "PutFile is disabled")
	require.Contains(t, stderr, "GetFile could not finish, because a connection ahead of it is full")
}

func TestABinThatBackPressureStarvesIsNamed(t *testing.T) {
	s := newShell(t)
	s.write("flow.yaml", `
processors:
  - {type: GenerateFlowFile, properties: {Batch Size: 5}}
  - {type: MergeContent, properties: {Minimum Number of Entries: 50}, terminate: [merged, original, failure]}
connections:
  - {from: GenerateFlowFile, to: MergeContent, maxCount: 5}
`)
	require.Contains(t, s.ok("run", "flow.yaml", "--once"), "MergeContent holds them until a bin is complete")
}

const slowFlow = `
processors:
  - {type: GenerateFlowFile, properties: {Batch Size: 1000}}
  - {name: Count, type: UpdateAttribute, schedule: 1 sec, terminate: [success, set state fail],
     properties: {Store State: Store state locally, Stateful Variables Initial Value: 0, n: "${getStateValue('n'):plus(1)}"}}
connections:
  - {from: GenerateFlowFile, to: Count}
`

func TestATimedRunDoesNotWaitOutASchedule(t *testing.T) {
	s := newShell(t)
	s.write("slow.yaml", slowFlow)
	require.Contains(t, s.ok("run", "slow.yaml", "--for", "300ms"), "Count keeps to its Run Schedule")
}

func TestARenameDoesNotResetStateUnasked(t *testing.T) {
	s := newShell(t)
	quick := strings.NewReplacer("1000", "1", "1 sec", "0 sec").Replace(slowFlow)
	s.write("count.yaml", quick)
	s.ok("run", "count.yaml", "--once")
	s.write("count.yaml", strings.ReplaceAll(quick, "Count", "Tally"))
	require.Contains(t, s.fails(1, "run", "count.yaml", "--once"), "Count is gone, and Tally is new")
	s.ok("run", "count.yaml", "--once", "--forget-state")
	s.ok("run", "count.yaml", "--once")
}

func TestExpiredFlowFilesAreCounted(t *testing.T) {
	s := newShell(t)
	s.write("old.yaml", strings.NewReplacer("schedule: 1 sec", "state: disabled", "to: Count", "to: Count, expiration: 1 ms").Replace(slowFlow))
	require.Contains(t, s.ok("run", "old.yaml", "--for", "1s"), "1000 FlowFiles expired before Count.")
}
