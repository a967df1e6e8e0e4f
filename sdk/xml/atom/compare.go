package atom

import (
	"cmp"
	"encoding/binary"
	"math"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// Order is the outcome of a comparison. Each is one bit, so that an operator is a set of them.
type Order uint8

// The outcomes.
const (
	Less Order = 1 << iota
	Equal
	Greater
	// Unordered is the outcome with NaN, and of unequal values that have no order.
	Unordered
	// Incomparable means that the types do not go together.
	Incomparable
)

// OrderOf converts the result of a function like [cmp.Compare].
func OrderOf(sign int) Order { return Less << (cmp.Compare(sign, 0) + 1) }

// CompareDoubles is Compare for two doubles.
func CompareDoubles(a, b float64) Order {
	if math.IsNaN(a) || math.IsNaN(b) {
		return Unordered
	}
	return OrderOf(cmp.Compare(a, b))
}

// IsOrdered reports whether XPath has "less than" for the type.
func (t Type) IsOrdered() bool {
	return t != DurationType && t != QNameType && (t < GYearMonthType || t > GMonthType)
}

// Compare compares two values, taking untyped ones as strings.
func Compare(a, b Value) Order {
	ta, tb := TypeOf(a), TypeOf(b)
	switch {
	case ta.IsText() && tb.IsText():
		return OrderOf(strings.Compare(String(a), String(b)))
	case ta.IsNumeric() && tb.IsNumeric():
		return compareNumbers(a, b, max(ta, tb))
	case ta.IsDuration() && tb.IsDuration():
		x, y := a.(Duration), b.(Duration)
		months, seconds := cmp.Compare(x.Months, y.Months), x.Seconds.Cmp(y.Seconds)
		if months*seconds < 0 {
			return Unordered
		}
		return OrderOf(months + seconds)
	case ta != tb:
		return Incomparable
	}
	switch a := a.(type) {
	case Moment:
		return OrderOf(a.Time.Compare(b.(Moment).Time))
	case Binary:
		return OrderOf(strings.Compare(a.Bytes, b.(Binary).Bytes))
	case bool:
		return OrderOf(strings.Compare(String(a), String(b)))
	case *scan.Name:
		if a.Key() == b.(*scan.Name).Key() {
			return Equal
		}
	}
	return Unordered
}

func compareNumbers(a, b Value, t Type) Order {
	switch t {
	case DoubleType:
		return CompareDoubles(ToDouble(a), ToDouble(b))
	case FloatType:
		return CompareDoubles(float64(float32(ToDouble(a))), float64(float32(ToDouble(b))))
	}
	if x, ok := a.(int64); ok {
		if y, ok := b.(int64); ok {
			return OrderOf(cmp.Compare(x, y))
		}
	}
	return OrderOf(ToDecimal(a).Cmp(ToDecimal(b)))
}

// Key is the same for values that are equal, and for all NaNs.
type Key struct {
	text   string
	number int64
	kind   Type
}

// TextKey is the Key of a string.
func TextKey(text string) Key { return Key{kind: StringType, text: text} }

// KeyOf gives a value's Key.
func KeyOf(v Value) Key {
	switch v := v.(type) {
	case int64:
		return Key{kind: DecimalType, number: v}
	case Decimal:
		if v.Decimal.IsInteger() {
			if n, small := Integer(v.Decimal).(int64); small {
				return KeyOf(n)
			}
		}
		return Key{kind: DecimalType, text: v.String()}
	case float64, float32:
		if f := ToDouble(v); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return KeyOf(Decimal{Decimal: Shortest(v)})
		}
		return Key{kind: DoubleType, text: String(v)}
	case Moment:
		return Key{kind: v.Type, text: v.seconds().String()}
	case Duration:
		return Key{kind: DurationType, number: v.Months, text: v.Seconds.String()}
	case *scan.Name:
		return Key{kind: QNameType, text: v.Key().String()}
	case bool, Binary:
		return Key{kind: TypeOf(v), text: String(v)}
	}
	return TextKey(String(v))
}

// AppendTo adds bytes that tell the Key from all others, even in a row of them.
func (k Key) AppendTo(b []byte) []byte {
	b = binary.AppendVarint(binary.AppendVarint(append(b, byte(k.kind)), k.number), int64(len(k.text)))
	return append(b, k.text...)
}
