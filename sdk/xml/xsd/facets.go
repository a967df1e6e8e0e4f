package xsd

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const facetNames = "length minLength maxLength pattern enumeration whiteSpace minInclusive minExclusive maxInclusive maxExclusive totalDigits fractionDigits"

type facet struct {
	description string
	allows      func(text string, value atom.Value) bool
}

var bounds = map[string]atom.Order{
	"minInclusive": atom.Greater | atom.Equal, "minExclusive": atom.Greater, "maxInclusive": atom.Less | atom.Equal, "maxExclusive": atom.Less,
	"length": atom.Equal, "minLength": atom.Greater | atom.Equal, "maxLength": atom.Less | atom.Equal,
}

func (c *compiler) restrict(base *simpleType, nodes []*tree.Node) *simpleType {
	t := *base
	t.facets = slices.Clip(t.facets)
	var patterns, choices []*tree.Node
	for _, n := range nodes {
		switch name := n.Name.Local; {
		case name == "pattern":
			patterns = append(patterns, n)
		case name == "enumeration":
			choices, t.valued = append(choices, n), t.valued || t.Type != atom.StringType
		case name == "whiteSpace":
			t.Spaces = atom.Spaces(max(0, slices.Index([]string{"collapse", "replace", "preserve"}, n.Get("value"))))
		case strings.HasSuffix(name, "ength"):
			if t.Type >= atom.BooleanType && t.Type < atom.HexType {
				c.fail(n, "%s does not apply to %s", name, t.Name)
			}
			t.facets, t.valued = append(t.facets, lengthFacet(name, c.count(n, "value"))), t.valued || t.Type != atom.StringType
		case strings.HasSuffix(name, "Digits"):
			if t.Type != atom.DecimalType && t.Type != atom.IntegerType {
				c.fail(n, "%s does not apply to %s", name, t.Name)
			}
			t.facets = append(t.facets, digitsFacet(name, c.count(n, "value")))
		case bounds[name] != 0:
			t.facets, t.valued = append(t.facets, c.boundFacet(n, &t)), true
		}
	}
	if patterns != nil {
		t.facets = append(t.facets, c.patternFacet(patterns))
	}
	if choices != nil {
		t.facets = append(t.facets, c.enumerationFacet(choices, base))
	}
	return &t
}

func lengthFacet(name string, limit int) facet {
	wanted := bounds[name]
	return facet{fmt.Sprint(name, " ", limit), func(text string, value atom.Value) bool {
		length := 0
		switch value := value.(type) {
		case list:
			length = len(value)
		case atom.Binary:
			length = len(value.Bytes)
		case *scan.Name:
			return true
		default:
			for _, r := range text {
				length += utf16.RuneLen(r) // as Java's validator counts
			}
		}
		return atom.OrderOf(length-limit)&wanted != 0
	}}
}

func digitsFacet(name string, limit int) facet {
	return facet{fmt.Sprint(name, " ", limit), func(text string, _ atom.Value) bool {
		whole, fraction, _ := strings.Cut(text, ".")
		if name == "fractionDigits" {
			whole = ""
		}
		return len(strings.TrimLeft(whole, "+-0"))+len(strings.TrimRight(fraction, "0")) <= limit
	}}
}

func (c *compiler) boundFacet(n *tree.Node, t *simpleType) facet {
	if t.Type < atom.IntegerType || t.Type >= atom.HexType {
		c.fail(n, "%s does not apply to %s", n.Name.Local, t.Name)
	}
	limit, err := t.parse(n.Get("value"), n.Scope)
	if err != nil {
		c.fail(n, "%v", err)
	}
	wanted := bounds[n.Name.Local]
	return facet{n.Name.Local + " " + n.Get("value"), func(_ string, value atom.Value) bool { return compare(value, limit)&wanted != 0 }}
}

// compare orders as XML Schema does: where what is not known could matter, there is no order.
func compare(a, b atom.Value) atom.Order {
	var outcomes atom.Order
	switch a := a.(type) {
	case atom.Moment:
		if a.HasZone == b.(atom.Moment).HasZone {
			return atom.Compare(a, b)
		}
		for _, hours := range []int{-14, 14} {
			x, y, zone := a, b.(atom.Moment), time.FixedZone("", hours*3600)
			if x.HasZone {
				y = y.WithZone(zone)
			} else {
				x = x.WithZone(zone)
			}
			outcomes |= atom.Compare(x, y)
		}
	case atom.Duration:
		for _, start := range [][2]int{{1696, 9}, {1697, 2}, {1903, 3}, {1903, 7}} {
			end := func(d atom.Duration) atom.Value {
				seconds := time.Date(start[0], time.Month(start[1]+int(d.Months)), 1, 0, 0, 0, 0, time.UTC).Unix()
				return atom.Add.Apply(seconds, atom.Decimal{Decimal: d.Seconds})
			}
			outcomes |= atom.Compare(end(a), end(b.(atom.Duration)))
		}
	default:
		return atom.Compare(a, b)
	}
	if outcomes&(outcomes-1) != 0 {
		return atom.Unordered
	}
	return outcomes
}

func (c *compiler) patternFacet(nodes []*tree.Node) facet {
	var texts []string
	var patterns []*javaregex.Regexp
	for _, n := range nodes {
		text, _ := n.Attr("", "value")
		re, err := atom.SchemaRegex(text)
		if err != nil {
			c.fail(n, "the pattern %q: %v", text, err)
		}
		texts, patterns = append(texts, text), append(patterns, re)
	}
	return facet{fmt.Sprintf("the pattern %.200s", strings.Join(texts, "|")), func(text string, _ atom.Value) bool {
		return slices.ContainsFunc(patterns, func(re *javaregex.Regexp) bool {
			matches, err := re.Matches(text)
			if err != nil {
				tree.Fail("", "a pattern: %v", err)
			}
			return matches
		})
	}}
}

func (c *compiler) enumerationFacet(nodes []*tree.Node, base *simpleType) facet {
	var texts []string
	allowed, isText := map[string]bool{}, base.Type == atom.StringType
	for _, n := range nodes {
		text, _ := n.Attr("", "value")
		value, err := base.check(text, n.Scope, true)
		if texts = append(texts, text); err != nil {
			c.fail(n, "%v", err)
		} else if isText {
			allowed[value.(string)] = true
		} else {
			allowed[string(identity(nil, value))] = true
		}
	}
	return facet{fmt.Sprintf("the enumeration [%.200s]", strings.Join(texts, ", ")), func(text string, value atom.Value) bool {
		return isText && allowed[text] || !isText && allowed[string(identity(nil, value))]
	}}
}
