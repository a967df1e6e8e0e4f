package text

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
)

const (
	routeToEach = "Route to each matching Property Name"
	routeIfAll  = "Route to 'matched' if line matches all conditions"
	routeIfAny  = "Route to 'matched' if lines matches any condition"

	textRoute = "RouteText.Route"
	textGroup = "RouteText.Group"
)

// RouteText declares the processor of that name.
func RouteText() sdk.ProcessorType {
	return sdk.ProcessorType{New: newLineRouter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.RouteText",
		Bundle:      "nifi-standard-nar",
		Description: "Sorts the lines of a text into a FlowFile for each relationship.",
		Tags:        []string{"route", "text", "filter", "regex"},
		Properties: []sdk.Property{
			{Name: "Routing Strategy", Allowed: sdk.Choices(routeToEach, routeIfAll, routeIfAny), Default: routeToEach, Required: true,
				Description: "Whether each condition has its own relationship."},
			{Name: "Matching Strategy", Required: true, Description: "How a line is tested. An expression sees it as line, with its ending, and its number as lineNo.",
				Allowed: sdk.Choices(satisfiesExpression, "Starts With", "Ends With", "Contains", "Equals", matchesRegex, containsRegex)},
			charsetProperty(),
			{Name: "Ignore Leading/Trailing Whitespace", Kind: sdk.Boolean, Default: "true", Required: true, Description: "Whether a line is tested without the blanks around it."},
			{Name: "Ignore Case", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether letters match in either case. Expressions are not affected."},
			{Name: "Grouping Regular Expression", Kind: sdk.Regex,
				Description: "Lines share a FlowFile only if this, matched against the whole line, captures the same from them."},
		},
		Dynamic: &sdk.DynamicProperty{Name: "A condition's name", Description: "What lines are tested against.", Expressions: sdk.FlowFileScope,
			Routes: true, RoutesWhen: sdk.If("Routing Strategy", routeToEach)},
		Relationships: []sdk.Relationship{
			{Name: "original", Description: "The FlowFile that was read."},
			{Name: matched, When: sdk.If("Routing Strategy", routeIfAll, routeIfAny), Description: "The lines that meet the conditions."},
			{Name: unmatched, Description: "The other lines."},
		},
		Writes: []sdk.Attribute{
			{Name: textRoute, Description: "The relationship that it went to."},
			{Name: textGroup, Description: "What the Grouping Regular Expression captured, with commas between."},
		},
	}}
}

type lineRouter struct {
	strategy   string
	conditions []lineCondition
	// routes are the conditions' names, then matched and unmatched.
	routes   []string
	encoding encoding.Encoding
	grouping *javaregex.Regexp
	trims    bool
}

func newLineRouter(c sdk.Config) (sdk.Processor, error) {
	enc, err := charset.Lookup(c.Get("Character Set").Text)
	grouping, badGrouping := pattern.Optional(c.Get("Grouping Regular Expression"))
	r := &lineRouter{strategy: c.Get("Routing Strategy").Text, encoding: enc, grouping: grouping, trims: c.Get("Ignore Leading/Trailing Whitespace").Bool()}
	problems := []error{err, badGrouping}
	if grouping != nil && grouping.NumGroups() == 0 {
		problems = append(problems, sdk.Invalid("Grouping Regular Expression", "needs a capturing group"))
	}
	if len(c.Dynamic) == 0 {
		problems = append(problems, errors.New("it needs a condition, as a property of the condition's name"))
	}
	for _, value := range c.Dynamic {
		condition, err := newLineCondition(value, c.Get("Matching Strategy").Text, c.Get("Ignore Case").Bool())
		r.conditions, r.routes, problems = append(r.conditions, condition), append(r.routes, value.Name), append(problems, err)
	}
	r.routes = append(r.routes, matched, unmatched)
	return sdk.Each(r.route), errors.Join(problems...)
}

func (r *lineRouter) route(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (_ string, err error) {
	tests := make([]lineTest, len(r.conditions))
	for i, condition := range r.conditions {
		if tests[i], err = condition(ff); err != nil {
			return "", err
		}
	}
	outputs := lineOutputs{lineRouter: r, session: s, parent: ff, ungrouped: make([]*lineOutput, len(r.routes))}
	lines, line := scan.Lines{Window: scan.OpenText(ctx, ff, r.encoding)}, new(testedLine)
	for whole, ending := lines.Next(); len(whole) > 0; whole, ending = lines.Next() {
		r.prepare(line, view(whole), ending)
		if err := r.routeLine(line, whole, tests, &outputs); err != nil {
			return "", err
		}
	}
	if err := lines.Err(); err != nil {
		return "", err
	}
	err = outputs.transfer()
	ff.Set(textRoute, "original")
	return "original", err
}

func (r *lineRouter) prepare(line *testedLine, whole string, ending int) {
	if line.number++; line.number == 1 {
		whole = strings.TrimPrefix(whole, byteOrderMark)
	}
	if line.whole = whole; r.trims {
		line.text = javatext.Trim(whole)
	} else { // NiFi leaves an empty line the first byte of its ending
		line.text = whole[:max(len(whole)-ending, min(ending, 1))]
	}
}

func (r *lineRouter) routeLine(line *testedLine, whole []byte, tests []lineTest, outputs *lineOutputs) error {
	toMatched, toUnmatched, passed := len(tests), len(tests)+1, false
	for i, test := range tests {
		found, err := test(line)
		switch {
		case err != nil:
		case r.strategy == routeIfAny && found:
			return outputs.add(toMatched, line.text, whole)
		case r.strategy == routeIfAll && !found:
			return outputs.add(toUnmatched, line.text, whole)
		case r.strategy == routeToEach && found:
			passed, err = true, outputs.add(i, line.text, whole)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case passed:
		return nil
	case r.strategy == routeIfAll:
		return outputs.add(toMatched, line.text, whole)
	}
	return outputs.add(toUnmatched, line.text, whole)
}
