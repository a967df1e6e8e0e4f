package record

import (
	"math"
	"strconv"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// String gives the value as Java would: times in Unix milliseconds, an array
// as [a, b], and records and maps as JSON. Null is "".
func (v Value) String() string {
	if v.text() != "" || v.Kind == String {
		return v.text()
	} else if v.Kind == Boolean {
		return strconv.FormatBool(v.Bool())
	}
	return string(v.AppendText(nil))
}

// AppendText adds what [Value.String] gives.
func (v Value) AppendText(dst []byte) []byte {
	if v.text() != "" {
		return append(dst, v.text()...)
	}
	switch v.Kind {
	case Boolean:
		return strconv.AppendBool(dst, v.Bool())
	case Byte, Short, Int, Long:
		return strconv.AppendInt(dst, v.bits, 10)
	case Float, Double:
		return javatext.AppendFloat(dst, v.Float(), bitSize(v.Kind))
	case Timestamp, Date, Time:
		return strconv.AppendInt(dst, v.Time().UnixMilli(), 10)
	case Nested, Map:
		return v.AppendJSON(dst)
	case Array:
		dst = append(dst, '[')
		for i, item := range v.Items() {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			if dst = item.AppendText(dst); item.IsNull() {
				dst = append(dst, "null"...)
			}
		}
		return append(dst, ']')
	}
	return dst
}

// HasExponent says whether a Float or Double is written with one.
func (v Value) HasExponent() bool {
	size := math.Abs(math.Float64frombits(uint64(v.bits)))
	return size != 0 && size < 1e-3 || size >= 1e7 && size <= math.MaxFloat64
}

// AppendPlain is [Value.AppendJSON] for a Float or Double, with no exponent.
func (v Value) AppendPlain(dst []byte) []byte {
	var n numeral
	if v.HasExponent() && n.scan(v.String()) {
		return append(dst, n.plain()...)
	}
	return v.AppendJSON(dst)
}

// AppendJSON adds the value as compact JSON. A record is written as its Source,
// if it has one.
func (v Value) AppendJSON(dst []byte) []byte {
	switch v.Kind {
	case Missing, Null:
		return append(dst, "null"...)
	case String, Char, UUID:
		return javatext.AppendQuoted(dst, v.text())
	case Float, Double:
		if f := math.Float64frombits(uint64(v.bits)); math.IsInf(f, 0) || math.IsNaN(f) {
			return javatext.AppendQuoted(dst, v.String())
		}
	case Bytes:
		dst = append(dst, '[')
		for i := range len(v.text()) {
			dst = append(strconv.AppendInt(dst, int64(int8(v.text()[i])), 10), ',')
		}
		return closeList(dst, ']')
	case Array:
		dst = append(dst, '[')
		for _, item := range v.Items() {
			dst = append(item.AppendJSON(dst), ',')
		}
		return closeList(dst, ']')
	case Map:
		dst = append(dst, '{')
		for i, item := range v.Items() {
			dst = append(item.AppendJSON(dst), ":,"[i%2])
		}
		return closeList(dst, '}')
	case Nested:
		if v.parts().Source.Kind == Map {
			return v.parts().Source.AppendJSON(dst)
		}
		dst = append(dst, '{')
		for i, item := range v.Items() {
			dst = append(javatext.AppendQuoted(dst, v.parts().Schema.Fields[i].Name), ':')
			dst = append(item.AppendJSON(dst), ',')
		}
		return closeList(dst, '}')
	}
	return v.AppendText(dst)
}

// closeList puts the closer in place of the last item's comma.
func closeList(dst []byte, closer byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, closer)
}
