//go:build wasip1

package guest

import (
	"errors"
	"iter"
	"unsafe"

	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// scratchSize holds most results, which then take no second call.
const scratchSize = 1024

// fetch calls a host function that gives bytes. status is their length, or why
// there are none.
func fetch(call func(buffer *byte, capacity int32) int32) (data []byte, status int32) {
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

func fetchText(call func(*byte, int32) int32) (text string, ok bool) {
	data, status := fetch(call)
	return view(data), status >= 0
}

func fetchRecord(call func(*byte, int32) int32) *wire.Reader {
	data, _ := fetch(call)
	return (*wire.Reader)(&data)
}

func fetchPairs(call func(*byte, int32) int32) iter.Seq2[string, string] {
	record := *fetchRecord(call)
	return func(yield func(string, string) bool) {
		fresh := record
		fresh.Pairs()(yield)
	}
}

// failure gives the host's reason, if status says that there is one.
func failure(status int32) error {
	if status != wire.Failed {
		return nil
	}
	reason, _ := fetchText(hostResult)
	return errors.New(reason)
}

// view gives bytes as a string without copying them.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
