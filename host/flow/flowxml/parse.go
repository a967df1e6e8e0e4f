package flowxml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// element is an XML element. Its attributes are among its children, since NiFi's
// formats spell the same things both ways.
type element struct {
	tree.Place
	name     string
	text     string
	children []*element
	source   []byte
}

func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

func (e *element) textOf(name string) string {
	if child := e.child(name); child != nil {
		return child.text
	}
	return ""
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// toUTF8 obeys the XML declaration. UTF-16 has a byte order mark, and is decoded by now.
func toUTF8(data []byte) ([]byte, error) {
	match := declaredEncoding.FindSubmatch(data[:min(len(data), 200)])
	if match == nil || strings.HasPrefix(strings.ToUpper(string(match[1])), "UTF") {
		return data, tree.CheckUTF8(data)
	}
	encoding, err := htmlindex.Get(string(match[1]))
	if err != nil {
		return nil, tree.At(data, 0).Errorf("unknown encoding %q", match[1])
	}
	return encoding.NewDecoder().Bytes(data)
}

func parse(data []byte) (*element, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	p := parser{data: data, decoder: xml.NewDecoder(bytes.NewReader(data)), place: tree.At(data, 0)}
	p.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	document := &element{}
	if err := p.content(document, 0); err != nil {
		return nil, err
	}
	switch len(document.children) {
	case 0:
		return nil, p.next().Errorf("the XML has no root element")
	case 1:
		return document.children[0], nil
	}
	return nil, document.children[1].Errorf("the XML has a second root element")
}

type parser struct {
	data    []byte
	decoder *xml.Decoder
	budget  tree.Budget
	offset  int
	place   tree.Place
}

// next is the place that the decoder has reached.
func (p *parser) next() tree.Place {
	offset := min(int(p.decoder.InputOffset()), len(p.data))
	p.place, p.offset = p.place.After(p.data[p.offset:offset]), offset
	return p.place
}

// content reads up to the end of an element.
func (p *parser) content(e *element, depth int) error {
	var text []byte
	for {
		place := p.next()
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return p.next().Errorf("not valid XML: %s", syntax.Msg)
		} else if err != nil {
			return place.Errorf("not valid XML: %v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			child, err := p.element(token, place, depth+1)
			if err != nil {
				return err
			}
			e.children = append(e.children, child)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			e.text = string(text)
			return nil
		case xml.Directive:
			return place.Errorf("a flow may not have a DOCTYPE or declare entities")
		}
	}
}

func (p *parser) element(tag xml.StartElement, place tree.Place, depth int) (*element, error) {
	e, start := &element{Place: place, name: tag.Name.Local}, p.offset
	for range 1 + len(tag.Attr) {
		if err := p.budget.Spend(place, depth); err != nil {
			return nil, err
		}
	}
	for _, attribute := range tag.Attr {
		if attribute.Name.Space == "" && attribute.Name.Local != "xmlns" {
			e.children = append(e.children, &element{Place: place, name: attribute.Name.Local, text: attribute.Value})
		}
	}
	err := p.content(e, depth)
	e.source = p.data[start:p.decoder.InputOffset()]
	return e, err
}
