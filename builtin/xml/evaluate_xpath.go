package xml

import (
	"context"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// EvaluateXPath declares the processor of that name.
func EvaluateXPath() sdk.ProcessorType {
	return sdk.ProcessorType{New: newPathEvaluator, Descriptor: evaluatorDescriptor("XPath", sdk.Property{
		Name: "Return Type", Allowed: sdk.Choices("auto-detect", "nodeset", "string"), Default: "auto-detect", Required: true,
		Description: "Whether a result is its first item's text, or one node as XML. auto-detect is string for attributes, and nodeset for the content.",
	})}
}

type pathEvaluator struct {
	*evaluator
	wantsNode bool
}

func newPathEvaluator(c sdk.Config) (sdk.Processor, error) {
	e, err := newEvaluator(c, xpath.CompileXPath)
	e.parsing.LoosePrefixes, e.output = true, serial.Options{Indent: true}
	returns := c.Get("Return Type").Text
	return sdk.Each(pathEvaluator{e, returns == "nodeset" || returns == "auto-detect" && e.inContent}.evaluate), err
}

func (e pathEvaluator) evaluate(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	c := e.contexts.get()
	defer e.contexts.put(c)
	document, err := e.parse(ctx, c, ff)
	if err != nil || len(e.queries) == 0 {
		return unmatched, err
	}
	values, room := make([]string, len(e.queries)), e.newBudget()
	for i, q := range e.queries {
		items, err := q.run(c, document)
		if err != nil || len(items) == 0 && e.wantsNode {
			return unmatched, err
		}
		r, err := e.resultOf(c, q, items)
		if err != nil {
			return "", err
		} else if e.inContent {
			return matched, e.setContent(ff, r, room)
		} else if values[i], err = e.attribute(r, room); err != nil {
			return "", err
		}
	}
	for i, q := range e.queries {
		ff.Set(q.name, values[i])
	}
	return matched, nil
}

func (e pathEvaluator) resultOf(c *xpath.Context, q query, items xpath.Seq) (_ result, err error) {
	defer tree.Catch(&err)
	if len(items) == 0 {
		return result{}, nil
	} else if !e.wantsNode {
		return textOf(items[0]), nil
	}
	n, isNode := items[0].(*tree.Node)
	if len(items) > 1 {
		return result{}, fmt.Errorf("property %q: it gives %d items, and the Return Type nodeset takes one", q.name, len(items))
	} else if !isNode {
		return result{}, fmt.Errorf("property %q: it gives a value and no node, so set the Return Type to string", q.name)
	}
	if n.Kind&(tree.Element|tree.Document) != 0 && usesDefaultNamespace(n) {
		b := c.Arena.NewBuilder()
		b.Start(tree.Document, nil, nil)
		copyAsWritten(b, n, n.InScope())
		b.End()
		n = b.Root
	}
	return result{node: n}, nil
}

func usesDefaultNamespace(top *tree.Node) bool {
	for n := top; n != nil; n = n.Following(top) {
		if space, _ := n.Scope.Lookup(""); space != "" {
			return true
		}
	}
	return false
}

// copyAsWritten copies a node as NiFi writes it: an element has a default
// namespace only if its own tag declares it. The next step of a flow counts on that.
func copyAsWritten(b *tree.Builder, n *tree.Node, scope *scan.Binding) {
	if n.Kind == tree.Element {
		name, space := n.Name, ownDefault(n)
		if name.Prefix == "" && name.Space != space {
			name = scan.NewName(space, "", name.Local)
		}
		b.Start(tree.Element, name, scope.Bind("", space))
		for a := n.Attributes; a != nil; a = a.Next {
			b.Copy(a, false)
		}
	} else if n.Kind != tree.Document {
		b.Copy(n, false)
	}
	for child := n.First; child != nil; child = child.Next {
		copyAsWritten(b, child, child.Scope)
	}
	if n.Kind == tree.Element {
		b.End()
	}
}

func ownDefault(element *tree.Node) string {
	for b := element.Scope; b != nil && b != element.Parent.Scope; b = b.Outer {
		if b.Prefix == "" {
			return b.Space
		}
	}
	return ""
}
