package xpath

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func jsonFunctions() library {
	return library{
		"xml-to-json": scalar(1, 1, func(c *Context, a *call) Item {
			n := a.node(c, 0)
			if n == nil {
				return nil
			} else if n.Kind == tree.Document && len(n.Elements()) == 1 {
				n = n.Elements()[0]
			}
			return c.counted(string(c.appendJSON(nil, n)))
		}),
		"json-to-xml": scalar(1, 1, func(c *Context, a *call) Item {
			if item := a.one(c, 0); item != nil {
				return c.readJSON(c.StringOf(item))
			}
			return nil
		}),
	}
}

func (c *Context) appendJSON(out []byte, n *tree.Node) []byte {
	if c.Work(1); n.Kind != tree.Element || n.Name.Space != FunctionSpace {
		tree.Fail("FOJS0006", "xml-to-json() takes elements in the namespace %s", FunctionSpace)
	} else if n.Has("escaped") || n.Has("escaped-key") {
		tree.Lack("the attribute escaped in xml-to-json()")
	}
	switch n.Name.Local {
	case "map", "array":
		return c.appendJSONMembers(out, n, n.Name.Local == "map")
	case "string":
		return appendJSONString(out, c.counted(n.String()))
	case "boolean":
		return append(out, atom.String(atom.Cast(n.String(), atom.BooleanType))...)
	case "null":
		return append(out, "null"...)
	case "number":
		if f := strictNumber(n.String()); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return append(out, atom.String(f)...)
		}
	}
	tree.Fail("FOJS0006", "<%s> with %.40q is not JSON", n.Name.Raw, n.String())
	return nil
}

func (c *Context) appendJSONMembers(out []byte, n *tree.Node, keyed bool) []byte {
	brackets, seen, separator := "[]", map[string]bool{}, ""
	if keyed {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for member := n.First; member != nil; member = member.Next {
		if member.Kind >= tree.Comment || member.Kind == tree.Text && scan.IsBlank(member.Value) {
			continue
		}
		if out, separator = append(out, separator...), ","; keyed {
			key, ok := member.Attr("", "key")
			if !ok || seen[key] {
				tree.Fail("FOJS0006", "the key %.80q is missing or repeated in a map", key)
			}
			seen[key], out = true, append(appendJSONString(out, c.counted(key)), ':')
		}
		out = c.appendJSON(out, member)
	}
	return append(out, brackets[1])
}

// appendJSONString escapes what the W3C asks for, which is more than JSON does.
func appendJSONString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		if i := strings.IndexRune("\"\\/\n\r\t", r); i >= 0 {
			out = append(out, '\\', `"\/nrt`[i])
		} else if r < ' ' || r >= 0x7F && r <= 0x9F {
			out = fmt.Appendf(out, `\u%04X`, r)
		} else {
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}

func (c *Context) readJSON(text string) *tree.Node {
	d, b := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true)), c.Arena.NewBuilder()
	names, keyName := map[jsontext.Kind]*scan.Name{}, scan.NewName("", "", "key")
	for kind, local := range map[jsontext.Kind]string{'{': "map", '[': "array", '"': "string", '0': "number", 't': "boolean", 'f': "boolean", 'n': "null"} {
		names[kind] = scan.NewName(FunctionSpace, "", local)
	}
	b.Start(tree.Document, nil, nil)
	for key, begun := "", false; !begun || d.StackDepth() > 0; begun = true {
		container, read := d.StackIndex(d.StackDepth())
		token, err := d.ReadToken()
		if err != nil {
			tree.Fail("FOJS0001", "json-to-xml(): %v", err)
		}
		kind, value := token.Kind(), c.counted(strings.Map(replaceNonChar, token.String()))
		if kind == '}' || kind == ']' {
			b.End()
			continue
		} else if container == '{' && read%2 == 0 {
			key = value
			continue
		}
		if b.Start(tree.Element, names[kind], nil); container == '{' {
			b.Attribute(keyName, key)
		}
		if kind != '{' && kind != '[' {
			if kind != 'n' {
				b.Text(value, false)
			}
			b.End()
		}
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		tree.Fail("FOJS0001", "json-to-xml(): there is more after the value")
	}
	b.End()
	return b.Root
}

func replaceNonChar(r rune) rune {
	if !scan.IsChar(r) {
		return '\uFFFD'
	}
	return r
}
