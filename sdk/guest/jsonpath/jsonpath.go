// Package jsonpath lends a plugin the host's JSONPath, which is NiFi's dialect, and
// is much faster than parsing JSON in a guest.
package jsonpath

import (
	"errors"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// ErrNotFound says that a path leads nowhere, which differs from leading to null.
var ErrNotFound = errors.New("path not found")

// Check says what is wrong with a path, or else whether it names one value. Any
// other path gives an array.
func Check(path string) (definite bool, err error) {
	status := abi.JSONCheck(path)
	return status == 1, abi.Failure(status)
}

// Document is JSON that the host has checked, and keeps until Close. It is invalid
// after [sdk.Session.Settle], and once the present call from the host returns.
type Document struct{ handle int32 }

// Parse gives the document in some bytes, which it does not keep.
func Parse(text []byte) (*Document, error) { return opened(abi.JSONOpen(abi.View(text))) }

// Open gives the document in a FlowFile's content, which stays in the host.
func Open(ff sdk.FlowFile) (*Document, error) { return opened(abi.JSONOpenContent(abi.HandleOf(ff))) }

func opened(handle int32) (*Document, error) {
	if err := abi.Failure(handle); err != nil {
		return nil, err
	}
	return &Document{handle}, nil
}

// Text gives what a path selects: a string without quotes, null as "", and
// anything else as JSON.
func (d *Document) Text(path string) (string, error) {
	data, err := d.read(path, wire.AsText)
	return abi.View(data), err
}

// JSON gives what a path selects, as compact JSON.
func (d *Document) JSON(path string) ([]byte, error) { return d.read(path, wire.AsJSON) }

func (d *Document) read(path string, form int32) ([]byte, error) {
	data, status := abi.Fetch(func(buffer *byte, capacity int32) int32 { return abi.JSONRead(d.handle, path, form, buffer, capacity) })
	if status == wire.Absent {
		return nil, ErrNotFound
	}
	return data, abi.Failure(status)
}

// Close frees the document. It may be called twice.
func (d *Document) Close() {
	if d.handle != 0 {
		abi.JSONClose(d.handle)
		d.handle = 0
	}
}
