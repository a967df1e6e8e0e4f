package xpath

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func (p *parser) prolog() {
	p.src = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(p.src, "\uFEFF"))
	if p.take("xquery", "version") {
		if version := p.stringLiteral(); version != "1.0" && version != "3.0" && version != "3.1" {
			tree.Fail("XQST0031", "there is no XQuery %s", version)
		} else if p.take("encoding") {
			p.stringLiteral()
		}
		p.expect(";")
	}
	for p.setting() || p.declaration() {
		p.expect(";")
	}
}

func (p *parser) either(yes, no string) bool {
	if p.take(yes) {
		return true
	}
	p.expect(no)
	return false
}

func (p *parser) setting() bool {
	switch {
	case p.take("declare", "namespace"):
		p.skip()
		prefix := p.ncname()
		p.expect("=")
		p.Namespaces = p.Namespaces.Bind(prefix, p.stringLiteral())
	case p.take("declare", "default", "element", "namespace"):
		p.ElementSpace = p.stringLiteral()
	case p.take("declare", "default", "function", "namespace"):
		p.functionSpace = p.stringLiteral()
	case p.take("declare", "default", "collation"):
		RequireCodepoints(p.stringLiteral())
	case p.take("declare", "default", "order", "empty"):
		p.emptyGreatest = p.either("greatest", "least")
	case p.take("declare", "boundary-space"):
		p.keepSpace = p.either("preserve", "strip")
	case p.take("declare", "construction"):
		p.either("preserve", "strip")
	case p.take("declare", "ordering"):
		p.either("ordered", "unordered")
	case p.take("declare", "copy-namespaces"):
		p.dropNamespaces = p.either("no-preserve", "preserve")
		p.expect(",")
		p.either("inherit", "no-inherit")
	case p.take("declare", "option"): // NiFi's own properties decide how results are written
		p.name("")
		p.stringLiteral()
	default:
		for _, words := range []string{"import module", "import schema", "module namespace", "declare base-uri", "declare context item",
			"declare decimal-format", "declare default decimal-format", "declare %"} {
			if p.sees(strings.Fields(words)...) {
				tree.Lack("%q", words)
			}
		}
		return false
	}
	return true
}

func (p *parser) declaration() bool {
	defer func(outer *Locals) { p.Locals = outer }(p.Locals)
	switch {
	case p.take("declare", "variable"):
		g, t := p.Global(p.variableName()), p.declaredType()
		if g.Value != nil {
			tree.Fail("XQST0049", "the variable $%v is declared twice", g.name)
		}
		if p.Locals = &g.Locals; p.take("external") && !p.sees(":=") {
			g.Value = Writer(func(*Context) { tree.Fail("XPDY0002", "the external variable $%v has no value", g.name) })
			return true
		}
		p.expect(":=")
		g.Value = t.checked(p.single(), "XPTY0004")
	case p.take("declare", "function"):
		p.functionDeclaration()
	default:
		return false
	}
	return true
}

func (p *parser) functionDeclaration() {
	name, types := p.name(p.functionSpace), []*SeqType(nil)
	p.Locals = &Locals{}
	for p.expect("("); !p.take(")"); {
		if len(types) > 0 {
			p.expect(",")
		}
		p.Declare(p.variableName())
		types = append(types, p.declaredType())
	}
	f := p.Function(name.Key(), len(types))
	if name.Space == FunctionSpace || f.Body != nil {
		tree.Fail("XQST0034", "the function %s is declared twice, or needs a prefix such as local:", name.Raw)
	}
	f.Body = p.declaredType().Converted(p.enclosed())
	f.Parameters, f.Locals = types, *p.Locals
}
