package xslt

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// counter is how one xsl:number finds a node's numbers.
type counter struct {
	level       string
	count, from xpath.Pattern
	// stable means that the patterns use no variables, so an earlier count can be built on.
	stable bool
}

type counted struct {
	node   *tree.Node
	number int64
}

func sameName(a, b *tree.Node) bool {
	return a.Kind == b.Kind && (a.Name == nil || a.Name.Key() == b.Name.Key())
}

func (k *counter) counts(c *context, n, like *tree.Node) bool {
	c.Work(1)
	return k.count == nil && sameName(n, like) || k.count.Matches(c, n)
}

// countBack counts from n along a direction.
func (k *counter) countBack(c *context, n, like *tree.Node, back func(*tree.Node) *tree.Node) (number int64) {
	r := runOf(c)
	known := r.numbered[k]
	for at := n; at != nil; at = back(at) {
		if k.stable && at == known.node && (k.count != nil || sameName(at, like)) {
			number += known.number
			break
		} else if k.counts(c, at, like) {
			number++
		}
	}
	if r.numbered == nil {
		r.numbered = map[*counter]counted{}
	}
	r.numbered[k] = counted{n, number}
	return number
}

func (k *counter) numbers(c *context, n *tree.Node) (all []int64) {
	if k.level == "any" {
		number := k.countBack(c, n, n, func(at *tree.Node) *tree.Node {
			if k.from.Matches(c, at) {
				return nil
			}
			return xpath.Before(at)
		})
		return []int64{number}[:min(number, 1)]
	}
	for at := n; at != nil && (k.level == "multiple" || all == nil); at = at.Parent {
		if k.counts(c, at, n) {
			all = append(all, k.countBack(c, at, n, func(at *tree.Node) *tree.Node { return at.Previous }))
		}
		if k.from.Matches(c, at) {
			break
		}
	}
	slices.Reverse(all)
	return all
}

func (c *compiler) number(n *tree.Node) *expr {
	k := &counter{cmp.Or(n.Get("level"), "single"), c.pattern(n, "count"), c.pattern(n, "from"), !strings.Contains(n.Get("count")+n.Get("from"), "$")}
	if !slices.Contains([]string{"single", "multiple", "any"}, k.level) {
		tree.Fail("XTSE0020", "level cannot be %q", k.level)
	} else if lang := n.Get("lang"); lang != "" && !strings.HasPrefix(lang, "en") && strings.ContainsAny(n.Get("format"), "wW{") {
		tree.Lack("numbers in words of the language %q", lang)
	}
	value, subject, compatible := c.expression(n, "value"), cmp.Or(c.expression(n, "select"), c.static(n).Compile(".")), version(n) < 2
	format, ordinal := c.option(n, "format", "1"), c.option(n, "ordinal", "")
	separator, size := c.option(n, "grouping-separator", ""), c.option(n, "grouping-size", "")
	return textOf(xpath.Texter(func(c *context) string {
		var numbers []int64
		if value != nil {
			var text string
			if numbers, text = givenNumbers(c, value, compatible); text != "" {
				return text
			}
		} else if node, ok := subject.One(c, false).(*tree.Node); ok {
			numbers = k.numbers(c, node)
		} else {
			tree.Fail("XTTE0990", "xsl:number needs a node")
		}
		width, _ := strconv.Atoi(size.String(c))
		text := formatNumbers(numbers, format.String(c), ordinal.String(c) != "", separator.String(c), width)
		c.Spend(len(text))
		return text
	}), false)
}

// givenNumbers gives the numbers of a value, or the text that XSLT 1.0 writes for a bad one.
func givenNumbers(c *context, value *expr, compatible bool) (numbers []int64, instead string) {
	defer c.Cut(c.Mark())
	items := value.Seq(c)
	if compatible {
		items = append(slices.Clone(items), nil)[:1]
	}
	for _, item := range items {
		switch f := math.Floor(c.Number(item) + 0.5); {
		case f >= 0 && f < 1<<62:
			numbers = append(numbers, int64(f))
		case compatible:
			return nil, "NaN"
		default:
			tree.Fail("XTDE0980", "xsl:number cannot write %v", f)
		}
	}
	return numbers, ""
}

var numberStyle = regexp.MustCompile(`[\pL\pN]+`)

func formatNumbers(numbers []int64, format string, ordinal bool, separator string, width int) string {
	if !numberStyle.MatchString(format) {
		format += "1" + format
	}
	styles, between := numberStyle.FindAllString(format, -1), numberStyle.Split(format, -1)
	var text strings.Builder
	text.WriteString(between[0])
	for i, n := range numbers {
		at := min(i, len(styles)-1)
		if at > 0 {
			text.WriteString(between[at])
		} else if i > 0 {
			text.WriteByte('.')
		}
		numeral := xpath.Numeral(n, styles[at], ordinal)
		for cut := len(numeral) - width; width > 0 && cut > 0 && numeral[0] <= '9'; cut -= width {
			numeral = numeral[:cut] + separator + numeral[cut:]
		}
		text.WriteString(numeral)
	}
	return text.String() + between[len(styles)]
}
