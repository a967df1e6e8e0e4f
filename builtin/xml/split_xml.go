package xml

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// SplitXML declares SplitXml.
func SplitXML() sdk.ProcessorType {
	return sdk.ProcessorType{New: newSplitter, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.SplitXml", Bundle: "nifi-standard-nar",
		Description: "Makes a FlowFile of each XML element at a depth.",
		Tags:        []string{"xml", "split"},
		Properties: []sdk.Property{{
			Name: "Split Depth", Kind: sdk.PositiveInteger, Default: "1", Required: true,
			Description: "1 is the root's children, 2 their children, and so on.",
		}},
		Relationships: []sdk.Relationship{
			fragment.OriginalRelationship(),
			{Name: "split", Description: "The parts, each a document in UTF-8."},
			{Name: sdk.Failure, Description: "FlowFiles that are not XML, or that have a DOCTYPE."},
		},
		Writes: fragment.Writes(0),
	}}
}

type splitter struct {
	depth   int
	writers pool[partWriter]
}

func newSplitter(c sdk.Config) (sdk.Processor, error) {
	return sdk.Each((&splitter{depth: c.Get("Split Depth").Int() + 1}).split), nil
}

// split reads twice, since each part is handed on at once and must have the count.
func (p *splitter) split(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	w := p.writers.get()
	defer p.writers.put(w)
	if err := stream(&w.Scanner, ff, scan.RefuseDoctype); err != nil {
		return "", err
	}
	count, err := countElements(ctx, &w.Scanner, p.depth)
	if err = cmp.Or(err, stream(&w.Scanner, ff, scan.RefuseDoctype)); err != nil {
		return "", err
	}
	parts := fragment.Begin(s, ff, 0, count)
	for count > 0 {
		kind, err := w.Next()
		if err != nil {
			return "", err
		} else if kind != scan.Start || w.Depth() != p.depth {
			continue
		}
		part := parts.Create()
		if err := cmp.Or(ctx.Err(), w.copyElement(part)); err != nil {
			return "", err
		}
		s.Transfer(part, "split")
		count--
	}
	return fragment.Original, nil
}

type partWriter struct {
	scan.Scanner
	out []byte
	// bindings are those of scope, by prefix. Neighbouring parts mostly have the same.
	scope    *scan.Binding
	bindings []*scan.Binding
}

// copyElement writes the element that has just begun. Comments and instructions are left out, as in NiFi.
func (w *partWriter) copyElement(part sdk.FlowFile) (err error) {
	const flushAbove = 64 << 10
	var large io.WriteCloser
	w.out = append(w.out[:0], `<?xml version="1.0" encoding="UTF-8"?>`...)
	w.startTag()
	w.inheritedNamespaces()
	w.out = append(w.out, '>')
	for depth := w.Depth(); w.Depth() >= depth && err == nil; {
		var kind scan.Kind
		switch kind, err = w.Next(); kind {
		case scan.Start:
			w.startTag()
			w.out = append(w.out, '>')
		case scan.End:
			w.out = append(append(append(w.out, "</"...), w.Name.Raw...), '>')
		case scan.Text:
			w.escape(w.Text, &textEscapes)
		}
		if len(w.out) > flushAbove && err == nil {
			if large == nil {
				large = part.Writer()
			}
			_, err = large.Write(w.out)
			w.out = w.out[:0]
		}
	}
	if err != nil {
		return err
	} else if large == nil {
		return part.SetBytes(w.out)
	} else if _, err := large.Write(w.out); err != nil {
		return err
	}
	return large.Close()
}

func (w *partWriter) startTag() {
	w.out = append(append(w.out, '<'), w.Name.Raw...)
	for _, a := range w.Attrs {
		w.attribute(a.Name.Raw, a.Value)
	}
}

func (w *partWriter) inheritedNamespaces() {
	if w.scope != w.Scope {
		w.scope, w.bindings = w.Scope, w.Scope.Visible()
		slices.SortFunc(w.bindings, func(a, b *scan.Binding) int { return cmp.Compare(a.Prefix, b.Prefix) })
	}
	for _, b := range w.bindings {
		name := "xmlns"
		if b.Prefix != "" {
			name += ":" + b.Prefix
		}
		if !slices.ContainsFunc(w.Attrs, func(a scan.Attr) bool { return a.Name.Raw == name }) {
			w.attribute(name, []byte(b.Space))
		}
	}
}

func (w *partWriter) attribute(name string, value []byte) {
	w.out = append(append(append(w.out, ' '), name...), `="`...)
	w.escape(value, &valueEscapes)
	w.out = append(w.out, '"')
}

// Line endings and tabs are escaped where the next reader would change them.
var (
	textEscapes  = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '\'': "&apos;", '"': "&quot;", '\r': "&#13;"}
	valueEscapes = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '\'': "&apos;", '"': "&quot;", '\r': "&#13;", '\n': "&#10;", '\t': "&#9;"}
)

func (w *partWriter) escape(text []byte, escapes *[256]string) {
	done := 0
	for i, b := range text {
		if escapes[b] != "" {
			w.out, done = append(append(w.out, text[done:i]...), escapes[b]...), i+1
		}
	}
	w.out = append(w.out, text[done:]...)
}
