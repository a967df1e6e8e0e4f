package xml

import (
	"cmp"
	"context"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// EvaluateXQuery declares the processor of that name.
func EvaluateXQuery() sdk.ProcessorType {
	d := evaluatorDescriptor("XQuery",
		sdk.Property{Name: "Output: Method", Allowed: sdk.Choices("xml", "html", "text"), Default: "xml", Required: true,
			Description: "How an element or document is written."},
		sdk.Property{Name: "Output: Omit XML Declaration", Kind: sdk.Boolean, Default: "false", Required: true,
			Description: "Whether XML is written without its declaration."},
		sdk.Property{Name: "Output: Indent", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether XML is indented. HTML always is."},
	)
	d.Dynamic.Description += " Several results go to NAME.1, NAME.2 and so on, or each to a FlowFile of its own."
	return sdk.ProcessorType{New: newQueryEvaluator, Descriptor: d}
}

type queryEvaluator struct{ *evaluator }

func newQueryEvaluator(c sdk.Config) (sdk.Processor, error) {
	e, err := newEvaluator(c, xpath.CompileXQuery)
	e.output = serial.Options{
		Method: serial.Method(c.Get("Output: Method").Text), OmitDeclaration: c.Get("Output: Omit XML Declaration").Bool(), Indent: c.Get("Output: Indent").Bool(),
	}
	e.output.Indent = e.output.Indent || e.output.Method == serial.HTML // NiFi never turns HTML's default off
	return sdk.Each(queryEvaluator{e}.evaluate), err
}

func markupOrText(item xpath.Item) result {
	if n, ok := item.(*tree.Node); ok && n.Kind&(tree.Element|tree.Document) != 0 {
		return result{node: n}
	}
	return textOf(item)
}

func (e queryEvaluator) evaluate(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	c := e.contexts.get()
	defer e.contexts.put(c)
	document, err := e.parse(ctx, c, ff)
	if err != nil {
		return "", err
	}
	relationship, room := unmatched, e.newBudget()
	for _, q := range e.queries {
		items, err := q.run(c, document)
		if err != nil {
			return "", err
		} else if e.inContent {
			return e.toContent(ctx, s, ff, items)
		}
		for i, item := range items {
			name := q.name
			if len(items) > 1 {
				name += "." + strconv.Itoa(i+1)
			}
			value, err := e.attribute(markupOrText(item), room)
			if err != nil {
				return "", err
			}
			ff.Set(name, value)
			relationship = matched
		}
	}
	return relationship, nil
}

func (e queryEvaluator) toContent(ctx context.Context, s sdk.Session, ff sdk.FlowFile, items xpath.Seq) (string, error) {
	room := e.newBudget()
	if len(items) == 0 {
		return unmatched, nil
	} else if len(items) == 1 {
		return matched, e.setContent(ff, markupOrText(items[0]), room)
	}
	for _, item := range items {
		part := s.Clone(ff)
		if err := cmp.Or(ctx.Err(), e.setContent(part, markupOrText(item), room)); err != nil {
			return "", err
		}
		s.Transfer(part, matched)
	}
	s.Remove(ff)
	return sdk.Handled, nil
}
