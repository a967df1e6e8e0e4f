package atom

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// Spaces is a value of the whiteSpace facet.
type Spaces uint8

// The treatments of spaces.
const (
	Collapse Spaces = iota
	Replace
	Preserve
)

// Apply gives text with its spaces treated.
func (s Spaces) Apply(text string) string {
	if s == Preserve {
		return text
	}
	for i := range len(text) {
		if c := text[i]; c > ' ' || c == ' ' && (s == Replace || i > 0 && i < len(text)-1 && text[i+1] != ' ') {
			continue
		}
		if s == Collapse {
			return strings.Join(Fields(text), " ")
		}
		return strings.Map(func(r rune) rune {
			if scan.IsSpace(r) {
				return ' '
			}
			return r
		}, text)
	}
	return text
}

// Fields splits text at XML's spaces.
func Fields(text string) []string { return strings.FieldsFunc(text, scan.IsSpace) }

// Trim removes XML's spaces from both ends.
func Trim(text string) string {
	for text != "" && scan.IsSpace(rune(text[0])) {
		text = text[1:]
	}
	for text != "" && scan.IsSpace(rune(text[len(text)-1])) {
		text = text[:len(text)-1]
	}
	return text
}

// Builtin is an atomic type that XML Schema defines.
type Builtin struct {
	Name   string
	Type   Type
	Spaces Spaces
	// Base names the type that it restricts. It is empty for those that are a [Type].
	Base string
	// Allows is nil if all values of the Type are allowed.
	Allows func(Value) bool
}

var language = regexp.MustCompile(`^[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*$`)

func integers(base string, low, high int64) Builtin {
	return Builtin{Type: IntegerType, Base: base, Allows: func(v Value) bool {
		n, small := v.(int64)
		return small && n >= low && n <= high
	}}
}

func signed(base string, signs ...int) Builtin {
	return Builtin{Type: IntegerType, Base: base, Allows: func(v Value) bool { return slices.Contains(signs, Sign(v)) }}
}

func tokens(base string, allows func(string) bool) Builtin {
	return Builtin{Type: StringType, Base: base, Allows: func(v Value) bool { return allows(v.(string)) }}
}

var derived = map[string]Builtin{
	"long": integers("integer", math.MinInt64, math.MaxInt64), "int": integers("long", math.MinInt32, math.MaxInt32),
	"short": integers("int", math.MinInt16, math.MaxInt16), "byte": integers("short", math.MinInt8, math.MaxInt8),
	"unsignedLong": {Type: IntegerType, Base: "nonNegativeInteger", Allows: func(v Value) bool {
		return Sign(v) >= 0 && ToDecimal(v).Cmp(decimal.NewFromUint64(math.MaxUint64)) <= 0
	}},
	"unsignedInt": integers("unsignedLong", 0, math.MaxUint32), "unsignedShort": integers("unsignedInt", 0, math.MaxUint16),
	"unsignedByte":       integers("unsignedShort", 0, math.MaxUint8),
	"nonNegativeInteger": signed("integer", 0, 1), "positiveInteger": signed("nonNegativeInteger", 1),
	"nonPositiveInteger": signed("integer", -1, 0), "negativeInteger": signed("nonPositiveInteger", -1),

	"normalizedString": {Type: StringType, Base: "string", Spaces: Replace},
	"token":            {Type: StringType, Base: "normalizedString"},
	"language":         tokens("token", language.MatchString),
	"NMTOKEN":          tokens("token", func(s string) bool { return s != "" && scan.IsNCName("_"+strings.ReplaceAll(s, ":", "_")) }),
	"Name":             tokens("token", func(s string) bool { return scan.IsNCName(strings.ReplaceAll(s, ":", "_")) }),
	"NCName":           tokens("Name", scan.IsNCName),
	"ID":               tokens("NCName", scan.IsNCName), "IDREF": tokens("NCName", scan.IsNCName), "ENTITY": tokens("NCName", scan.IsNCName),
}

// Lookup finds a type by its local name.
func Lookup(name string) (b Builtin, ok bool) {
	if i := slices.Index(typeNames[:], name); i >= 0 {
		if b = (Builtin{Name: name, Type: Type(i)}); b.Type <= StringType {
			b.Spaces = Preserve
		}
		return b, true
	}
	b, ok = derived[name]
	b.Name = name
	return b, ok
}
