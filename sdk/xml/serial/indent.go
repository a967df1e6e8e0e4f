package serial

import (
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const indentWidth = 3

// indentation is what decides where a line is broken.
type indentation struct {
	// space is blank text that is held back, since an indent may replace it.
	space string
	// begun means that the line is not empty; afterTag, that no text has come since a tag.
	begun, afterTag, afterEnd bool
	// sameLine means that the open element has had no end tag or line break yet.
	sameLine, preserved bool
	afterInline         bool
}

func (w *writer) newLine(level int) {
	if w.begun {
		w.put("\n")
	}
	for range level {
		w.put("   ")
	}
	w.space, w.sameLine = "", false
}

func (w *writer) releaseSpace() {
	if w.space != "" {
		w.escaped(w.space, &inText)
		w.space = ""
	}
}

// holdSpace says whether it has taken care of the text.
func (w *writer) holdSpace(n *tree.Node) bool {
	switch {
	case !w.Indent:
		return false
	case w.Method != XML:
		return w.htmlText(n)
	case !w.preserved && scan.IsBlank(n.Value):
		w.releaseSpace()
		w.space = n.Value
		return true
	}
	w.releaseSpace()
	w.afterTag, w.afterEnd, w.begun = false, false, true
	return false
}

func (w *writer) beforeStart(n *tree.Node) {
	if w.level++; !w.Indent {
		return
	}
	inline := w.Method != XML && isHTML(n, inline)
	if w.Method == XML && w.afterTag && !w.preserved || w.Method != XML && !inline && !w.afterInline && !w.preserved {
		w.newLine(w.level - 1)
	}
	w.releaseSpace()
	w.begun, w.afterTag, w.afterEnd, w.sameLine, w.afterInline = true, true, false, true, false
	if value, _ := n.Attr(scan.XML, "space"); value == "preserve" || w.Unindented[n.Name.Key()] || w.Method != XML && isHTML(n, formatted) {
		w.preserved = true
	}
}

func (w *writer) beforeEnd(n *tree.Node) {
	if w.level--; !w.Indent {
		return
	}
	inline := w.Method != XML && isHTML(n, inline)
	if !w.sameLine && !w.preserved && w.afterEnd && !inline && !w.afterInline {
		w.newLine(w.level)
	}
	w.releaseSpace()
	w.afterTag, w.afterEnd, w.sameLine, w.afterInline = true, true, false, inline
}

func (w *writer) beforeMarkup() {
	if w.Indent && (w.afterEnd || w.level == 0 && w.afterTag) && !w.preserved && !w.afterInline {
		w.newLine(w.level)
	}
	w.releaseSpace()
	w.begun = true
}

func (w *writer) endDocument() {
	if w.Indent && w.afterTag && w.begun && w.Method == XML {
		w.put("\n")
	}
}
