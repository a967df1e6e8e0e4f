package xml

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

const (
	toContent, toAttribute = "flowfile-content", "flowfile-attribute"
	matched, unmatched     = "matched", "unmatched"
)

// evaluatorDescriptor declares what EvaluateXPath and EvaluateXQuery share.
func evaluatorDescriptor(language string, own ...sdk.Property) sdk.Descriptor {
	properties := append([]sdk.Property{{
		Name: "Destination", Allowed: sdk.Choices(toContent, toAttribute), Default: toContent, Required: true,
		Description: "Where results go. For the content there must be exactly one " + language + ".",
	}}, own...)
	return sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.Evaluate" + language, Bundle: "nifi-standard-nar", Takes: 50,
		Description: "Evaluates " + language + " on XML content, and puts the results in attributes or in the content.",
		Tags:        []string{"xml", "evaluate", strings.ToLower(language)},
		Properties: append(properties, sdk.Property{
			Name: "Allow DTD", EarlierNames: []string{"Validate DTD"}, Allowed: sdk.Choices("true", "false"), Default: "false", Required: true,
			Description: "Whether the content may have a DOCTYPE. Nothing external is ever read.",
		}),
		Dynamic: &sdk.DynamicProperty{Name: "An attribute's name", Description: "An " + language + ". For the content, the name plays no part."},
		Relationships: []sdk.Relationship{
			{Name: matched, Description: "FlowFiles with a result."},
			{Name: unmatched, Description: "FlowFiles with no result."},
			{Name: sdk.Failure, Description: "FlowFiles that are not XML, or on which the " + language + " fails."},
		},
	}
}

type query struct {
	name string
	*xpath.Query
}

// evaluator runs queries on FlowFiles.
type evaluator struct {
	queries   []query
	inContent bool
	parsing   scan.Options
	output    serial.Options
	contexts  pool[xpath.Context]
}

func newEvaluator(c sdk.Config, compile func(string) (*xpath.Query, error)) (*evaluator, error) {
	e := &evaluator{inContent: c.Get("Destination").Text == toContent}
	if c.Get("Allow DTD").Bool() {
		e.parsing.Doctype = scan.ReadDoctype
	}
	var problems []error
	if e.inContent && len(c.Dynamic) != 1 {
		problems = append(problems, sdk.Invalid("Destination", "%s needs exactly one added property, not %d", toContent, len(c.Dynamic)))
	}
	for _, value := range c.Dynamic {
		q, err := compile(value.Text)
		e.queries, problems = append(e.queries, query{value.Name, q}), append(problems, settingError(value.Name, err))
	}
	return e, errors.Join(problems...)
}

func (e *evaluator) parse(ctx context.Context, c *xpath.Context, ff sdk.FlowFile) (*tree.Node, error) {
	content, err := begin(ctx, c, ff)
	if err != nil {
		return nil, err
	}
	document, err := c.Parse(content, e.parsing, nil)
	if err != nil && e.parsing.Doctype == scan.RefuseDoctype && strings.Contains(err.Error(), "DOCTYPE is not allowed") {
		err = fmt.Errorf("%w, unless Allow DTD is true", err)
	}
	return document, err
}

func (q query) run(c *xpath.Context, document *tree.Node) (xpath.Seq, error) {
	result, err := q.Run(c, document)
	if err != nil {
		return nil, fmt.Errorf("property %q: %w", q.name, err)
	}
	return result, nil
}

// result is an item to write: as markup if it has a node, and else as its text.
type result struct {
	node *tree.Node
	text string
}

func textOf(item xpath.Item) result {
	if n, ok := item.(*tree.Node); ok {
		return result{text: n.String()}
	}
	return result{text: atom.String(item)}
}

// budget is the bytes that one FlowFile's results may yet take.
type budget struct {
	io.Writer
	left, limit int
}

func (b *budget) Write(p []byte) (int, error) {
	if b.left -= len(p); b.left < 0 {
		return 0, fmt.Errorf("the results are over %d MB", b.limit>>20)
	}
	return b.Writer.Write(p)
}

func (e *evaluator) newBudget() *budget {
	if e.inContent {
		return &budget{left: maxOutput, limit: maxOutput}
	}
	return &budget{left: maxAttributes, limit: maxAttributes}
}

func (e *evaluator) write(w io.Writer, r result, b *budget) error {
	if b.Writer = w; r.node != nil {
		return serial.Write(b, r.node, &e.output, maxOutput)
	}
	_, err := b.Write([]byte(r.text))
	return err
}

func (e *evaluator) setContent(ff sdk.FlowFile, r result, b *budget) error {
	w := ff.Writer()
	if err := e.write(w, r, b); err != nil {
		return err
	}
	return w.Close()
}

// attribute gives a copy, since the result's own text lasts only until the next FlowFile.
func (e *evaluator) attribute(r result, b *budget) (string, error) {
	var text strings.Builder
	b.left -= 64 // so that empty ones count too
	err := e.write(&text, r, b)
	return text.String(), err
}
