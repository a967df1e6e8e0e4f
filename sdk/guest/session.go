//go:build wasip1

package guest

import (
	"iter"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// session is the one that the host has open during a trigger.
type session struct{}

func (session) Next() sdk.FlowFile {
	if handle := hostNext(); handle != 0 {
		return flowFile(handle)
	}
	return nil
}

func (session) Create(parents ...sdk.FlowFile) sdk.FlowFile {
	var handles wire.Record
	for _, parent := range parents {
		handles = handles.Number(int64(abi.HandleOf(parent)))
	}
	return flowFile(hostCreate(abi.View(handles)))
}

func (session) Clone(ff sdk.FlowFile) sdk.FlowFile { return flowFile(hostClone(abi.HandleOf(ff))) }
func (session) Transfer(ff sdk.FlowFile, relationship string) {
	hostTransfer(abi.HandleOf(ff), relationship)
}
func (session) Requeue(ff sdk.FlowFile)          { hostRequeue(abi.HandleOf(ff)) }
func (session) Remove(ff sdk.FlowFile)           { hostRemove(abi.HandleOf(ff)) }
func (session) Hold(ff sdk.FlowFile, bin string) { hostHold(abi.HandleOf(ff), bin) }
func (session) Count(name string, delta int64)   { hostCount(name, delta) }
func (session) Yield()                           { hostYield() }
func (session) Unfinished()                      { hostUnfinished() }
func (session) WakeAt(at time.Time)              { hostWakeAt(at.UnixMilli()) }
func (session) HasRoom(relationship string) bool { return hostHasRoom(relationship) != 0 }
func (session) IsSource() bool                   { return hostIsSource() != 0 }

func (session) Park(ff sdk.FlowFile, until time.Time) {
	if until.IsZero() {
		until = time.UnixMilli(0)
	}
	hostPark(abi.HandleOf(ff), until.UnixMilli())
}

func (session) Bins() []sdk.Bin {
	r := abi.FetchRecord(hostBins)
	bins := make([]sdk.Bin, r.Number())
	for i := range bins {
		bins[i] = sdk.Bin{Name: r.Text(), Count: int(r.Number()), Bytes: r.Number(), Since: r.Number()}
	}
	return bins
}

func (session) Release(bin string) (files []sdk.FlowFile) {
	r := abi.FetchRecord(func(buffer *byte, capacity int32) int32 { return hostRelease(bin, buffer, capacity) })
	for len(*r) > 0 {
		files = append(files, flowFile(r.Number()))
	}
	return files
}

func (session) Settle() {
	hostSettle()
	lent = lent[:0]
}

func (session) Report(ff sdk.FlowFile, event sdk.Event) {
	hostReport(abi.HandleOf(ff), string(event.Type), event.TransitURI, event.Details)
}

func (session) After(fn func(error)) {
	lastToken++
	callbacks[lastToken] = fn
	hostAfter(lastToken)
}

func (session) State(scope sdk.StateScope) sdk.State {
	var s state
	if scope == sdk.ClusterState {
		s = 1
	}
	hostStateOpen(int32(s))
	return s
}

// state is the number of a scope.
type state int32

func (s state) Get(key string) (string, bool) {
	return abi.FetchText(func(buffer *byte, capacity int32) int32 { return hostStateGet(int32(s), key, buffer, capacity) })
}

func (s state) Set(key, value string) { hostStateSet(int32(s), key, value) }
func (s state) Delete(key string)     { hostStateDelete(int32(s), key) }

func (s state) All() iter.Seq2[string, string] {
	return abi.FetchPairs(func(buffer *byte, capacity int32) int32 { return hostStateAll(int32(s), buffer, capacity) })
}
