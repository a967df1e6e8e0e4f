package xpath

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// summaries are the functions of whole sequences that are worth remembering.
var summaries = strings.Fields("count sum avg min max distinct-values string-join")

// memory is what an invariant expression gave for a document.
type memory struct {
	document *tree.Node
	value    Seq
	known    bool
}

// invariant marks an expression whose value depends only on the focus's document. Asked
// again, as in a loop over rows, it keeps that value.
func invariant(e *Expr) *Expr {
	remembering := &Expr{invariant: true, onlyNodes: e.onlyNodes, shape: e.shape, left: e.left, right: e.right}
	remembering.view = func(c *Context) Seq {
		document, m := c.Node().Root(), c.memories[e]
		switch {
		case m.document != document:
			if c.memories == nil {
				c.memories = map[*Expr]memory{}
			}
			c.memories[e] = memory{document: document}
			return e.Seq(c)
		case !m.known:
			mark := c.Mark()
			m.value, m.known = c.Keep(e.Seq(c)), true
			c.Cut(mark)
			c.memories[e] = m
		}
		return m.value
	}
	return remembering
}

func isSummaryOfInvariant(function string, args []*Expr) bool {
	return slices.Contains(summaries, function) && args[0].invariant && !slices.ContainsFunc(args[1:], func(e *Expr) bool { return e.literal == nil })
}
