package serial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// role is a set of the ways in which HTML treats a name.
type role uint8

const (
	void role = 1 << iota
	inline
	formatted
	rawText
	head
	uriAttribute
	booleanAttribute
)

var roles = func() map[string]role {
	all := map[string]role{}
	for r, names := range map[role]string{
		void: "area base basefont br col embed frame hr img input isindex keygen link meta param source track wbr",
		inline: "a abbr acronym applet area audio b basefont bdi bdo big br button canvas cite code data datalist del dfn em embed font i iframe " +
			"img input ins kbd label map mark math meter noscript object output picture progress q ruby s samp script select small span strike " +
			"strong sub sup svg template textarea time tt u var video wbr",
		formatted: "pre script style textarea title xmp", rawText: "script style", head: "head",
		uriAttribute:     "action archive background cite classid codebase data formaction href longdesc poster profile src usemap",
		booleanAttribute: "async autofocus checked compact declare defer disabled ismap multiple nohref noresize noshade nowrap open readonly required selected",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] |= r
		}
	}
	return all
}()

func isHTML(n *tree.Node, r role) bool {
	return n != nil && n.Name != nil && (n.Name.Space == "" || n.Name.Space == xhtmlSpace) && roles[strings.ToLower(n.Name.Local)]&r != 0
}

func isContentType(n *tree.Node) bool {
	return n.Kind == tree.Element && strings.EqualFold(n.Name.Local, "meta") && strings.EqualFold(n.Get("http-equiv"), "content-type")
}

func (w *writer) contentType(head *tree.Node) *tree.Node {
	meta := &tree.Node{Kind: tree.Element, Name: scan.NewName(head.Name.Space, head.Name.Prefix, "meta"), Parent: head}
	for _, pair := range slices.Backward([][2]string{{"http-equiv", "Content-Type"}, {"content", cmp.Or(w.MediaType, "text/html") + "; charset=" + w.Encoding}}) {
		meta.Attributes = &tree.Node{Kind: tree.Attribute, Name: scan.NewName("", "", pair[0]), Value: pair[1], Parent: meta, Next: meta.Attributes}
	}
	return meta
}

var inHTMLAttribute = func() escapes {
	table := inAttribute
	table['<'] = ""
	return table
}()

func (w *writer) htmlValue(a *tree.Node) {
	text := a.Value
	if !w.KeepURIs && isHTML(a, uriAttribute) {
		var escaped []byte
		for _, b := range []byte(text) {
			if b < ' ' || b > '~' {
				escaped = fmt.Appendf(escaped, "%%%02X", b)
			} else {
				escaped = append(escaped, b)
			}
		}
		text = string(escaped)
	}
	if w.Method != HTML {
		w.value(text)
	} else if !isHTML(a, booleanAttribute) || !strings.EqualFold(text, a.Name.Local) {
		w.put(`="`)
		w.escaped(text, &inHTMLAttribute)
		w.put(`"`)
	}
}

// htmlText writes text with its lines indented and its long ones broken.
func (w *writer) htmlText(n *tree.Node) bool {
	if w.afterInline, w.afterEnd, w.afterTag = false, false, false; w.preserved || n.Unescaped {
		return false
	}
	text, from := n.Value, 0
	for i := 0; i < len(text); i++ {
		if text[i] == '\n' || text[i] == ' ' && i-from > maxTagLine {
			w.escaped(text[from:i], &inText)
			w.put("\n" + strings.Repeat(" ", indentWidth*w.level))
			from = len(text) - len(strings.TrimLeft(text[i+1:], " "))
			i = from - 1
		}
	}
	w.escaped(text[from:], &inText)
	return true
}
