package atom

import (
	"math"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Cast converts a value to a type.
func Cast(v Value, to Type) Value {
	from := TypeOf(v)
	switch {
	case from == to || to == AnyType:
		return v
	case to == StringType:
		return String(v)
	case to == UntypedType:
		return Untyped(String(v))
	case from == StringType || from == UntypedType:
		parsed, ok := Parse(Collapse.Apply(String(v)), to)
		if !ok {
			tree.Fail("FORG0001", "%.80q is not an %v", String(v), to)
		}
		return parsed
	case from == BooleanType && to.IsNumeric():
		if v.(bool) {
			return Cast(int64(1), to)
		}
		return Cast(int64(0), to)
	case from.IsNumeric() && to == BooleanType:
		return Sign(v) != 0
	case from.IsNumeric() && to.IsNumeric():
		return castNumber(v, to)
	case from.IsDuration() && to.IsDuration():
		d := v.(Duration)
		if d.Type = to; to == YearMonthType {
			d.Seconds = decimal.Zero
		} else if to == DayTimeType {
			d.Months = 0
		}
		return d
	case to.IsMoment() && (from == DateTimeType || from == DateType && to != TimeType):
		return v.(Moment).As(to)
	case from == HexType && to == Base64Type || from == Base64Type && to == HexType:
		return Binary{to, v.(Binary).Bytes}
	}
	tree.Fail("XPTY0004", "an %v cannot become an %v", from, to)
	return nil
}

// Cast converts a value to the type, and checks the type's own limits.
func (b Builtin) Cast(v Value) Value {
	if v = Cast(v, b.Type); b.Type == StringType {
		v = b.Spaces.Apply(v.(string))
	}
	if b.Allows != nil && !b.Allows(v) {
		tree.Fail("FORG0001", "%.80q is not an xs:%s", String(v), b.Name)
	}
	return v
}

func castNumber(v Value, to Type) Value {
	switch to {
	case DoubleType:
		return ToDouble(v)
	case FloatType:
		return float32(ToDouble(v))
	case DecimalType:
		return Decimal{Decimal: ToDecimal(v)}
	}
	if f, ok := v.(float64); ok && math.Abs(f) < 1<<62 {
		return int64(f)
	}
	return Integer(ToDecimal(v).Truncate(0))
}

// Integer gives a whole number as an xs:integer.
func Integer(d decimal.Decimal) Value {
	if n := d.BigInt(); n.IsInt64() {
		return n.Int64()
	}
	return Decimal{d, true}
}

// ToDouble converts a number.
func ToDouble(v Value) float64 {
	switch v := v.(type) {
	case float64:
		return v
	case int64:
		return float64(v)
	case float32:
		return float64(v)
	}
	d := v.(Decimal)
	if e := d.Exponent(); e <= 0 && e > -16 && d.NumDigits() < 16 {
		return float64(d.CoefficientInt64()) / math.Pow10(int(-e)) // both are exact
	}
	return d.InexactFloat64()
}

// ToDecimal converts a number exactly.
func ToDecimal(v Value) decimal.Decimal {
	switch v := v.(type) {
	case int64:
		return decimal.NewFromInt(v)
	case Decimal:
		return v.Decimal
	}
	exact := new(big.Rat).SetFloat64(ToDouble(v))
	if exact == nil {
		tree.Fail("FOCA0002", "%s cannot be a decimal or an integer", String(v))
	}
	return decimal.NewFromBigRat(exact, int32(exact.Denom().BitLen()-1))
}

// Sign gives -1, 0 or 1 for a number, and 0 for NaN.
func Sign(v Value) int {
	if d, ok := v.(Decimal); ok {
		return d.Sign()
	}
	if f := ToDouble(v); f > 0 {
		return 1
	} else if f < 0 {
		return -1
	}
	return 0
}

// IsNaN reports whether v is a float or double that is not a number.
func IsNaN(v Value) bool {
	switch v.(type) {
	case float64, float32:
		return math.IsNaN(ToDouble(v))
	}
	return false
}
