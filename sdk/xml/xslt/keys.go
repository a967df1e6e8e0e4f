package xslt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// key is all the xsl:key declarations of one name.
type key struct {
	locals xpath.Locals
	parts  []keyPart
	// asText compares as XSLT 1.0 does.
	asText bool
}

type keyPart struct {
	pattern xpath.Pattern
	use     *expr
}

type indexID struct {
	key  *key
	root *tree.Node
}

type index map[atom.Key]xpath.Seq

func (c *compiler) key(n *tree.Node) {
	k := c.keys[c.name(n, n.Get("name"))]
	c.locals, k.asText = &k.locals, k.asText || version(n) < 2
	use := c.expression(n, "use")
	if use == nil {
		use = c.sequence(n.First)
	}
	k.parts = append(k.parts, keyPart{c.pattern(n, "match"), use})
}

func (k *key) identity(c *context, item xpath.Item) atom.Key {
	if k.asText {
		return atom.TextKey(c.StringOf(item))
	}
	return c.KeyOf(item)
}

func (k *key) index(c *context, root *tree.Node) index {
	r, id := runOf(c), indexID{k, root}
	if known, begun := r.indexes[id]; known != nil {
		return known
	} else if begun {
		tree.Fail("XTDE0640", "a key depends on itself")
	} else if r.indexes == nil {
		r.indexes = map[indexID]index{}
	}
	r.indexes[id] = nil
	built, focus, frame := index{}, c.Focus, c.Enter(&k.locals)
	for n := root; n != nil; n = n.Following(root) {
		k.add(c, built, n)
		for a := n.Attributes; a != nil; a = a.Next {
			k.add(c, built, a)
		}
	}
	c.Leave(frame)
	c.Focus, r.indexes[id] = focus, built
	return built
}

func (k *key) add(c *context, to index, n *tree.Node) {
	for _, part := range k.parts {
		if !part.pattern.Matches(c, n) {
			continue
		}
		mark := c.Mark()
		c.Focus = xpath.Focus{Item: n, Position: 1, Size: 1}
		for _, value := range part.use.Seq(c) {
			identity := k.identity(c, value)
			if nodes := to[identity]; len(nodes) == 0 || nodes[len(nodes)-1] != xpath.Item(n) {
				c.Spend(64)
				to[identity] = append(nodes, n)
			}
		}
		c.Cut(mark)
	}
}

func (c *compiler) keyFunction(s *xpath.Static, args []*expr) *expr {
	namer, keys := s.ComputedName(args[0], ""), c.keys
	return xpath.Viewer(func(c *context) (found xpath.Seq) {
		defer c.Cut(c.Mark())
		k := keys[namer(c).Key()]
		top, _ := c.Item.(*tree.Node)
		if len(args) > 2 {
			top, _ = args[2].One(c, false).(*tree.Node)
		} else if top != nil {
			top = top.Root()
		}
		if k == nil || top == nil {
			tree.Fail("XTDE1260", "there is no key %s, or no node to look in", namer(c).Raw)
		}
		nodes, values := k.index(c, top.Root()), args[1].Seq(c)
		if len(values) == 1 && top.Parent == nil {
			return nodes[k.identity(c, values[0])]
		}
		for _, value := range values {
			found = append(found, c.Keep(nodes[k.identity(c, value)])...)
		}
		return slices.DeleteFunc(c.InOrder(found), func(item xpath.Item) bool {
			n := item.(*tree.Node)
			for n != nil && n != top {
				n = n.Parent
			}
			return n == nil
		})
	})
}
