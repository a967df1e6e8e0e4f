package sandbox

import "github.com/runnelhq/runnel/sdk/guest/wire"

// arguments are those of a host function.
type arguments []uint64

func (a arguments) u32(i int) uint32 { return uint32(a[i]) }
func (a arguments) i32(i int) int32  { return int32(a[i]) }
func (a arguments) i64(i int) int64  { return int64(a[i]) }

// span is the only way into the guest's memory. The bytes are valid until the
// host function returns.
func (in *instance) span(pointer uint32, length uint64) []byte {
	from, to := uint64(pointer), uint64(pointer)+length
	if to > uint64(len(in.memory.data)) {
		violate("it passed %d bytes at %#x, which is outside its memory", length, pointer)
	}
	return in.memory.data[from:to:to]
}

// buffer is the span that arguments i and i+1 give.
func (in *instance) buffer(a arguments, i int) []byte { return in.span(a.u32(i), uint64(a.u32(i+1))) }

// input is a buffer that the host will read all of.
func (in *instance) input(a arguments, i, limit int, what string) []byte {
	data := in.buffer(a, i)
	if len(data) > limit {
		violate("%s is over the limit of %s", what, sizeText(int64(limit)))
	}
	in.allowance.charge(len(data))
	return data
}

func (in *instance) name(a arguments, i int) string {
	return string(in.input(a, i, maxNameBytes, "a name"))
}

func (in *instance) value(a arguments, i int) string {
	return string(in.input(a, i, maxValueBytes, "a value"))
}

// message is text for people, which is cut rather than refused.
func (in *instance) message(a arguments, i int) string {
	data := in.buffer(a, i)
	return printable(string(data[:min(len(data), maxMessageBytes)]))
}

// give puts a result in the buffer at argument i or, if it is too long, keeps it
// for the guest to ask for. It gives the length.
func give[T string | []byte | wire.Record](in *instance, a arguments, i int, result T) int64 {
	if int64(len(result)) > in.memory.limit {
		violate("a result is larger than its memory limit of %s", sizeText(in.memory.limit))
	}
	in.allowance.charge(len(result))
	if buffer := in.buffer(a, i); len(result) <= len(buffer) {
		copy(buffer, result)
	} else {
		in.result = append([]byte(nil), result...)
	}
	return int64(len(result))
}

// record starts a result in the instance's scratch space.
func (in *instance) record() wire.Record {
	if in.scratch == nil {
		in.scratch = make([]byte, 0, 4<<10)
	}
	return in.scratch[:0]
}

// status gives 0, or keeps an error for the guest to ask for.
func (in *instance) status(err error) int64 {
	if err == nil {
		return 0
	}
	in.result = []byte(err.Error())
	return wire.Failed
}
