// Package jsontree is JSON that can be changed in place, with the key order and the kinds of
// number that it has in Java. A part of a loaded document is decoded only when it is looked into.
//
// Work past a limit panics; [Arena.Run] turns that into an error.
package jsontree

import (
	"math"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// Kind is the type of a Value.
type Kind uint8

// The kinds. Absent, that of the zero Value, is written as null.
const (
	Absent Kind = iota
	Null
	Bool
	Int
	Long
	BigInt
	Double
	String
	Array
	Object
)

// Value is a scalar, or refers to an array or object that its copies share.
type Value struct {
	Kind Kind
	// Text is a scalar as Java prints it, without quotes.
	Text string
	box  *box
}

// NewString makes a string.
func NewString(text string) Value { return Value{Kind: String, Text: text} }

// NewBool makes true or false.
func NewBool(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewLong makes a Long, however small.
func NewLong(n int64) Value { return Value{Kind: Long, Text: strconv.FormatInt(n, 10)} }

// NewInteger makes an Int, or a Long if it must.
func NewInteger(n int64) Value {
	v := NewLong(n)
	if n >= math.MinInt32 && n <= math.MaxInt32 {
		v.Kind = Int
	}
	return v
}

// NewDouble makes a Double.
func NewDouble(f float64) Value {
	return Value{Kind: Double, Text: string(javatext.AppendFloat(make([]byte, 0, 32), f, 64))}
}

// IsNil reports whether v is null or absent.
func (v Value) IsNil() bool { return v.Kind <= Null }

// IsNumber reports whether v is a number of any kind.
func (v Value) IsNumber() bool { return v.Kind >= Int && v.Kind <= Double }

// IsContainer reports whether v is an array or object.
func (v Value) IsContainer() bool { return v.Kind >= Array }

// OrNull gives null in place of an absent value.
func (v Value) OrNull() Value {
	v.Kind = max(v.Kind, Null)
	return v
}

// Float reads a number.
func (v Value) Float() float64 {
	f, _ := strconv.ParseFloat(v.Text, 64) // out of range gives an infinity, as in Java
	return f
}

// Whole reads a number without its fraction, if that fits.
func (v Value) Whole() (n int64, ok bool) {
	if v.Kind == Double {
		f := v.Float()
		return int64(f), math.Abs(f) < math.MaxInt64
	}
	n, err := strconv.ParseInt(v.Text, 10, 64)
	return n, err == nil && v.IsNumber()
}

// From gives a value that starts as a copy of a document's, and is valid as long as that is.
func (a *Arena) From(source jsonpath.Value) Value {
	switch source.Kind() {
	case jsonpath.Object, jsonpath.Array:
		v := a.container(Object, 0)
		if v.box.source = source; source.Kind() == jsonpath.Array {
			v.Kind = Array
		}
		return v
	case jsonpath.String:
		return NewString(source.Text())
	case jsonpath.Bool:
		return Value{Kind: Bool, Text: source.Text()}
	case jsonpath.Number:
		return number(source.Text())
	}
	return Value{Kind: Null}
}

func number(text string) Value {
	switch {
	case strings.IndexByte(text, '.') >= 0 || strings.HasSuffix(text, "Infinity"):
		return Value{Kind: Double, Text: text}
	case len(text) < 10:
		return Value{Kind: Int, Text: text}
	}
	if n, err := strconv.ParseInt(text, 10, 64); err != nil {
		return Value{Kind: BigInt, Text: text}
	} else if int64(int32(n)) != n {
		return Value{Kind: Long, Text: text}
	}
	return Value{Kind: Int, Text: text}
}
