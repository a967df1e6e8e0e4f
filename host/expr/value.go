package expr

import (
	"math"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk/javatime"
)

// kind is the type of a node or of a value.
type kind uint8

const (
	kindNull kind = iota // values only
	kindText
	kindBoolean
	kindWhole
	kindDecimal
	kindDate
	kindInstant
	kindNumber // nodes only: whole or decimal, as the input decides
	kindAny    // declarations only: taken without conversion
)

func (k kind) String() string {
	return [...]string{"null", "text", "a boolean", "a whole number", "a decimal", "a date", "an instant", "a number", "anything"}[k]
}

// value is a result. Its zero is null.
type value struct {
	text string
	// bits holds a boolean, a whole number, a decimal's bits, a date's
	// milliseconds or an instant's seconds.
	bits  int64
	nanos int32
	kind  kind
}

func text(s string) value     { return value{kind: kindText, text: s} }
func whole(n int64) value     { return value{kind: kindWhole, bits: n} }
func decimal(f float64) value { return value{kind: kindDecimal, bits: int64(math.Float64bits(f))} }

func date(millis int64) value { return value{kind: kindDate, bits: millis} }

func instant(t time.Time) value {
	return value{kind: kindInstant, bits: t.Unix(), nanos: int32(t.Nanosecond())}
}

func boolean(b bool) value {
	if b {
		return value{kind: kindBoolean, bits: 1}
	}
	return value{kind: kindBoolean}
}

func optionalText(s string, ok bool) value {
	if !ok {
		return value{}
	}
	return text(s)
}

func (v value) isNull() bool  { return v.kind == kindNull }
func (v value) isTrue() bool  { return v.kind == kindBoolean && v.bits != 0 }
func (v value) isFalse() bool { return v.kind == kindBoolean && v.bits == 0 }

// float reads a whole number or a decimal.
func (v value) float() float64 {
	if v.kind == kindDecimal {
		return math.Float64frombits(uint64(v.bits))
	}
	return float64(v.bits)
}

// time reads a date or an instant.
func (v value) time() time.Time {
	if v.kind == kindDate {
		return time.UnixMilli(v.bits)
	}
	return time.Unix(v.bits, int64(v.nanos))
}

// int narrows a whole number as Java's intValue does.
func (v value) int() int { return int(int32(v.bits)) }

// String gives Java's text for the value, and "" for null.
func (v value) String() string {
	if v.kind <= kindText {
		return v.text
	}
	return v.format()
}

func (v value) format() string {
	switch v.kind {
	case kindBoolean:
		return strconv.FormatBool(v.isTrue())
	case kindDecimal:
		return formatDecimal(v.float())
	case kindDate:
		spelled, _ := dateText.Format(v.time(), javatime.LocalZone())
		return spelled
	case kindInstant:
		return javatime.FormatInstant(v.time())
	default:
		return strconv.FormatInt(v.bits, 10)
	}
}
