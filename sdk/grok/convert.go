package grok

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/javatime"
)

// Kind is the type of a Value.
type Kind uint8

// The kinds. A time is a String, in ISO 8601 and UTC.
const (
	Null Kind = iota
	String
	Number
	Boolean
)

// Value is what a group captured.
type Value struct {
	Kind Kind
	// Text is as Java prints the value.
	Text string
}

// converter gives Java's exception as its failure, since flows see that in an attribute.
type converter func(text string) (v Value, failure string)

var labelSeparator = regexp.MustCompile(`[:;]`)

// parseLabel reads a field's name, then perhaps its type and a date pattern.
func parseLabel(label string) (name string, convert converter, err error) {
	parts := append(labelSeparator.Split(label, 3), "")
	if len(parts) == 2 {
		return label, nil, nil
	}
	switch strings.ToLower(parts[1]) {
	case "byte":
		convert = toInteger(8)
	case "short":
		convert = toInteger(16)
	case "int", "integer":
		convert = toInteger(32)
	case "long":
		convert = toInteger(64)
	case "float":
		convert = toFloat(32)
	case "double":
		convert = toFloat(64)
	case "boolean":
		convert = func(text string) (Value, string) {
			return Value{Boolean, strconv.FormatBool(strings.EqualFold(text, "true"))}, ""
		}
	case "date", "datetime":
		convert, err = toTime(parts[2])
	case "string", "text":
	default:
		err = fmt.Errorf("%q is not a type", parts[1])
	}
	return parts[0], convert, err
}

func notANumber(text string) string {
	return `java.lang.NumberFormatException: For input string: "` + text + `"`
}

func toInteger(bits int) converter {
	return func(text string) (Value, string) {
		n, err := strconv.ParseInt(text, 10, bits)
		if err != nil {
			return Value{}, notANumber(text)
		}
		return Value{Number, strconv.FormatInt(n, 10)}, ""
	}
}

func toFloat(bits int) converter {
	return func(text string) (Value, string) {
		f, ok := javatext.ParseDouble(text)
		if !ok {
			return Value{}, notANumber(text)
		}
		if bits == 32 {
			f = float64(float32(f))
		}
		v := Value{Number, string(javatext.AppendFloat(nil, f, bits))}
		if math.IsNaN(f) || math.IsInf(f, 0) {
			v.Kind = String
		}
		return v, ""
	}
}

func toTime(pattern string) (converter, error) {
	parse := func(text string) (time.Time, error) {
		if t, err := javatime.ParseTimestamp(text); err == nil {
			return t, nil
		}
		return javatime.ParseTimestamp(text + "Z")
	}
	if pattern != "" {
		compiled, err := javatime.Compile(pattern, javatime.Strict)
		if err != nil {
			return nil, err
		}
		zone := javatime.LocalZone()
		parse = func(text string) (time.Time, error) { return compiled.Parse(text, zone) }
	}
	return func(text string) (Value, string) {
		t, err := parse(javatext.Trim(text))
		if err != nil {
			return Value{}, "java.time.format.DateTimeParseException: " + err.Error()
		}
		return Value{String, javatime.FormatInstant(t)}, ""
	}, nil
}
