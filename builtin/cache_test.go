package builtin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const twoClients = `
services:
  - {name: A, type: DistributedMapCacheClientService, properties: {Server Hostname: localhost}}
  - {name: B, type: MapCacheClientService, properties: {Server Hostname: 127.0.0.1}}
`

func waitsForItsSignal(t *testing.T, services, mode string) {
	yaml := services + `
processors:
  - {type: In}
  - {name: Signals, type: In}
  - {type: Wait, terminate: [expired, failure], properties: {Distributed Cache Service: A, Release Signal Identifier: "${id}", Wait Mode: ` + mode + `}}
  - {type: Notify, terminate: [success, failure], properties: {Distributed Cache Service: B, Release Signal Identifier: "${id}"}}
  - {type: Out}
connections: [{from: In, to: Wait}, {from: Signals, to: Notify}, {from: Wait, to: Wait, on: wait}, {from: Wait, to: Out}]`
	r := newRig(t, yaml)
	r.feed("Signals", settings{"id": "@"}, "early")
	r.feed("In", settings{"id": "@"}, numbers(1500)...)
	require.Empty(t, r.drained())
	require.LessOrEqual(t, r.status("Wait").Out, int64(1500), "none goes round twice")

	r.feed("Signals", settings{"id": "@"}, "1499")
	require.Equal(t, []string{"1499"}, r.drained())
	r.reopen(yaml)
	r.feed("In", settings{"id": "@"}, "early", "1499")
	r.feed("Signals", settings{"id": "@"}, "7")
	require.ElementsMatch(t, []string{"1499", "early", "7"}, r.drained())
}

func TestWaitReleasesWhatNotifySignals(t *testing.T) {
	for _, mode := range []string{"wait", "keep"} {
		t.Run(mode, func(t *testing.T) { waitsForItsSignal(t, twoClients, mode) })
	}
}

func TestALongerWaitLoopStillTurnsAndEnds(t *testing.T) {
	t.Parallel()
	r := newRig(t, twoClients+`
processors:
  - {type: In}
  - {type: Wait, terminate: [success, failure], properties: {Distributed Cache Service: A, Release Signal Identifier: x, Expiration Duration: 2500 ms}}
  - {name: Lap, type: UpdateAttribute, properties: {laps: "${laps}x"}}
  - {type: Out}
connections: [{from: In, to: Wait}, {from: Wait, to: Lap, on: wait}, {from: Lap, to: Wait}, {from: Wait, to: Out, on: expired}]`)
	r.feed("In", nil, "a")
	require.Contains(t, []string{"x", "xx", "xxx"}, r.await(1)[0].attributes["laps"])
}

const twoDetectors = `
processors:
  - {type: In}
  - {name: Other, type: In}
  - {name: First, type: DetectDuplicate, tasks: 2, terminate: [duplicate, failure], properties: {Distributed Cache Service: A, Cache Entry Identifier: "${k}"}}
  - {name: Second, type: DetectDuplicate, tasks: 2, terminate: [duplicate, failure], properties: {Distributed Cache Service: B, Cache Entry Identifier: "${k}"}}
  - {type: Out}
connections: [{from: In, to: First}, {from: Other, to: Second}, {from: First, to: Out, on: non-duplicate}, {from: Second, to: Out, on: non-duplicate}]`

func passesEachKeyOnce(t *testing.T, services string) *rig {
	r := newRig(t, services+twoDetectors)
	for _, in := range []string{"In", "Other", "In"} {
		r.feed(in, settings{"k": "key @"}, numbers(500)...)
	}
	require.ElementsMatch(t, numbers(500), r.drained())
	r.reopen(services + twoDetectors)
	r.feed("Other", settings{"k": "key @"}, "499", "500")
	require.ElementsMatch(t, numbers(501), r.drained())
	return r
}

func TestClientsOfOneCacheShareItUntilItIsCleared(t *testing.T) {
	r := passesEachKeyOnce(t, twoClients)
	require.NoError(t, r.ForgetStrandedState(r.plan))
	r.feed("In", settings{"k": "key @"}, "0")
	require.Len(t, r.drained(), 501)
	require.NoError(t, r.ClearState(r.plan.Services[1].ID))
	r.feed("In", settings{"k": "key @"}, "0")
	require.Len(t, r.drained(), 502)
}

