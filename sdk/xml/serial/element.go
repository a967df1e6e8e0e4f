package serial

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func (w *writer) element(n *tree.Node, top bool) {
	if !w.sawElement {
		w.sawElement = true
		w.doctype(n)
	}
	outer, preserved := len(w.declared), w.preserved
	w.beforeStart(n)
	w.declareFor(n, top)
	w.startTag(n, outer)
	addsMeta := w.Method != XML && !w.OmitContentType && isHTML(n, head)
	switch {
	case n.First != nil || addsMeta || w.Method == HTML && (n.Name.Space == "" || n.Name.Space == xhtmlSpace) || w.Method == XHTML && !isHTML(n, void):
		w.put(">")
		if addsMeta {
			w.element(w.contentType(n), false)
		}
		for c := n.First; c != nil; c = c.Next {
			if !addsMeta || !isContentType(c) {
				w.node(c, false)
			}
		}
		if w.beforeEnd(n); w.Method != HTML || !isHTML(n, void) {
			w.put("</")
			w.put(n.Name.Raw)
			w.put(">")
		}
	case w.Method == XHTML:
		w.beforeEnd(n)
		w.put(" />")
	default:
		w.beforeEnd(n)
		w.put("/>")
	}
	w.declared, w.preserved = w.declared[:outer], preserved
}

func (w *writer) bound(prefix string) string {
	for i := len(w.declared) - 1; i >= 0; i-- {
		if w.declared[i].Prefix == prefix {
			return w.declared[i].Space
		}
	}
	return ""
}

func (w *writer) declare(prefix, space string) {
	if prefix != "xml" && w.bound(prefix) != space {
		w.declared = append(w.declared, scan.Binding{Prefix: prefix, Space: space})
	}
}

// declareFor declares the namespaces that n has or needs, and that are not in force yet.
func (w *writer) declareFor(n *tree.Node, top bool) {
	w.declare(n.Name.Prefix, n.Name.Space)
	scope := n.Scope
	if top && n.Parent != nil && n.Parent.Kind == tree.Element {
		scope = n.InScope()
	} else if scope == nil || !top && scope == n.Parent.Scope || w.inForce(scope) {
		return
	}
	for b := scope; b != nil && n.Name.Prefix != ""; b = b.Outer {
		if b.Prefix == "" {
			w.declare("", b.Space) // which may undeclare it
			break
		}
	}
	for _, b := range scope.Visible() {
		if b.Prefix != n.Name.Prefix {
			w.declare(b.Prefix, b.Space)
		}
	}
}

func (w *writer) inForce(scope *scan.Binding) bool {
	for scope != nil && w.bound(scope.Prefix) == scope.Space {
		scope = scope.Outer
	}
	return scope == nil
}

// prefixOf finds or declares a prefix for an attribute in a namespace.
func (w *writer) prefixOf(a *tree.Node, outer int) string {
	name := a.Name
	if name.Space == scan.XML {
		return "xml"
	}
	for prefix, i := cmp.Or(name.Prefix, "ns0"), 1; ; prefix, i = cmp.Or(name.Prefix, "ns0")+"_"+strconv.Itoa(i), i+1 {
		if space := w.bound(prefix); space == name.Space || space == "" || prefix != a.Parent.Name.Prefix && !usesPrefix(a, prefix, w.declared[outer:]) {
			w.declare(prefix, name.Space)
			return prefix
		}
	}
}

func usesPrefix(a *tree.Node, prefix string, own []scan.Binding) bool {
	for earlier := a.Parent.Attributes; earlier != nil; earlier = earlier.Next {
		if earlier != a && earlier.Name.Prefix == prefix && earlier.Name.Space != a.Name.Space {
			return true
		}
	}
	return slices.ContainsFunc(own, func(b scan.Binding) bool { return b.Prefix == prefix })
}

// maxTagLine is the length above which indenting gives each attribute a line.
const maxTagLine = 80

func (w *writer) startTag(n *tree.Node, outer int) {
	length := 0
	for a := n.Attributes; a != nil; a = a.Next {
		if a.Name.Space != "" {
			w.prefixOf(a, outer)
		}
		if w.Indent {
			length += utf8.RuneCountInString(a.Name.Raw) + utf8.RuneCountInString(a.Value) + 8
		}
	}
	own := w.declared[outer:]
	slices.SortFunc(own, func(a, b scan.Binding) int { return strings.Compare(a.Prefix, b.Prefix) })
	for _, b := range own {
		length += len(b.Space) + 9 + len(b.Prefix) + min(len(b.Prefix), 1)
	}
	gap, next := " ", " "
	if length > maxTagLine && w.Indent && w.Method == XML && !w.preserved {
		next = "\n" + strings.Repeat(" ", (w.level-1)*indentWidth+2+utf8.RuneCountInString(n.Name.Raw))
	}
	w.put("<")
	w.name(n.Name.Raw)
	for _, b := range own {
		if w.put(gap); b.Prefix == "" {
			w.put("xmlns")
		} else {
			w.name("xmlns:" + b.Prefix)
		}
		w.value(b.Space)
		gap = next
	}
	for a := n.Attributes; a != nil; a, gap = a.Next, next {
		if w.put(gap); a.Name.Space != "" {
			w.name(w.prefixOf(a, outer) + ":")
		}
		if w.name(a.Name.Local); w.Method == XML {
			w.value(a.Value)
		} else {
			w.htmlValue(a)
		}
	}
}

func (w *writer) value(text string) {
	w.put(`="`)
	w.escaped(text, &inAttribute)
	w.put(`"`)
}
