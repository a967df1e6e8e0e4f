package json

import (
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// shortcut confirms that a value fits the everyday keywords of a schema, without decoding it,
// which takes most of the library's time. The library has the last word on all it cannot confirm.
type shortcut struct {
	*jsonschema.Schema
	// unusual means that the schema has other keywords too.
	unusual bool
	// kinds has a bit for each jsonpath.Kind that is allowed.
	kinds        uint8
	wholeNumbers bool
	// Doubles keep the order of numbers, so a number strictly between these is within the bounds.
	above, below []float64
	properties   map[string]*shortcut
	required     map[string]bool
	// others is for properties that are not named, and items for all elements.
	others, items *shortcut
	all, some     []*shortcut
}

// shortcutFields are those of the library's Schema that a shortcut checks, or that assert nothing.
const shortcutFields = `DraftVersion Location ID Anchor Title Description Default Comment ReadOnly WriteOnly Examples Deprecated
	Bool Ref Types Enum Format AllOf AnyOf Required Properties AdditionalProperties MinItems MaxItems Items Items2020
	MinLength MaxLength Pattern Minimum Maximum ExclusiveMinimum ExclusiveMaximum`

func isUnusual(s *jsonschema.Schema) bool {
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if field.IsExported() && !value.IsZero() && !slices.Contains(strings.Fields(shortcutFields), field.Name) {
			return true
		}
	}
	_, isTuple := s.Items.([]*jsonschema.Schema)
	return isTuple
}

type shortcuts map[*jsonschema.Schema]*shortcut

func (made shortcuts) of(s *jsonschema.Schema) *shortcut {
	if s == nil || made[s] != nil {
		return made[s]
	}
	c := &shortcut{Schema: s, unusual: isUnusual(s), properties: map[string]*shortcut{}, required: map[string]bool{}}
	made[s] = c
	c.setKinds()
	c.above, c.below = doubles(s.Minimum, s.ExclusiveMinimum), doubles(s.Maximum, s.ExclusiveMaximum)
	for name, property := range s.Properties {
		c.properties[name] = made.of(property)
	}
	for _, name := range s.Required {
		c.required[name] = true
	}
	switch others := s.AdditionalProperties.(type) {
	case bool:
		c.others = made.of(&jsonschema.Schema{Bool: &others})
	case *jsonschema.Schema:
		c.others = made.of(others)
	}
	if c.items = made.of(s.Items2020); c.items == nil {
		items, _ := s.Items.(*jsonschema.Schema)
		c.items = made.of(items)
	}
	for _, part := range append(slices.Clone(s.AllOf), s.Ref) {
		if part != nil {
			c.all = append(c.all, made.of(part))
		}
	}
	for _, part := range s.AnyOf {
		c.some = append(c.some, made.of(part))
	}
	return c
}

func (c *shortcut) setKinds() {
	if c.Types == nil {
		if c.Bool == nil || *c.Bool {
			c.kinds = 0xFF
		}
		return
	}
	names := c.Types.ToStrings()
	for _, name := range names {
		c.kinds |= 1 << map[string]jsonpath.Kind{
			"null": jsonpath.Null, "boolean": jsonpath.Bool, "integer": jsonpath.Number, "number": jsonpath.Number,
			"string": jsonpath.String, "array": jsonpath.Array, "object": jsonpath.Object,
		}[name]
	}
	c.wholeNumbers = !slices.Contains(names, "number")
}

func doubles(bounds ...*big.Rat) (all []float64) {
	for _, bound := range bounds {
		if bound != nil {
			f, _ := bound.Float64()
			all = append(all, f)
		}
	}
	return all
}

// maxHops ends references that go round without reaching into the value.
const maxHops = 20

func (c *shortcut) confirms(v jsonpath.Value, hops int) bool {
	switch {
	case c == nil:
		return true
	case c.kinds>>v.Kind()&1 == 0 || hops > maxHops:
		return false
	case c.unusual, c.Enum != nil && v.Kind() != jsonpath.String, v.Kind() == jsonpath.Number && !c.confirmsNumber(v.Literal()):
		return c.Validate(generic(v)) == nil
	case v.Kind() == jsonpath.String && !c.confirmsString(v.Text()),
		v.Kind() == jsonpath.Array && !c.confirmsArray(v),
		v.Kind() == jsonpath.Object && !c.confirmsObject(v):
		return false
	}
	for _, part := range c.all {
		if !part.confirms(v, hops+1) {
			return false
		}
	}
	return c.some == nil || slices.ContainsFunc(c.some, func(part *shortcut) bool { return part.confirms(v, hops+1) })
}

func (c *shortcut) confirmsNumber(literal string) bool {
	if c.wholeNumbers && strings.ContainsAny(literal, ".eE") {
		return false
	}
	if c.above == nil && c.below == nil {
		return true
	}
	f, _ := strconv.ParseFloat(literal, 64)
	return (c.above == nil || f > slices.Max(c.above)) && (c.below == nil || f < slices.Min(c.below))
}

func within(n int, least, most *int) bool {
	return (least == nil || n >= *least) && (most == nil || n <= *most)
}

func (c *shortcut) confirmsString(text string) bool {
	return (c.MinLength == nil && c.MaxLength == nil || within(utf8.RuneCountInString(text), c.MinLength, c.MaxLength)) &&
		(c.Pattern == nil || c.Pattern.MatchString(text)) &&
		(c.Format == nil || c.Format.Validate(text) == nil) &&
		(c.Enum == nil || slices.ContainsFunc(c.Enum.Values, func(allowed any) bool { return allowed == text }))
}

func (c *shortcut) confirmsArray(v jsonpath.Value) bool {
	count := 0
	for element := range v.Elements() {
		if count++; !c.items.confirms(element, 0) {
			return false
		}
	}
	return within(count, c.MinItems, c.MaxItems)
}

func (c *shortcut) confirmsObject(v jsonpath.Value) bool {
	missing := len(c.required)
	for name, member := range v.Members() {
		property, named := c.properties[name]
		if !named {
			property = c.others
		}
		if !property.confirms(member, 0) {
			return false
		}
		if missing > 0 && c.required[name] {
			missing--
		}
	}
	return missing == 0
}
