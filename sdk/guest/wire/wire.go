// Package wire is the encoding of the FlowFile ABI's records, for both its sides.
package wire

import (
	"encoding/binary"
	"iter"

	"github.com/runnelhq/runnel/sdk"
)

// What a host function returns in place of a length or a handle.
const (
	Absent = -1
	// Failed leaves the reason in the result.
	Failed = -2
)

// The flags of a value in the configuration.
const (
	ValueIsSet = 1 << iota
	ValueIsDynamic
)

// The flags of an expression's inputs.
const (
	WithNodeState = 1 << iota
	WithClusterState
	WithMetadata
	InPieces
)

// The forms in which a path's result is given.
const (
	AsText = iota
	AsJSON
)

// Record is numbers and texts in a row.
type Record []byte

// Number adds eight bytes, least significant first.
func (r Record) Number(n int64) Record { return binary.LittleEndian.AppendUint64(r, uint64(n)) }

// Text adds a four-byte length and the bytes.
func (r Record) Text(s string) Record {
	return append(binary.LittleEndian.AppendUint32(r, uint32(len(s))), s...)
}

// Pairs adds their number, and then names and values in turn.
func (r Record) Pairs(pairs iter.Seq2[string, string]) Record {
	at, count := len(r), uint64(0)
	r = r.Number(0)
	for name, value := range pairs {
		r, count = r.Text(name).Text(value), count+1
	}
	binary.LittleEndian.PutUint64(r[at:], count)
	return r
}

// Info adds five numbers.
func (r Record) Info(i sdk.Info) Record {
	return r.Number(int64(i.ID)).Number(i.Size).Number(i.Entered).Number(i.LineageStart).Number(i.Queued)
}

// Reader takes a Record apart. Its methods panic if that is cut short.
type Reader []byte

func (r *Reader) take(n uint32) []byte {
	if uint64(n) > uint64(len(*r)) {
		panic("a record is cut short")
	}
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

// Number reads a number.
func (r *Reader) Number() int64 { return int64(binary.LittleEndian.Uint64(r.take(8))) }

// Text reads a copy of a text.
func (r *Reader) Text() string { return string(r.take(binary.LittleEndian.Uint32(r.take(4)))) }

// Pairs reads names and values as they are asked for.
func (r *Reader) Pairs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for range r.Number() {
			if !yield(r.Text(), r.Text()) {
				return
			}
		}
	}
}

// Info reads five numbers.
func (r *Reader) Info() sdk.Info {
	return sdk.Info{ID: uint64(r.Number()), Size: r.Number(), Entered: r.Number(), LineageStart: r.Number(), Queued: r.Number()}
}
