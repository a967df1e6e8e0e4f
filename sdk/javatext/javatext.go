// Package javatext writes numbers and JSON strings as NiFi's Java libraries do.
package javatext

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// AppendFloat is Java's Double.toString or, with 32 bits, Float's.
func AppendFloat(dst []byte, f float64, bits int) []byte {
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
		dst = strconv.AppendFloat(dst[:start], f, 'E', 1, bits) // the nearest two digits, as in 4.9E-324
	}
	mark := bytes.LastIndexByte(dst, 'E') + 1
	exponent, _ := strconv.Atoi(string(dst[mark:]))
	return strconv.AppendInt(dst[:mark], int64(exponent), 10)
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
