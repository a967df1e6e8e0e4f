// Package atom holds the atomic types of XML Schema, which XPath shares: their
// values, spellings, casts, comparisons and arithmetic. Functions without an
// error result panic with a [*tree.Error].
package atom

import (
	"time"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// Namespace is that of XML Schema.
const Namespace = "http://www.w3.org/2001/XMLSchema"

// Value is a string, bool, int64, float32 or float64, or an [Untyped], [URI],
// [Decimal], [Moment], [Duration], [Binary] or *[scan.Name].
type Value = any

// Untyped is text from a node, which takes the type that its use needs.
type Untyped string

// URI is an xs:anyURI.
type URI string

// Decimal is an xs:decimal, or an xs:integer too large for an int64.
type Decimal struct {
	decimal.Decimal
	IsInteger bool
}

// Moment is a date, a time, both, or a part of a date.
type Moment struct {
	Type Type
	// Time is in the implicit time zone, which is the server's, unless HasZone.
	Time    time.Time
	HasZone bool
}

// Duration is any of the three kinds of duration.
type Duration struct {
	Type    Type
	Months  int64
	Seconds decimal.Decimal
}

// Binary is an xs:hexBinary or xs:base64Binary.
type Binary struct {
	Type  Type
	Bytes string
}

// Type is a type whose values have a form of their own.
type Type uint8

// The types. The numeric ones are in the order of promotion.
const (
	AnyType Type = iota
	UntypedType
	StringType
	URIType
	BooleanType
	IntegerType
	DecimalType
	FloatType
	DoubleType
	DurationType
	YearMonthType
	DayTimeType
	DateTimeType
	DateType
	TimeType
	GYearMonthType
	GYearType
	GMonthDayType
	GDayType
	GMonthType
	HexType
	Base64Type
	QNameType
)

var typeNames = [...]string{
	"anyAtomicType", "untypedAtomic", "string", "anyURI", "boolean", "integer", "decimal", "float", "double", "duration",
	"yearMonthDuration", "dayTimeDuration", "dateTime", "date", "time", "gYearMonth", "gYear", "gMonthDay", "gDay", "gMonth",
	"hexBinary", "base64Binary", "QName",
}

func (t Type) String() string { return "xs:" + typeNames[t] }

// IsNumeric reports whether t is one of the four numeric types.
func (t Type) IsNumeric() bool { return t >= IntegerType && t <= DoubleType }

// IsText reports whether t's values compare as strings.
func (t Type) IsText() bool { return t >= UntypedType && t <= URIType }

// IsDuration reports whether t's values are [Duration]s.
func (t Type) IsDuration() bool { return t >= DurationType && t <= DayTimeType }

// IsMoment reports whether t's values are [Moment]s.
func (t Type) IsMoment() bool { return t >= DateTimeType && t <= GMonthType }

// Includes reports whether every value of sub is one of t.
func (t Type) Includes(sub Type) bool {
	return t == sub || t == AnyType || t == DecimalType && sub == IntegerType || t == DurationType && sub.IsDuration()
}

// TypeOf gives a value's type, and AnyType for what is not a [Value].
func TypeOf(v Value) Type {
	switch v := v.(type) {
	case Untyped:
		return UntypedType
	case string:
		return StringType
	case int64:
		return IntegerType
	case float64:
		return DoubleType
	case bool:
		return BooleanType
	case URI:
		return URIType
	case float32:
		return FloatType
	case Decimal:
		if v.IsInteger {
			return IntegerType
		}
		return DecimalType
	case Moment:
		return v.Type
	case Duration:
		return v.Type
	case Binary:
		return v.Type
	case *scan.Name:
		return QNameType
	}
	return AnyType
}
