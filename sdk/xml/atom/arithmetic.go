package atom

import (
	"math"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Operator is an arithmetic operator.
type Operator uint8

// The operators.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	IntegerDivide
	Modulo
)

func (op Operator) String() string { return [...]string{"+", "-", "*", "div", "idiv", "mod"}[op] }

// Apply calculates. Untyped values count as doubles.
func (op Operator) Apply(a, b Value) Value {
	ta, tb := TypeOf(a), TypeOf(b)
	if ta == UntypedType {
		a, ta = Cast(a, DoubleType), DoubleType
	}
	if tb == UntypedType {
		b, tb = Cast(b, DoubleType), DoubleType
	}
	if !ta.IsNumeric() || !tb.IsNumeric() {
		result := op.onCalendar(a, b, ta, tb)
		if result == nil {
			tree.Fail("XPTY0004", "%v %v %v has no meaning", ta, op, tb)
		}
		return result
	}
	switch t := max(ta, tb); {
	case t >= FloatType && op == IntegerDivide:
		if Sign(b) == 0 && !IsNaN(b) {
			tree.Fail("FOAR0001", "division by zero")
		}
		return Cast(Divide.Apply(a, b), IntegerType)
	case t == DoubleType:
		return op.OnDoubles(ToDouble(a), ToDouble(b))
	case t == FloatType:
		return float32(op.OnDoubles(float64(float32(ToDouble(a))), float64(float32(ToDouble(b)))))
	case op >= Divide && Sign(b) == 0:
		tree.Fail("FOAR0001", "division by zero")
	}
	x, smallA := a.(int64)
	y, smallB := b.(int64)
	if smallA && smallB {
		if n, fits := op.onIntegers(x, y); fits {
			return n
		}
	}
	d := op.onDecimals(ToDecimal(a), ToDecimal(b))
	if op == IntegerDivide || max(ta, tb) == IntegerType && op != Divide {
		return Integer(d)
	}
	return Decimal{Decimal: d}
}

// OnDoubles is Apply for two doubles, and any operator but IntegerDivide.
func (op Operator) OnDoubles(a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return a * b
	case Modulo:
		return math.Mod(a, b)
	}
	return a / b
}

func (op Operator) onIntegers(a, b int64) (n int64, fits bool) {
	if op == Divide || math.Abs(op.OnDoubles(float64(a), float64(b))) >= 1<<62 {
		return 0, false
	}
	switch op {
	case Add:
		return a + b, true
	case Subtract:
		return a - b, true
	case Multiply:
		return a * b, true
	case Modulo:
		return a % b, true
	}
	return a / b, true
}

func (op Operator) onDecimals(a, b decimal.Decimal) (d decimal.Decimal) {
	switch op {
	case Add:
		d = a.Add(b)
	case Subtract:
		d = a.Sub(b)
	case Multiply:
		d = a.Mul(b)
	case IntegerDivide:
		d, _ = a.QuoRem(b, 0)
	case Modulo:
		_, d = a.QuoRem(b, 0)
	case Divide:
		d = divide(a, b)
	}
	if d.NumDigits() > MaxDigits || d.Exponent() < -MaxDigits {
		tree.Fail("FOAR0002", "a number has more than %d digits", MaxDigits)
	}
	return d
}

// divide keeps as many places as Saxon does, and rounds a half toward zero.
func divide(a, b decimal.Decimal) decimal.Decimal {
	places := max(18, 18+scale(a)-scale(b))
	quotient, rest := a.QuoRem(b, places)
	if rest.Add(rest).Abs().Shift(places).Cmp(b.Abs()) > 0 {
		quotient = quotient.Add(decimal.New(int64(a.Sign()*b.Sign()), -places))
	}
	return quotient
}

// scale counts the places after the point, less the zeros at the end.
func scale(d decimal.Decimal) int32 {
	digits, places := d.Coefficient().String(), -d.Exponent()
	for i := len(digits) - 1; i > 0 && digits[i] == '0'; i-- {
		places--
	}
	return places
}

// Shortest gives the decimal of fewest digits that reads back as the finite number v.
func Shortest(v Value) decimal.Decimal {
	switch v := v.(type) {
	case float64:
		return decimal.RequireFromString(strconv.FormatFloat(v, 'f', -1, 64))
	case float32:
		return decimal.NewFromFloat32(v)
	}
	return ToDecimal(v)
}

// onCalendar gives nil if the types have no such operator.
func (op Operator) onCalendar(a, b Value, ta, tb Type) Value {
	spans := func(t Type) bool { return t == YearMonthType || t == DayTimeType }
	points := func(t Type) bool { return t >= DateTimeType && t <= TimeType }
	switch {
	case op == Add && spans(ta) && points(tb), op == Multiply && ta.IsNumeric() && spans(tb):
		return op.onCalendar(b, a, tb, ta)
	case op == Subtract && spans(tb):
		return Add.onCalendar(a, b.(Duration).negated(), ta, tb)
	case op == Add && points(ta) && spans(tb) && (ta != TimeType || tb == DayTimeType):
		return a.(Moment).add(b.(Duration))
	case op == Subtract && points(ta) && ta == tb:
		return Duration{Type: DayTimeType, Seconds: a.(Moment).seconds().Sub(b.(Moment).seconds())}
	case !spans(ta):
		return nil
	case op == Add && ta == tb:
		return span(ta, a.(Duration).length().Add(b.(Duration).length()))
	case op == Divide && ta == tb:
		return Divide.Apply(Decimal{Decimal: a.(Duration).length()}, Decimal{Decimal: b.(Duration).length()})
	case (op == Multiply || op == Divide) && tb.IsNumeric():
		if f := ToDouble(b); math.IsNaN(f) || math.IsInf(f, 0) {
			tree.Fail("FOCA0005", "a duration cannot be scaled by %s", String(b))
		}
		return span(ta, ToDecimal(op.Apply(Decimal{Decimal: a.(Duration).length()}, Decimal{Decimal: Shortest(b)})))
	}
	return nil
}

func (d Duration) length() decimal.Decimal { return d.Seconds.Add(decimal.NewFromInt(d.Months)) }

func span(t Type, length decimal.Decimal) Duration {
	if length.Abs().Cmp(decimal.New(1, 18)) > 0 {
		tree.Fail("FODT0002", "the duration is too long")
	} else if t == DayTimeType {
		return Duration{Type: t, Seconds: length.Round(9)}
	}
	return Duration{Type: t, Months: length.Add(decimal.New(5, -1)).Floor().IntPart()}
}
