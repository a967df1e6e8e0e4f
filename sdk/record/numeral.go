package record

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// The limits on a number's text.
const (
	maxNumberLength = 1000
	maxExponent     = 10_000
)

// numeral is the text of a number in base ten, in its parts.
type numeral struct {
	text, whole, fraction string
	exponent              int
	// sign is '+', '-' or 0.
	sign                  byte
	hasPoint, hasExponent bool
}

func skipDigits(text string, i int) int {
	for i < len(text) && text[i]-'0' < 10 {
		i++
	}
	return i
}

// scan reads what Java's BigDecimal does.
func (n *numeral) scan(text string) bool {
	if text == "" || len(text) > maxNumberLength || text[0] > '9' {
		return false
	}
	*n = numeral{text: text}
	start := 0
	if text[0] == '-' || text[0] == '+' {
		n.sign, start = text[0], 1
	}
	i := skipDigits(text, start)
	n.whole = text[start:i]
	if i < len(text) && text[i] == '.' {
		end := skipDigits(text, i+1)
		n.hasPoint, n.fraction, i = true, text[i+1:end], end
	}
	if n.whole == "" && n.fraction == "" {
		return false
	}
	if i < len(text) && text[i]|0x20 == 'e' {
		var err error
		n.hasExponent = true
		n.exponent, err = strconv.Atoi(text[i+1:])
		return err == nil && -maxExponent <= n.exponent && n.exponent <= maxExponent
	}
	return i == len(text)
}

func (n *numeral) isInteger() bool { return !n.hasPoint && !n.hasExponent }

func (n *numeral) hasLeadingZero() bool { return len(n.whole) > 1 && n.whole[0] == '0' }

// isPlain says whether it has no exponent, and nothing that printing would add or drop.
func (n *numeral) isPlain() bool {
	return !n.hasExponent && n.sign != '+' && n.whole != "" && !n.hasLeadingZero() && n.hasPoint == (n.fraction != "")
}

// integer gives the narrowest of Int, Long and BigInt.
func (n *numeral) integer() Value {
	const alwaysFits = 18
	v := Value{Kind: Int}
	if len(n.whole) <= alwaysFits {
		for i := range len(n.whole) {
			v.bits = v.bits*10 + int64(n.whole[i]-'0')
		}
		if n.sign == '-' {
			v.bits = -v.bits
		}
	} else if long, err := strconv.ParseInt(n.text, 10, 64); err == nil {
		v.bits = long
	} else {
		return textValue(BigInt, n.plain())
	}
	if v.bits != int64(int32(v.bits)) {
		v.Kind = Long
	}
	if v.bits != 0 && n.isPlain() {
		v = v.withText(n.text)
	}
	return v
}

// plain is BigDecimal's toPlainString: the same digits, with no exponent.
func (n *numeral) plain() string {
	if n.isPlain() && (n.sign == 0 || n.whole != "0") {
		return n.text
	}
	digits, scale := n.whole+n.fraction, len(n.fraction)-n.exponent
	digits = strings.Repeat("0", max(0, scale-len(digits))) + digits + strings.Repeat("0", max(0, -scale))
	point := len(digits) - max(0, scale)
	text := strings.TrimLeft(digits[:point], "0")
	if text == "" {
		text = "0"
	}
	if scale > 0 {
		text += "." + digits[point:]
	}
	if n.sign == '-' && strings.Trim(digits, "0") != "" {
		text = "-" + text
	}
	return text
}

func bitSize(kind Kind) int {
	if kind == Float {
		return 32
	}
	return 64
}

// safeDigits is how many digits any Float or Double gives back as they were.
func safeDigits(kind Kind) int {
	if kind == Float {
		return 6
	}
	return 15
}

// fits says whether a Float or Double of it prints as the same number.
func (n *numeral) fits(kind Kind) bool {
	if !n.hasExponent && len(n.whole)+len(n.fraction) <= safeDigits(kind) {
		return true
	}
	f, err := strconv.ParseFloat(n.text, bitSize(kind))
	var room, own [32]byte
	printed := strconv.AppendFloat(room[:0], math.Abs(f), 'e', -1, bitSize(kind))
	printed, _, _ = bytes.Cut(printed, []byte("e"))
	if len(printed) > 1 {
		printed = append(printed[:1], printed[2:]...)
	}
	digits := append(append(own[:0], n.whole...), n.fraction...)
	return err == nil && bytes.Equal(bytes.Trim(printed, "0"), bytes.Trim(digits, "0"))
}

// float rounds it to a Float or Double.
func (n *numeral) float(kind Kind) Value {
	kept := len(n.fraction)
	for kept > 1 && n.fraction[kept-1] == '0' {
		kept--
	}
	// Java writes no exponent from 0.001 up to 10 million.
	if n.hasPoint && n.isPlain() && len(n.whole)+kept <= safeDigits(kind) && len(n.whole) <= 7 &&
		(n.whole != "0" || !strings.HasPrefix(n.fraction, "000")) {
		return textValue(kind, n.text[:len(n.text)-len(n.fraction)+kept])
	}
	f, _ := strconv.ParseFloat(n.text, bitSize(kind)) // out of range is infinity, as in Java
	return FloatValue(kind, f)
}

// ParseNumber reads a number without loss: as an Int, Long or BigInt if it has
// only digits, and otherwise as a Double if that keeps its digits, or a Decimal.
func ParseNumber(text string) (Value, bool) {
	var n numeral
	switch {
	case !n.scan(text):
		return Value{}, false
	case n.isInteger():
		return n.integer(), true
	case n.fits(Double):
		return n.float(Double), true
	}
	return textValue(Decimal, n.plain()), true
}
