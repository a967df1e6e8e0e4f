// Package abi is what the guest's packages share of the host's functions.
package abi

import (
	"iter"
	"strings"
	"unsafe"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// scratchSize holds most results, which then take no second call.
const scratchSize = 1024

// Fetch calls a host function that gives bytes. status is their length, or why
// there are none.
func Fetch(call func(buffer *byte, capacity int32) int32) (data []byte, status int32) {
	// Goroutines switch at any call, so one that finds the scratch taken has its own.
	buffer := scratch
	if scratch = nil; buffer == nil {
		buffer = new([scratchSize]byte)
	}
	if status = call(&buffer[0], scratchSize); status > 0 {
		if data = make([]byte, status); status <= scratchSize {
			copy(data, buffer[:])
		} else {
			hostResult(&data[0], status)
		}
	}
	scratch = buffer
	return data, status
}

var scratch *[scratchSize]byte

// FetchText is Fetch for a text that may be absent.
func FetchText(call func(*byte, int32) int32) (text string, ok bool) {
	data, status := Fetch(call)
	return View(data), status >= 0
}

// FetchRecord is Fetch for a record.
func FetchRecord(call func(*byte, int32) int32) *wire.Reader {
	data, _ := Fetch(call)
	return (*wire.Reader)(&data)
}

// FetchPairs is Fetch for pairs.
func FetchPairs(call func(*byte, int32) int32) iter.Seq2[string, string] {
	record := *FetchRecord(call)
	return func(yield func(string, string) bool) {
		fresh := record
		fresh.Pairs()(yield)
	}
}

// Failure gives the host's reason, if status says that there is one.
func Failure(status int32) error {
	if status != wire.Failed {
		return nil
	}
	reason, _ := FetchText(hostResult)
	return hostError(reason)
}

// hostError is a failure of which only the text crosses the ABI.
type hostError string

func (e hostError) Error() string { return string(e) }

func (e hostError) Is(target error) bool {
	return target == sdk.ErrDenied && strings.Contains(string(e), sdk.ErrDenied.Error()+": ")
}

// FlowFile is one that the host has a handle to.
type FlowFile interface{ Handle() int32 }

// HandleOf panics on a FlowFile that is not the host's.
func HandleOf(ff sdk.FlowFile) int32 {
	known, ok := ff.(FlowFile)
	if !ok {
		panic("the FlowFile is not of this session")
	}
	return known.Handle()
}

// View gives bytes as a string without copying them.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
