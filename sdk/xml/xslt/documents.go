package xslt

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// documentFunction compiles document() or doc(). With nodeBases, a name in a node
// is relative to that node's file, if it has one.
func (c *compiler) documentFunction(args []*expr, nodeBases bool) *expr {
	own, sheet := c.library.SourceOf(c.at), c.Stylesheet
	_, written := args[0].Constant()
	return xpath.Viewer(func(c *context) (found xpath.Seq) {
		defer c.Cut(c.Mark())
		for _, reference := range args[0].Seq(c) {
			name, base, anchor := c.StringOf(reference), own, reference
			if len(args) > 1 {
				anchor = args[1].First(c)
			}
			if n, ok := anchor.(*tree.Node); ok && nodeBases && name != "" {
				base.Location = cmp.Or(runOf(c).locations[n.Root()], own.Location)
			}
			// A name that may come from the data must not reach any file that the tenant can.
			if !written && name != "" && (base.Location == "" || !filepath.IsLocal(name) || strings.Contains(name, ":")) {
				tree.Fail("FODC0002", "document(%.200q): a computed name must stay in the stylesheet's directory", name)
			}
			found = append(found, sheet.document(c, name, base))
		}
		return c.InOrder(found)
	})
}

func (s *Stylesheet) document(c *context, reference string, source tree.Source) (document *tree.Node) {
	r, id := runOf(c), source.Location+"\x00"+reference
	if r.documents[id] != nil {
		return r.documents[id]
	}
	var err error
	if reference != "" {
		source, err = s.load(reference, source.Location)
	}
	if c.Work(len(source.Text)); err == nil {
		document, err = s.parse(c, source.Text)
	}
	if err != nil {
		tree.Fail("FODC0002", "document(%.200q): %v", reference, err)
	} else if r.documents == nil {
		r.documents, r.locations = map[string]*tree.Node{}, map[*tree.Node]string{}
	}
	r.documents[id], r.locations[document] = document, source.Location
	return document
}
