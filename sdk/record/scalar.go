package record

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

// errMismatch is a refusal that [Converter.Convert] puts into words.
var errMismatch = errors.New("the value does not fit the type")

// Trim drops spaces and control characters from both ends, as Java does.
func Trim(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	for text != "" && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	return text
}

func parseBoolean(text string) (Value, bool) {
	isTrue := len(text) == 4 && strings.EqualFold(text, "true")
	return BoolValue(isTrue), isTrue || len(text) == 5 && strings.EqualFold(text, "false")
}

func toNumber(v Value, kind Kind) (Value, error) {
	if v.Kind == String {
		if v = StringValue(Trim(v.text())); v.text() == "" {
			return NullValue(), nil
		}
	} else if !v.Kind.IsNumber() && (kind != Long || !v.Kind.IsTemporal()) {
		return v, errMismatch
	}
	switch kind {
	case Float, Double:
		return toFloat(v, kind)
	case Decimal:
		var n numeral
		if !n.scan(v.String()) {
			return v, errMismatch
		}
		return textValue(Decimal, n.plain()), nil
	}
	return toInteger(v, kind)
}

// toInteger drops a number's fraction, but refuses text that has one.
func toInteger(v Value, kind Kind) (Value, error) {
	if v.Kind < Byte || v.Kind > Long {
		var n numeral
		if !n.scan(v.String()) || v.Kind == String && !n.isInteger() {
			return v, errMismatch
		}
		if !n.isInteger() {
			whole, _, _ := strings.Cut(n.plain(), ".")
			if !n.scan(whole) {
				return v, errMismatch
			}
		}
		v = n.integer()
	}
	if kind == BigInt {
		return textValue(BigInt, v.String()), nil
	}
	if spare := 64 - 8<<(kind-Byte); v.Kind == BigInt || v.bits<<spare>>spare != v.bits {
		return v, errMismatch
	}
	v.Kind = kind
	return v, nil
}

// toFloat goes by a number's digits, so that the Float 0.1 becomes the Double 0.1.
func toFloat(v Value, kind Kind) (Value, error) {
	var n numeral
	text := v.String()
	if n.scan(text) {
		return n.float(kind), nil
	}
	switch text {
	case "NaN":
		return FloatValue(kind, math.NaN()), nil
	case "Infinity", "+Infinity":
		return FloatValue(kind, math.Inf(1)), nil
	case "-Infinity":
		return FloatValue(kind, math.Inf(-1)), nil
	}
	return v, errMismatch
}

// fromString converts to the kinds that only text can become.
func fromString(text string, t *Type) (Value, error) {
	switch t.Kind {
	case Boolean:
		if v, ok := parseBoolean(Trim(text)); ok {
			return v, nil
		}
	case Char:
		if _, size := utf8.DecodeRuneInString(text); size > 0 {
			return textValue(Char, text[:size]), nil
		}
	case UUID:
		if id, err := uuid.Parse(Trim(text)); err == nil {
			return textValue(UUID, id.String()), nil
		}
	case Enum:
		if slices.Contains(t.Symbols, text) {
			return StringValue(text), nil
		}
	case Bytes:
		return textValue(Bytes, text), nil
	}
	return Value{}, errMismatch
}
