package xslt

import (
	"bytes"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

var (
	nodeSet = scan.Key{Space: "http://exslt.org/common", Local: "node-set"}
	// arities are those of the functions that XSLT adds.
	arities = map[string][]int{
		"current": {0}, "current-group": {0}, "current-grouping-key": {0}, "regex-group": {1}, "key": {2, 3}, "document": {1, 2}, "doc": {1},
		"unparsed-entity-uri": {1}, "unparsed-entity-public-id": {1},
		"system-property": {1}, "function-available": {1, 2}, "element-available": {1}, "type-available": {1},
	}
	systemProperties = map[string]string{
		"version": "3.0", "vendor": "Runnel", "product-name": "Runnel", "is-schema-aware": "no", "supports-serialization": "yes",
		"supports-backwards-compatibility": "yes",
	}
)

func (c *compiler) function(s *xpath.Static, name scan.Key, args []*expr) *expr {
	switch {
	case name == nodeSet && len(args) == 1:
		return args[0]
	case name.Space == xpath.FunctionSpace && slices.Contains(arities[name.Local], len(args)):
		return c.ownFunction(*s, name.Local, args)
	case !strings.HasPrefix(name.Space, "http://www.w3.org/") && !c.program.HasFunction(name, -1):
		return c.unavailable("the extension function " + name.String())
	}
	return nil
}

// unavailable refuses an extension: at once, unless the stylesheet asks what is available.
func (c *compiler) unavailable(what string) *expr {
	if !bytes.Contains(c.library.SourceOf(c.at).Text, []byte("-available")) {
		tree.Lack("%s", what)
	}
	return xpath.Writer(func(*context) { tree.Lack("%s", what) })
}

func (c *compiler) ownFunction(s xpath.Static, name string, args []*expr) *expr {
	switch name {
	case "current":
		return xpath.Single(func(c *context) xpath.Item { return runOf(c).current })
	case "current-group":
		return xpath.Viewer(func(c *context) xpath.Seq { return runOf(c).group.items })
	case "current-grouping-key":
		return xpath.Single(func(c *context) xpath.Item { return runOf(c).group.key })
	case "regex-group":
		return xpath.Texter(func(c *context) string {
			r, group := runOf(c), c.Number(args[0].One(c, false))
			if group >= 0 && group < float64(len(r.match)/2) && r.match[2*int(group)] >= 0 {
				return r.searched[r.match[2*int(group)]:r.match[2*int(group)+1]]
			}
			return ""
		})
	case "key":
		return c.keyFunction(&s, args)
	case "document", "doc":
		return c.documentFunction(args, name == "document")
	case "unparsed-entity-uri":
		return xpath.Texter(func(c *context) string { return c.Unparsed[c.Node().Root()][args[0].String(c)].System })
	case "unparsed-entity-public-id":
		return xpath.Texter(func(c *context) string { return c.Unparsed[c.Node().Root()][args[0].String(c)].Public })
	case "system-property":
		namer := s.ComputedName(args[0], "")
		return xpath.Texter(func(c *context) string {
			if property := namer(c); property.Space == Namespace {
				return systemProperties[property.Local]
			}
			return ""
		})
	}
	return availability(s, name, args)
}

func availability(s xpath.Static, function string, args []*expr) *expr {
	namer := s.ComputedName(args[0], xpath.FunctionSpace)
	return xpath.Tester(func(c *context) bool {
		name, arity := namer(c), -1
		if len(args) > 1 {
			arity = int(c.Number(args[1].One(c, false)))
		}
		switch function {
		case "element-available":
			return name.Space == Namespace && (instructionNamed(name.Local) != nil || name.Local == "variable")
		case "type-available":
			_, known := atom.Lookup(name.Local)
			return name.Space == atom.Namespace && known
		}
		own := arities[name.Local]
		return name.Key() == nodeSet || s.HasFunction(name.Key(), arity) ||
			name.Space == xpath.FunctionSpace && own != nil && (arity < 0 || slices.Contains(own, arity))
	})
}
