package xslt

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

type sortKey struct {
	value, order, dataType, lang, caseOrder *expr
	compatible                              bool
}

func (c *compiler) sortKeys(sorts []*tree.Node) (keys []sortKey) {
	for _, n := range sorts {
		if c.check(n); n.Has("collation") {
			xpath.RequireCodepoints(n.Get("collation"))
		}
		value := c.static(n).Compile(".")
		if n.Has("select") || hasContent(n) {
			value = c.selectOrContent(n)
		}
		keys = append(keys, sortKey{
			value, c.option(n, "order", "ascending"), c.option(n, "data-type", ""), c.option(n, "lang", ""), c.option(n, "case-order", ""), version(n) < 2,
		})
	}
	return keys
}

// prepare reads the key's options, and gives what turns an item into the value to compare.
func (k sortKey) prepare(c *context) (xpath.Ordering, func(xpath.Item) atom.Value) {
	order, dataType, lang, caseOrder := atom.Trim(k.order.String(c)), atom.Trim(k.dataType.String(c)), k.lang.String(c), k.caseOrder.String(c)
	if order != "ascending" && order != "descending" || dataType != "" && dataType != "text" && dataType != "number" {
		tree.Fail("XTDE0030", "xsl:sort cannot have the order %q with the data-type %q", order, dataType)
	}
	text := c.StringOf
	if lang != "" || caseOrder != "" {
		collator, buffer := collate.New(language.Make(lang), collate.IgnoreCase), &collate.Buffer{}
		text = func(item xpath.Item) string {
			buffer.Reset()
			value := c.StringOf(item)
			c.Spend(8 * len(value))
			cases := strings.Map(func(r rune) rune {
				if unicode.IsUpper(r) == (caseOrder == "upper-first") {
					return '0'
				}
				return '1'
			}, value)
			return string(collator.KeyFromString(buffer, strings.ToLower(value))) + "\x00" + cases
		}
	}
	return xpath.Ordering{Descending: order == "descending"}, func(item xpath.Item) atom.Value {
		switch {
		case dataType == "number":
			return c.Number(item)
		case dataType == "text", item != nil && atom.TypeOf(item) <= atom.URIType, k.compatible && item == nil:
			return text(item)
		}
		return item
	}
}

// sortedIndexes orders items. visit, if set, is called with each index before its keys are evaluated.
func sortedIndexes(c *context, keys []sortKey, items xpath.Seq, visit func(int)) []int {
	orderings, values := make([]xpath.Ordering, len(keys)), make([]atom.Value, len(keys)*len(items))
	for i, k := range keys {
		var convert func(xpath.Item) atom.Value
		orderings[i], convert = k.prepare(c)
		c.Each(items, func(c *context) {
			if visit != nil {
				visit(c.Position - 1)
			}
			values[(c.Position-1)*len(keys)+i] = convert(k.value.One(c, k.compatible))
		})
	}
	return c.SortedIndexes(len(items), func(a, b int) (sign int) {
		for i := 0; i < len(keys) && sign == 0; i++ {
			sign = cmp.Compare(orderings[i].Compare(values[a*len(keys)+i], values[b*len(keys)+i]), 0)
		}
		return sign
	})
}

func (c *compiler) sorted(e *expr, sorts []*tree.Node) *expr {
	if len(sorts) == 0 {
		return e
	}
	keys := c.sortKeys(sorts)
	return xpath.Writer(func(c *context) {
		mark := c.Mark()
		items := e.Seq(c)
		top := c.Mark()
		for _, i := range sortedIndexes(c, keys, items, nil) {
			c.Emit(items[i], true)
		}
		c.Drop(mark, top)
	})
}
