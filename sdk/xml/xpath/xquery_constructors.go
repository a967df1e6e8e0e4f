package xpath

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// computed reads a computed constructor or its like, or gives nil.
func (p *parser) computed() *Expr {
	start := p.pos
	word := p.ncname()
	p.skip()
	afterWord := p.pos
	named := p.lexicalName() != ""
	isBlock := p.sees("{")
	p.pos = afterWord
	switch kind := kindNames[word]; {
	case !isBlock:
	case word == "validate" || word == "namespace":
		tree.Lack("the expression %q", word)
	case kind == tree.Element:
		return Element(p.constructedName(named, p.ElementSpace), p.constructed, p.content(p.enclosed()))
	case kind == tree.Attribute || kind == tree.Instruction:
		return Leaf(kind, p.constructedName(named, ""), p.enclosed(), true)
	case named:
	case kind == tree.Comment:
		return Leaf(kind, Named(nil), p.enclosed(), true)
	case kind == tree.Text:
		return textNode(p.enclosed())
	case word == "document":
		return Document(p.content(p.enclosed()))
	case word == "ordered" || word == "unordered":
		return p.enclosed()
	}
	p.pos = start
	return nil
}

func textNode(content *Expr) *Expr {
	return Writer(func(c *Context) {
		mark := c.Mark()
		items := content.Seq(c)
		text := Viewer(func(*Context) Seq { return items }).String(c)
		if c.Cut(mark); len(items) > 0 {
			c.EmitText(text, false)
		}
	})
}

func (p *parser) constructedName(named bool, space string) Namer {
	if named {
		return Named(p.name(space))
	}
	return p.ComputedName(p.enclosed(), space)
}

// content makes e the content of a node: its values are not parted from those that follow.
func (p *parser) content(e *Expr) *Expr {
	if p.dropNamespaces {
		inner := e
		e = Writer(func(c *Context) {
			defer c.Cut(c.Mark())
			for _, item := range inner.Seq(c) {
				c.Emit(item, false)
			}
		})
	}
	return Writer(func(c *Context) {
		e.Write(c)
		c.out.AfterAtom = false
	})
}

func (p *parser) until(end string) string {
	text, _, found := strings.Cut(p.rest(), end)
	if !found {
		p.fail("%q is missing", end)
	}
	p.pos += len(text) + len(end)
	return text
}

// direct reads a constructor that is written as XML.
func (p *parser) direct() *Expr {
	p.descend()
	outer, constructed := p.Static, p.constructed
	defer func() { p.nesting, p.Static, p.constructed = p.nesting-1, outer, constructed }()
	if p.raw("<!--") {
		return Leaf(tree.Comment, Named(nil), Literal(p.until("-->")), true)
	} else if p.raw("<?") {
		return Leaf(tree.Instruction, Named(p.Resolve(p.ncname(), "")), Literal(p.until("?>")), true)
	}
	p.pos++
	tag := p.lexicalName()
	start := p.pos
	parts, declares := p.directAttributes()
	if declares && len(parts) > 0 { // the declarations hold in the attributes before them too
		p.pos = start
		parts, _ = p.directAttributes()
	}
	var content []*Expr
	for _, a := range parts {
		content = append(content, Leaf(tree.Attribute, Named(p.Resolve(a.name, "")), a.value, true))
	}
	if !p.raw("/>") {
		p.expect(">")
		if content = append(content, p.directContent()...); p.lexicalName() != tag {
			p.fail("</%s> is expected", tag)
		}
		p.expect(">")
	}
	return Element(Named(p.Resolve(tag, p.ElementSpace)), p.constructed, Sequence(content...))
}

type directAttribute struct {
	name  string
	value *Expr
}

func (p *parser) directAttributes() (all []directAttribute, declares bool) {
	for p.skip(); p.atName(); p.skip() {
		name := p.lexicalName()
		p.expect("=")
		value := p.directValue()
		if name != "xmlns" && !strings.HasPrefix(name, "xmlns:") {
			all = append(all, directAttribute{name, value})
			continue
		}
		space, ok := value.Constant()
		if !ok {
			p.fail("the value of %s must be constant", name)
		}
		_, prefix, _ := strings.Cut(name, ":")
		if declares, p.Namespaces, p.constructed = true, p.Namespaces.Bind(prefix, space), p.constructed.Bind(prefix, space); prefix == "" {
			p.ElementSpace = space
		}
	}
	return all, declares
}

func (p *parser) directValue() *Expr {
	quote := p.skip()
	if quote != '"' && quote != '\'' {
		p.fail("a value in quotes is expected")
	}
	var parts []*Expr
	var text []byte
	for p.pos++; p.pos < len(p.src); {
		switch c := p.src[p.pos]; {
		case p.raw("{{") || p.raw("}}") || p.raw(string([]byte{quote, quote})):
			text = append(text, c)
		case c == quote:
			p.pos++
			return Concat(append(parts, Literal(string(text))))
		case c == '{':
			parts, text = append(parts, Literal(string(text)), p.enclosed()), nil
		case p.raw("&"):
			text = p.appendReference(text)
		case c == '}' || c == '<':
			p.fail("%q must be escaped", c)
		case scan.IsSpace(rune(c)):
			text, p.pos = append(text, ' '), p.pos+1
		default:
			text, p.pos = append(text, c), p.pos+1
		}
	}
	p.fail("a value is not closed")
	return nil
}

// directContent reads through the "</" that ends an element.
func (p *parser) directContent() (parts []*Expr) {
	var text []byte
	kept := p.keepSpace
	flush := func() {
		if value := string(text); kept && value != "" {
			parts = append(parts, Writer(func(c *Context) { c.EmitText(value, false) }))
		}
		text, kept = nil, p.keepSpace
	}
	for p.pos < len(p.src) {
		switch c := p.src[p.pos]; {
		case p.raw("{{") || p.raw("}}"):
			text, kept = append(text, c), true
		case p.raw("<![CDATA["):
			text, kept = append(text, p.until("]]>")...), true
		case p.raw("&"):
			text, kept = p.appendReference(text), true
		case p.raw("</"):
			flush()
			return parts
		case c == '<':
			flush()
			parts = append(parts, p.direct())
		case c == '{':
			flush()
			parts = append(parts, p.content(p.enclosed()))
		case c == '}':
			p.fail(`"}" must be doubled`)
		default:
			text, kept, p.pos = append(text, c), kept || !scan.IsSpace(rune(c)), p.pos+1
		}
	}
	p.fail("an end tag is expected")
	return nil
}
