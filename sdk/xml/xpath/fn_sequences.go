package xpath

import (
	"math"
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func sequenceFunctions() library {
	sized := func(least, most int) builtin {
		return plural(1, 1, func(c *Context, a *call) Seq {
			s := a.seq(c, 0)
			if len(s) < least || len(s) > most {
				tree.Fail("FORG0005", "%s() was given %d items", a.name, len(s))
			}
			return s
		})
	}
	same := func(most int) builtin { return plural(1, most, func(c *Context, a *call) Seq { return a.seq(c, 0) }) }
	exists := func(c *Context, a *call) bool {
		if a.args[0].onlyNodes {
			return a.args[0].Test(c)
		}
		return len(a.seq(c, 0)) > 0
	}
	return library{
		"true":    logical(0, 0, func(*Context, *call) bool { return true }),
		"false":   logical(0, 0, func(*Context, *call) bool { return false }),
		"boolean": logical(1, 1, func(c *Context, a *call) bool { return a.args[0].Test(c) }),
		"not":     logical(1, 1, func(c *Context, a *call) bool { return !a.args[0].Test(c) }),
		"exists":  logical(1, 1, exists),
		"empty":   logical(1, 1, func(c *Context, a *call) bool { return !exists(c, a) }),
		"count":   scalar(1, 1, func(c *Context, a *call) Item { return int64(len(a.seq(c, 0))) }),
		"position": scalar(0, 0, func(c *Context, _ *call) Item {
			c.item()
			return int64(c.Position)
		}),
		"last": scalar(0, 0, func(c *Context, _ *call) Item {
			c.item()
			return int64(c.Size)
		}),
		"data": plural(1, 1, func(c *Context, a *call) Seq { return c.atomized(a.seq(c, 0)) }).orContext(),
		"head": scalar(1, 1, func(c *Context, a *call) Item { return a.args[0].First(c) }),
		"tail": plural(1, 1, func(c *Context, a *call) Seq {
			s := a.seq(c, 0)
			return s[min(1, len(s)):]
		}),
		"subsequence": plural(2, 3, func(c *Context, a *call) Seq {
			s := a.seq(c, 0)
			from, to := a.window(c, len(s))
			return s[from:to]
		}),
		"reverse": plural(1, 1, func(c *Context, a *call) Seq {
			s := slices.Clone(a.seq(c, 0))
			slices.Reverse(s)
			return s
		}),
		"remove": plural(2, 2, func(c *Context, a *call) Seq {
			s := a.seq(c, 0)
			if at := a.integer(c, 1); at >= 1 && at <= len(s) {
				return slices.Concat(s[:at-1], s[at:])
			}
			return s
		}),
		"insert-before": plural(3, 3, func(c *Context, a *call) Seq {
			s := a.seq(c, 0)
			at := min(max(a.integer(c, 1), 1)-1, len(s))
			return slices.Concat(s[:at], a.seq(c, 2), s[at:])
		}),
		"index-of":        plural(2, 2, indexOf).withCollation(),
		"distinct-values": plural(1, 1, distinctValues).withCollation(),
		"sort":            plural(1, 1, sortItems).withCollation(),
		"deep-equal": logical(2, 2, func(c *Context, a *call) bool {
			return slices.EqualFunc(a.seq(c, 0), a.seq(c, 1), c.deepEqual)
		}).withCollation(),
		"zero-or-one": sized(0, 1), "one-or-more": sized(1, math.MaxInt), "exactly-one": sized(1, 1),
		"unordered": same(1), "trace": same(2),
		"error": scalar(0, 3, raise),
	}
}

func (c *Context) atomized(s Seq) Seq {
	mark := c.Mark()
	for _, item := range s {
		c.stack = append(c.stack, c.Atomize(item))
	}
	return c.stack[mark:]
}

func indexOf(c *Context, a *call) (found Seq) {
	wanted := c.Atomize(a.one(c, 1))
	if wanted == nil {
		a.mistyped(1, "a value", nil)
	}
	for i, item := range a.seq(c, 0) {
		if atom.Compare(c.Atomize(item), wanted) == atom.Equal {
			found = append(found, int64(i+1))
		}
	}
	return found
}

// KeyOf gives the key of an item's typed value.
func (c *Context) KeyOf(item Item) atom.Key {
	if isNode(item) {
		return atom.TextKey(c.StringOf(item))
	}
	return atom.KeyOf(item)
}

func distinctValues(c *Context, a *call) (distinct Seq) {
	seen := map[atom.Key]bool{}
	for _, item := range a.seq(c, 0) {
		if key := c.KeyOf(item); !seen[key] {
			seen[key], distinct = true, append(distinct, c.Atomize(item))
		}
	}
	return distinct
}

func sortItems(c *Context, a *call) (sorted Seq) {
	s := a.seq(c, 0)
	keys := c.atomized(s)
	for _, i := range c.SortedIndexes(len(s), func(x, y int) int { return Ordering{}.Compare(keys[x], keys[y]) }) {
		sorted = append(sorted, s[i])
	}
	return sorted
}

func sameValue(a, b atom.Value) bool {
	return atom.Compare(a, b) == atom.Equal || atom.IsNaN(a) && atom.IsNaN(b)
}

func (c *Context) deepEqual(a, b Item) bool {
	c.Work(1)
	x, xIsNode := a.(*tree.Node)
	y, yIsNode := b.(*tree.Node)
	if !xIsNode || !yIsNode {
		return !xIsNode && !yIsNode && sameValue(a, b)
	} else if x.Kind != y.Kind || x.Value != y.Value || x.Name != nil && x.Name.Key() != y.Name.Key() {
		return false
	}
	list := func(n *tree.Node) (all Seq) {
		for ; n != nil; n = n.Next {
			if n.Kind < tree.Comment {
				all = append(all, n)
			}
		}
		return all
	}
	attributes := list(x.Attributes)
	return len(attributes) == len(list(y.Attributes)) && !slices.ContainsFunc(attributes, func(item Item) bool {
		c.Work(len(attributes))
		n := item.(*tree.Node)
		value, ok := y.Attr(n.Name.Space, n.Name.Local)
		return !ok || value != n.Value
	}) && slices.EqualFunc(list(x.First), list(y.First), c.deepEqual)
}

func raise(c *Context, a *call) Item {
	code, reason := "FOER0000", "error() was called"
	if name, ok := a.typed(c, 0, atom.QNameType).(*scan.Name); ok {
		code = "Q{" + name.Space + "}" + name.Raw
	}
	if a.has(1) {
		reason = a.str(c, 1)
	}
	tree.Fail(code, "%.2000s", reason)
	return nil
}
