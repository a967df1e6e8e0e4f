package xslt

import (
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

type group struct {
	items xpath.Seq
	key   atom.Value
}

// grouper gives the groups of a population.
type grouper func(c *context, population xpath.Seq) []group

func (c *compiler) forEachGroup(n *tree.Node) *expr {
	var ways []grouper
	if key := c.expression(n, "group-by"); key != nil {
		ways = append(ways, groupBy(key))
	}
	if key := c.expression(n, "group-adjacent"); key != nil {
		ways = append(ways, groupAdjacent(key))
	}
	for attribute, ends := range map[string]bool{"group-starting-with": false, "group-ending-with": true} {
		if pattern := c.pattern(n, attribute); pattern != nil {
			ways = append(ways, groupAt(pattern, ends))
		}
	}
	if len(ways) != 1 {
		tree.Fail("XTSE1080", "it needs exactly one way to group")
	}
	sorts, rest := c.leading(n, "sort")
	population, keys, body := c.expression(n, "select"), c.sortKeys(sorts), c.sequence(rest)
	return xpath.Writer(func(c *context) {
		r, mark, focus := runOf(c), c.Mark(), c.Focus
		outer, groups := r.group, ways[0](c, population.Seq(c))
		c.Cut(mark)
		firsts := make(xpath.Seq, len(groups))
		for i, g := range groups {
			firsts[i] = g.items[0]
		}
		for position, i := range sortedIndexes(c, keys, firsts, func(i int) { r.group = groups[i] }) {
			r.group, c.Focus = groups[i], xpath.Focus{Item: firsts[i], Position: position + 1, Size: len(groups)}
			body.Write(c)
		}
		r.group, c.Focus = outer, focus
	})
}

func groupBy(key *expr) grouper {
	return func(c *context, population xpath.Seq) (groups []group) {
		known, lastAdded := map[atom.Key]int{}, []int(nil)
		c.Each(population, func(c *context) {
			mark := c.Mark()
			for _, value := range key.Seq(c) {
				identity := c.KeyOf(value)
				i, found := known[identity]
				if !found {
					i, groups, lastAdded = len(groups), append(groups, group{key: c.Atomize(value)}), append(lastAdded, 0)
					known[identity] = i
				}
				if c.Spend(16); lastAdded[i] != c.Position {
					groups[i].items, lastAdded[i] = append(groups[i].items, c.Item), c.Position
				}
			}
			c.Cut(mark)
		})
		return groups
	}
}

// runs makes groups of neighbours. begins says whether the context item begins one, and gives its key.
func runs(c *context, population xpath.Seq, begins func() (bool, atom.Value)) (groups []group) {
	c.Each(population, func(c *context) {
		if isFirst, key := begins(); isFirst || groups == nil {
			groups = append(groups, group{key: key})
		}
		last := &groups[len(groups)-1]
		last.items = append(last.items, c.Item)
	})
	return groups
}

func groupAdjacent(key *expr) grouper {
	return func(c *context, population xpath.Seq) []group {
		var last atom.Key
		return runs(c, population, func() (bool, atom.Value) {
			value, before := c.Atomize(key.One(c, false)), last
			if value == nil {
				tree.Fail("XTTE1100", "group-adjacent gives no value")
			}
			last = atom.KeyOf(value)
			return last != before, value
		})
	}
}

func groupAt(pattern xpath.Pattern, ends bool) grouper {
	return func(c *context, population xpath.Seq) []group {
		matched := false
		return runs(c, population, func() (bool, atom.Value) {
			before := matched
			matched = pattern.Matches(c, c.Node())
			return ends && before || !ends && matched, nil
		})
	}
}