func TestClientsOfDifferentHostsShareNothingUnlessTheFlowHasTheServer(t *testing.T) {
	apart := strings.Replace(twoClients, "127.0.0.1", "cache.example", 1)
	for services, passing := range map[string]int{apart: 2, apart + "  - {type: DistributedMapCacheServer}": 1} {
		r := newRig(t, services+twoDetectors)
		r.feed("In", settings{"k": "a"}, "")
		r.feed("Other", settings{"k": "a"}, "")
		require.Len(t, r.drained(), passing)
	}
}

func TestAServerSaysWhichEntriesGo(t *testing.T) {
	// Of the three, a is the oldest, b the longest unused, and c the least used.
	for policy, forgotten := range map[string]string{"First In, First Out": "a", "Least Recently Used": "b", "Least Frequently Used": "c"} {
		t.Run(policy, func(t *testing.T) {
			r := newRig(t, twoClients+`  - {type: MapCacheServer, properties: {Maximum Cache Entries: 3, Eviction Strategy: "`+policy+`"}}`+
				strings.NewReplacer("tasks: 2, ", "", "Service: B,", "Service: B, Cache The Entry Identifier: false,").Replace(twoDetectors))
			r.feed("In", settings{"k": "@"}, "a", "b", "c", "b", "b", "c", "a", "a", "d")
			require.Equal(t, []string{"a", "b", "c", "d"}, r.drained())
			r.feed("Other", settings{"k": "@"}, "a", "b", "c", "d")
			require.Equal(t, []string{forgotten}, r.drained()[4:])
		})
	}
}

const looksUp = `
processors:
  - {type: In}
  - {type: LookupAttribute, properties: {Lookup Service: Table, value: "${k}", Include Empty Values: false}}
  - {type: Out}
connections: [{from: In, to: LookupAttribute}, {from: LookupAttribute, to: Out, on: [matched, unmatched, failure]}]`

func (r *rig) lookUp(key string) settings {
	before := len(r.items("Out"))
	r.feed("In", settings{"k": key}, "")
	return r.await(before + 1)[before].attributes
}

func TestACSVLookupFollowsItsFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "zones.csv")
	write := func(text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o644)) }
	write("\ufeffzip,n,town\r\n01067,1,old\r\n\r\n01067,2,\"Zürich, CH\"\r\n")
	r := newRig(t, `
services: [{name: Table, type: SimpleCsvFileLookupService, properties: {CSV File: '`+path+`', CSV Format: default, Lookup Key Column: zip, Lookup Value Column: town}}]`+looksUp)
	require.Equal(t, "Zürich, CH", r.lookUp("01067")["value"])
	require.NotContains(t, r.lookUp("1067"), "value")

	write("zip,city\n01067,x\n")
	require.Eventually(t, func() bool { return strings.Contains(r.lookUp("01067")["runnel.error"], `no column "town"`) }, 10*time.Second, 100*time.Millisecond)
	write("town,zip\nnew,01067\n")
	require.Eventually(t, func() bool { return r.lookUp("01067")["value"] == "new" }, 10*time.Second, 100*time.Millisecond)
}

func TestALookupSeesWhatWasPutInACache(t *testing.T) {
	r := newRig(t, twoClients+`  - {name: Table, type: DistributedMapCacheLookupService, properties: {Distributed Cache Service: B}}`+strings.NewReplacer(
		"  - {type: Out}", `  - {type: Out}
  - {name: Values, type: In}
  - {name: Put, type: PutDistributedMapCache, terminate: [success, failure], properties: {Distributed Cache Service: A, Cache Entry Identifier: é}}`,
		"connections: [", "connections: [{from: Values, to: Put}, ").Replace(looksUp))
	require.NotContains(t, r.lookUp("é"), "value")
	r.feed("Values", nil, "è")
	require.NoError(t, r.Drain(t.Context()))
	require.Equal(t, "è", r.lookUp("é")["value"])
}
