package atom

import (
	"encoding/base64"
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// MaxDigits bounds an integer or decimal, whose arithmetic is not linear.
const MaxDigits = 10000

// Parse reads a value from text whose spaces have been treated. It knows no QNames.
func Parse(text string, t Type) (v Value, ok bool) {
	switch {
	case t == StringType:
		return text, true
	case t <= UntypedType:
		return Untyped(text), true
	case t == URIType:
		return URI(text), true
	case t == BooleanType:
		truth := text == "true" || text == "1"
		return truth, truth || text == "false" || text == "0"
	case t == IntegerType || t == DecimalType:
		return parseExact(text, t)
	case t == FloatType:
		f, ok := parseFloat(text, 32)
		return float32(f), ok
	case t == DoubleType:
		return parseFloat(text, 64)
	case t.IsDuration():
		return parseDuration(text, t)
	case t.IsMoment():
		return parseMoment(text, t)
	case t == HexType:
		b, err := hex.DecodeString(text)
		return Binary{t, string(b)}, err == nil
	case t == Base64Type:
		b, err := base64.StdEncoding.Strict().DecodeString(strings.ReplaceAll(text, " ", ""))
		return Binary{t, string(b)}, err == nil
	}
	return nil, false
}

// isNumeral reports whether text is digits, with perhaps a sign and a point.
func isNumeral(text string, point bool) bool {
	digits := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			digits++
		case c == '.' && point:
			point = false
		case i > 0 || c != '-' && c != '+':
			return false
		}
	}
	return digits > 0
}

// IsDecimal reports whether text spells an xs:decimal.
func IsDecimal(text string) bool { return isNumeral(text, true) && len(text) <= MaxDigits }

func parseExact(text string, t Type) (Value, bool) {
	if !isNumeral(text, t == DecimalType) || len(text) > MaxDigits {
		return nil, false
	}
	if t == IntegerType {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n, true
		}
	}
	d, err := decimal.NewFromString(text)
	return Decimal{d, t == IntegerType}, err == nil
}

func parseFloat(text string, bits int) (float64, bool) {
	switch text {
	case "INF", "+INF":
		return math.Inf(1), true
	case "-INF":
		return math.Inf(-1), true
	case "NaN":
		return math.NaN(), true
	}
	if !isNumeral(text, true) {
		if e := strings.IndexAny(text, "eE"); e < 0 || !isNumeral(text[:e], true) || !isNumeral(text[e+1:], false) {
			return math.NaN(), false
		}
	}
	f, _ := strconv.ParseFloat(text, bits) // out of range is infinite
	return f, true
}

// ParseDouble reads an xs:double, with any spaces around it. Other text gives NaN.
func ParseDouble(text string) (f float64, ok bool) { return parseFloat(Trim(text), 64) }

// String gives a value's canonical spelling.
func String(v Value) string {
	switch v := v.(type) {
	case string:
		return v
	case Untyped:
		return string(v)
	case URI:
		return string(v)
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return formatFloat(v, 64)
	case float32:
		return formatFloat(float64(v), 32)
	case Decimal:
		return v.String()
	case Moment:
		return v.String()
	case Duration:
		return v.String()
	case *scan.Name:
		return v.Raw
	case Binary:
		if v.Type == HexType {
			return strings.ToUpper(hex.EncodeToString([]byte(v.Bytes)))
		}
		return base64.StdEncoding.EncodeToString([]byte(v.Bytes))
	}
	return ""
}

func formatFloat(f float64, bits int) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "INF"
	case math.IsInf(f, -1):
		return "-INF"
	case size == 0 || size >= 1e-6 && size < 1e6:
		return strconv.FormatFloat(f, 'f', -1, bits)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, bits), "e")
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	power, _ := strconv.Atoi(exponent)
	return mantissa + "E" + strconv.Itoa(power)
}
