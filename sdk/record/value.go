package record

import (
	"math"
	"strconv"
	"time"
	"unsafe"
)

// Value is a value of any kind. The zero Value is Missing.
//
// It has four words so that the compiler keeps it in registers, which is why
// text and containers share a pointer, as in [log/slog.Value].
type Value struct {
	Kind Kind
	// bits is a boolean, an integer, a float's bits, or a time's Unix seconds.
	bits int64
	// ref is a container's *Record, or the first of size bytes of text. A time
	// has none, and size is its nanoseconds.
	ref  unsafe.Pointer
	size int
}

func textValue(kind Kind, text string) Value { return Value{Kind: kind}.withText(text) }

func (v Value) withText(text string) Value {
	v.ref, v.size = unsafe.Pointer(unsafe.StringData(text)), len(text)
	return v
}

// text is a String, Char, UUID or Bytes, or the plain digits of a BigInt or
// Decimal. Other numbers have it if they were read just as Java would write
// them, which spares parsing and printing; a float then has no bits.
func (v Value) text() string {
	if v.ref == nil {
		return ""
	}
	return unsafe.String((*byte)(v.ref), v.size)
}

// parts has an Array's values, a Map's keys and values in turn, or a record. It
// is nil for a scalar.
func (v Value) parts() *Record {
	if v.Kind != Nested && v.Kind != Array && v.Kind != Map {
		return nil
	}
	return (*Record)(v.ref)
}

// Record has a value for each field of its Schema.
type Record struct {
	Schema *Schema
	Values []Value
	// Source is the Map that it was made from, less what the Schema lacks, which
	// a writer of the same format may copy. Whoever changes the record clears it.
	Source Value
}

// NullValue is null.
func NullValue() Value { return Value{Kind: Null} }

// StringValue makes a String.
func StringValue(text string) Value { return textValue(String, text) }

// BoolValue makes a Boolean.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: Boolean, bits: 1}
	}
	return Value{Kind: Boolean}
}

// IntValue makes a Byte, Short, Int or Long.
func IntValue(kind Kind, n int64) Value { return Value{Kind: kind, bits: n} }

// FloatValue makes a Float or Double.
func FloatValue(kind Kind, f float64) Value {
	if kind == Float {
		f = float64(float32(f))
	}
	return Value{Kind: kind, bits: int64(math.Float64bits(f))}
}

// TimeValue makes a Timestamp, Date or Time.
func TimeValue(kind Kind, t time.Time) Value {
	return Value{Kind: kind, bits: t.Unix(), size: t.Nanosecond()}
}

// IsNull says whether it is Null or Missing.
func (v Value) IsNull() bool { return v.Kind <= Null }

// Bool gives a Boolean.
func (v Value) Bool() bool { return v.bits != 0 }

// Int gives a Byte, Short, Int or Long.
func (v Value) Int() int64 { return v.bits }

// Float gives a Float or Double.
func (v Value) Float() float64 {
	if v.text() == "" {
		return math.Float64frombits(uint64(v.bits))
	}
	f, _ := strconv.ParseFloat(v.text(), bitSize(v.Kind))
	return f
}

// Time gives a Timestamp, a Date as its local midnight, or a Time on 1 January 1970.
func (v Value) Time() time.Time { return time.Unix(v.bits, int64(v.size)) }

// Items gives an Array's values, or a Map's keys and values in turn.
func (v Value) Items() []Value { return v.parts().Values }

// Record gives a Nested record.
func (v Value) Record() *Record { return v.parts() }

// Member finds a key's last value in a Map. It is Missing in any other kind.
func (v Value) Member(key string) Value {
	if v.Kind != Map {
		return Value{}
	}
	pairs := v.Items()
	for i := len(pairs) - 2; i >= 0; i -= 2 {
		if pairs[i].text() == key {
			return pairs[i+1]
		}
	}
	return Value{}
}

// Arena makes the containers of one record at a time, in memory that it reuses.
type Arena struct {
	values  []Value
	records []Record
	made    int
}

// MaxValues is the most values that one record may hold, at all depths together.
const MaxValues = 8 << 20

// Reset ends the life of all that it has made.
func (a *Arena) Reset() { a.values, a.records, a.made = a.values[:0], a.records[:0], 0 }

// New makes an Array, Map or Nested record of n Missing values, to be filled in
// through [Value.Items].
func (a *Arena) New(kind Kind, n int) (Value, error) {
	if a.made += n; a.made > MaxValues {
		return Value{}, ErrTooManyValues
	}
	r := &carve(&a.records, 1)[0]
	r.Values = carve(&a.values, n)
	return Value{Kind: kind, ref: unsafe.Pointer(r)}, nil
}

// carve takes n zeroed items from a block. A full block is left to its users.
func carve[T any](block *[]T, n int) []T {
	const largestStep = 1 << 16
	if len(*block)+n > cap(*block) {
		*block = make([]T, 0, max(n, min(2*cap(*block), largestStep)))
	}
	start := len(*block)
	*block = (*block)[:start+n]
	items := (*block)[start : start+n : start+n]
	clear(items)
	return items
}
