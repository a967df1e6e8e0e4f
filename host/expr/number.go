package expr

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// The spellings that NiFi takes for numbers. Neither "1." nor "1e5" is one.
var (
	hexadecimalText = regexp.MustCompile(`^[+-]?0[xX][0-9a-fA-F]+$`)
	decimalText     = regexp.MustCompile(`^[+-]?(Infinity|NaN|\d*\.\d+([eE][+-]?\d+)?|` +
		`0[xX]([0-9a-fA-F]+(\.[0-9a-fA-F]*)?[pP][+-]?\d+|\.[0-9a-fA-F]+([pP][+-]?\d+)?))$`)
)

// parseNumber gives a whole number, a decimal, or null if s is neither.
func (at *site) parseNumber(s string) value {
	s = trim(s)
	unsigned := s
	if s != "" && (s[0] == '-' || s[0] == '+') {
		unsigned = s[1:]
	}
	integer, fraction, _ := strings.Cut(unsigned, ".")
	switch {
	case allDigits(unsigned):
		return at.parseWhole(s, 10)
	case allDigits(integer) && allDigits(fraction): // the usual decimal needs no regex
	case hexadecimalText.MatchString(s):
		return at.parseWhole(s, 0)
	case !decimalText.MatchString(s):
		return value{}
	case unsigned == "NaN":
		return decimal(math.NaN())
	}
	f, err := strconv.ParseFloat(s, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		at.fail("%.80q is not a number", s)
	}
	return decimal(f)
}

func (at *site) parseWhole(s string, base int) value {
	n, err := strconv.ParseInt(s, base, 64)
	if err != nil {
		at.fail("%.80q is not a whole number that fits in 64 bits", s)
	}
	return whole(n)
}

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// truncate converts as Java does, where Go leaves overflow undefined.
func truncate(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	}
	return int64(f)
}

func formatDecimal(f float64) string { return string(javatext.AppendFloat(make([]byte, 0, 32), f, 64)) }
