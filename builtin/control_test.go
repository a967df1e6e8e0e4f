package builtin_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func numbers(count int) (all []string) {
	for i := range count {
		all = append(all, strconv.Itoa(i))
	}
	return all
}

func TestControlRateKeepsOrderAndNeverRunsAhead(t *testing.T) {
	t.Parallel()
	r := newRig(t, `
processors:
  - {type: In}
  - {type: ControlRate, terminate: failure, properties: {Rate Control Criteria: flowfile count, Maximum Rate: 1500, Time Duration: 1 sec, Grouping Attribute: g}}
  - {type: Out}
connections: [{from: In, to: ControlRate}, {from: ControlRate, to: Out}]`)
	began := time.Now()
	r.feed("In", settings{"g": "many"}, numbers(4000)...)
	r.feed("In", settings{"g": "few"}, "few")
	got := r.drained()
	require.GreaterOrEqual(t, time.Since(began), 2*time.Second)
	require.Less(t, slices.Index(got, "few"), 4000, "another group is not held up")
	require.Equal(t, strings.Join(numbers(4000), " "), strings.ReplaceAll(strings.Join(got, " "), " few", ""))
}

func TestFlowFilesExpireWhileTheyWaitForTheirRate(t *testing.T) {
	t.Parallel()
	r := newRig(t, `
processors:
  - {type: In}
  - {type: ControlRate, terminate: failure, properties: {Rate Control Criteria: flowfile count, Maximum Rate: 1, Time Duration: 2 sec}}
  - {type: Out}
connections: [{from: In, to: ControlRate, expiration: 1900 ms}, {from: ControlRate, to: Out}]`)
	r.feed("In", nil, "a", "b", "c")
	require.Equal(t, []string{"a"}, r.drained())
	require.EqualValues(t, 2, r.status("ControlRate").Expired)
}

func TestDistributeLoadAroundAFullConnection(t *testing.T) {
	for strategy, want := range map[string][]string{
		"round robin": {"1"}, "next available": {"1", "3", "4", "5"}, "overflow": {"2", "3", "4", "5"},
	} {
		t.Run(strategy, func(t *testing.T) {
			r := newRig(t, `
processors:
  - {type: In}
  - {name: Deal, type: DistributeLoad, properties: {Number of Relationships: 2, Distribution Strategy: `+strategy+`}}
  - {name: stopped, type: Out}
  - {type: Out}
connections: [{from: In, to: Deal}, {from: Deal, to: stopped, on: "1", maxCount: 2}, {from: Deal, to: Out, on: "2"}]`)
			r.feed("In", nil, numbers(6)...)
			require.Equal(t, want, r.drained())
			require.NoError(t, r.Start(r.status("stopped").ID))
			require.Len(t, append(r.drained(), r.contents("stopped")...), 6)
		})
	}
}

func TestEnforceOrderSortsWhatComesShuffledAcrossARestart(t *testing.T) {
	const yaml = `
processors:
  - {type: In}
  - {name: Order, type: EnforceOrder, terminate: [overtook, skipped, failure], properties: {Group Identifier: g, Order Attribute: n, Batch Count: 50}}
  - {type: Out}
connections: [{from: In, to: Order}, {from: Order, to: Order, on: wait}, {from: Order, to: Out}]`
	r, shuffled := newRig(t, yaml), numbers(300)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	r.feed("In", settings{"n": "@"}, shuffled[:290]...)
	require.Less(t, len(r.drained()), 290)
	r.reopen(yaml)
	r.feed("In", settings{"n": "@"}, shuffled[290:]...)
	require.Equal(t, numbers(300), r.drained())
}

func TestMonitorActivityRemembersInactivityAcrossARestart(t *testing.T) {
	t.Parallel()
	const yaml = `
processors:
  - {type: In}
  - name: Watch
    type: MonitorActivity
    terminate: success
    properties: {Threshold Duration: 200 ms, Reset State on Restart: false, Copy Attributes: true, Inactivity Message: quiet, Activity Restored Message: "back: ${who}"}
  - {type: Out}
connections: [{from: In, to: Watch}, {from: Watch, to: Out, on: [inactive, activity.restored]}]`
	r := newRig(t, yaml)
	quiet := r.await(1)[0]
	r.reopen(yaml)
	r.feed("In", settings{"who": "é"}, "a")
	back := r.await(2)[1]
	require.Equal(t, []string{"quiet", "back: é"}, []string{quiet.content, back.content})
	require.Equal(t, quiet.attributes["inactivityStartMillis"], back.attributes["inactivityStartMillis"])
	lasted, err := strconv.Atoi(quiet.attributes["inactivityDurationMillis"])
	require.NoError(t, err)
	require.GreaterOrEqual(t, lasted, 200)
}

func TestUpdateCounterCountsWhatCommits(t *testing.T) {
	r := newRig(t, `
processors:
  - {type: In}
  - {type: UpdateCounter, terminate: success, properties: {Counter Name: "n ${g}", Delta: "${n}"}}
connections: [{from: In, to: UpdateCounter}]`)
	r.feed("In", settings{"g": "é", "n": "@"}, "5", "x", "-2")
	require.NoError(t, r.Drain(t.Context()))
	require.Equal(t, map[string]int64{"n é": 3}, r.status("UpdateCounter").Counters)
}
