package record

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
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
		return appendFloat(dst, v.Float(), bitSize(v.Kind))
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

// appendFloat is Java's Double.toString, or Float's.
func appendFloat(dst []byte, f float64, bits int) []byte {
	start := len(dst)
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(dst, "NaN"...)
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size == 0 || 1e-3 <= size && size < 1e7:
		if dst = strconv.AppendFloat(dst, f, 'f', -1, bits); !slices.Contains(dst[start:], '.') {
			dst = append(dst, ".0"...)
		}
		return dst
	}
	if dst = strconv.AppendFloat(dst, f, 'E', -1, bits); !slices.Contains(dst[start:], '.') {
		dst = slices.Insert(dst, bytes.LastIndexByte(dst, 'E'), '.', '0')
	}
	mark := bytes.LastIndexByte(dst, 'E') + 1
	exponent, _ := strconv.Atoi(string(dst[mark:]))
	return strconv.AppendInt(dst[:mark], int64(exponent), 10)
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
		return AppendQuoted(dst, v.text())
	case Float, Double:
		if f := math.Float64frombits(uint64(v.bits)); math.IsInf(f, 0) || math.IsNaN(f) {
			return AppendQuoted(dst, v.String())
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
			dst = append(AppendQuoted(dst, v.parts().Schema.Fields[i].Name), ':')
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

// AppendQuoted adds a JSON string, with the escapes that NiFi uses.
func AppendQuoted(dst []byte, text string) []byte {
	const hex, letters = "0123456789ABCDEF", "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu"
	dst = append(dst, '"')
	plain := 0
	for i := skipUnescaped(text); i < len(text); i++ {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, plain = append(dst, text[plain:i]...), i+1
		switch {
		case c >= ' ':
			dst = append(dst, '\\', c)
		case letters[c] == 'u':
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			dst = append(dst, '\\', letters[c])
		}
	}
	return append(append(dst, text[plain:]...), '"')
}

// skipUnescaped passes over text that needs no escapes, eight bytes at a time.
func skipUnescaped(text string) (i int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		if ((word-ones*' ')|((word^ones*'"')-ones)|((word^ones*'\\')-ones))&^word&tops != 0 {
			break
		}
	}
	return i
}
