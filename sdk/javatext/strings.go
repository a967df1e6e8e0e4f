package javatext

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Length is String.length, which counts UTF-16 units.
func Length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Trim is String.trim, which takes off spaces and control characters.
func Trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }

// IsWhitespace is Character.isWhitespace, which leaves out the spaces that do not break.
func IsWhitespace(r rune) bool {
	return r >= 0x1C && r <= ' ' || unicode.IsSpace(r) && r != 0x85 && r != 0xA0 && r != 0x2007 && r != 0x202F
}

// IsBlank is String.isBlank.
func IsBlank(text string) bool { return strings.TrimLeftFunc(text, IsWhitespace) == "" }

// ParseDouble is Double.parseDouble, which allows blanks around the number and a d or f after it.
func ParseDouble(text string) (f float64, ok bool) {
	text = Trim(text)
	if digits := strings.TrimLeft(text, "+-"); digits != "NaN" && digits != "Infinity" {
		if digits == "" || digits[0] > '9' || strings.Contains(digits, "_") {
			return 0, false
		}
		if strings.ContainsAny(text[len(text)-1:], "dDfF") {
			text = text[:len(text)-1]
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}
