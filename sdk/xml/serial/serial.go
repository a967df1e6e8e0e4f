// Package serial writes trees as XML, HTML or text, byte for byte as Saxon does.
package serial

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Method is a kind of output.
type Method string

// The methods. Without one, the first element's name decides between XML, HTML and XHTML.
const (
	XML   Method = "xml"
	HTML  Method = "html"
	XHTML Method = "xhtml"
	Text  Method = "text"
)

// Options are those of xsl:output.
type Options struct {
	Method                        Method
	Encoding, Version, Standalone string
	DoctypePublic, DoctypeSystem  string
	MediaType                     string
	Indent, OmitDeclaration       bool
	ByteOrderMark                 bool
	OmitContentType, KeepURIs     bool
	// HTML4 writes no DOCTYPE of its own, where HTML 5 does.
	HTML4             bool
	CDATA, Unindented map[scan.Key]bool
	Characters        map[rune]string
}

const (
	xhtmlSpace = "http://www.w3.org/1999/xhtml"
	flushAbove = 32 << 10
)

type writer struct {
	Options
	to          io.Writer
	out         []byte
	room, limit int
	// narrow is the encoding, if it lacks some characters.
	narrow   *encoding.Encoder
	declared []scan.Binding
	level    int
	indentation
	sawElement bool
}

var writers = sync.Pool{New: func() any { return &writer{} }}

// Write writes a node, and fails once that takes more than limit bytes.
func Write(to io.Writer, n *tree.Node, options *Options, limit int) (err error) {
	defer tree.Catch(&err)
	w := writers.Get().(*writer)
	defer writers.Put(w)
	*w = writer{Options: *options, to: to, out: w.out[:0], declared: w.declared[:0], room: limit, limit: limit}
	w.Method, w.Encoding = cmp.Or(w.Method, methodOf(n)), cmp.Or(w.Encoding, "UTF-8")
	var encoded io.WriteCloser
	if !strings.EqualFold(w.Encoding, "UTF-8") {
		e, err := charset.Lookup(w.Encoding)
		if err != nil {
			return err
		}
		encoded = transform.NewWriter(to, e.NewEncoder())
		if w.to = encoded; !strings.HasPrefix(strings.ToUpper(w.Encoding), "UTF") {
			w.narrow = e.NewEncoder()
		}
	} else if w.ByteOrderMark {
		w.put("\uFEFF")
	}
	w.document(n)
	if w.flush(); encoded != nil {
		return encoded.Close()
	}
	return nil
}

func methodOf(n *tree.Node) Method {
	if n.Kind == tree.Document {
		for n = n.First; n != nil && n.Kind != tree.Element && (n.Kind != tree.Text || scan.IsBlank(n.Value)); {
			n = n.Next
		}
	}
	switch {
	case n == nil || n.Kind != tree.Element:
	case n.Name.Space == "" && strings.EqualFold(n.Name.Local, "html"):
		return HTML
	case n.Name.Is(xhtmlSpace, "html"):
		return XHTML
	}
	return XML
}

func (w *writer) put(text string) {
	if w.out = append(w.out, text...); len(w.out) > flushAbove {
		w.flush()
	}
}

func (w *writer) flush() {
	if w.room -= len(w.out); w.room < 0 {
		tree.Fail("", "the output is over %d MB", w.limit>>20)
	} else if _, err := w.to.Write(w.out); err != nil {
		panic(&tree.Error{Reason: err.Error(), Cause: err})
	}
	if w.out = w.out[:0]; cap(w.out) > 8*flushAbove {
		w.out = nil
	}
}

func (w *writer) document(n *tree.Node) {
	if n.Kind == tree.Attribute || n.Kind == tree.Namespace {
		tree.Fail("SENR0001", "the attribute %s cannot be written without its element", n.Name.Raw)
	} else if w.Method == Text {
		for d := n; d != nil; d = d.Following(n) {
			if d.Kind == tree.Text {
				w.escaped(d.Value, &verbatim)
			}
		}
		return
	}
	if w.Method != HTML && !w.OmitDeclaration {
		w.put(`<?xml version="`)
		w.put(cmp.Or(w.Version, "1.0"))
		w.put(`" encoding="`)
		w.put(w.Encoding)
		if w.Standalone != "" {
			w.put(`" standalone="` + w.Standalone)
		}
		w.put(`"?>`)
		w.begun = true
	}
	w.afterTag = true
	w.node(n, true)
	w.endDocument()
}

func (w *writer) node(n *tree.Node, top bool) {
	switch n.Kind {
	case tree.Document:
		for c := n.First; c != nil; c = c.Next {
			w.node(c, true)
		}
	case tree.Element:
		w.element(n, top)
	case tree.Text:
		if !w.holdSpace(n) {
			w.text(n)
		}
	case tree.Comment:
		w.beforeMarkup()
		w.put("<!--")
		w.escaped(n.Value, &verbatim)
		w.put("-->")
	case tree.Instruction:
		w.beforeMarkup()
		if w.put("<?" + n.Name.Raw); n.Value != "" {
			w.escaped(" "+n.Value, &verbatim)
		}
		if w.Method != HTML {
			w.put("?")
		}
		w.put(">")
	}
}

func (w *writer) text(n *tree.Node) {
	switch parent := n.Parent; {
	case n.Unescaped || w.Method == HTML && isHTML(parent, rawText):
		w.escaped(n.Value, &verbatim)
	case w.CDATA != nil && w.Method != HTML && parent != nil && parent.Name != nil && w.CDATA[parent.Name.Key()]:
		w.cdata(n.Value)
	default:
		w.escaped(n.Value, &inText)
	}
}

func (w *writer) cdata(text string) {
	for text != "" {
		end := strings.IndexFunc(text, w.lacks)
		if end < 0 {
			end = len(text)
		}
		if end > 0 {
			w.put("<![CDATA[" + strings.ReplaceAll(text[:end], "]]>", "]]]]><![CDATA[>") + "]]>")
		}
		rest := strings.TrimLeftFunc(text[end:], w.lacks)
		w.escaped(text[end:len(text)-len(rest)], &inText)
		text = rest
	}
}

func (w *writer) doctype(root *tree.Node) {
	name, ids := root.Name.Raw, ""
	quoted := func(id string) string {
		if strings.Contains(id, `"`) {
			return "'" + id + "'"
		}
		return `"` + id + `"`
	}
	switch {
	case w.DoctypePublic != "" && w.DoctypeSystem != "":
		ids = fmt.Sprintf("\n  PUBLIC %s %s", quoted(w.DoctypePublic), quoted(w.DoctypeSystem))
	case w.DoctypeSystem != "":
		ids = "\n  SYSTEM " + quoted(w.DoctypeSystem)
	case w.Method == HTML && w.DoctypePublic != "":
		ids = "\n  PUBLIC " + quoted(w.DoctypePublic)
	case w.Method == HTML && !w.HTML4 && strings.EqualFold(name, "html"):
		w.put("<!DOCTYPE HTML>")
		w.begun = true
		return
	default:
		return
	}
	if w.begun {
		w.put("\n")
	}
	w.put("<!DOCTYPE " + name + ids + ">\n")
	w.begun = false
}
