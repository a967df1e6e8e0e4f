// Package reference writes a type's reference page from its declaration.
package reference

import (
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Page gives the page in Markdown, laid out to read as well in a terminal. depth
// is the level of its title.
func Page(d *sdk.Descriptor, depth int) string {
	var page strings.Builder
	title := strings.Repeat("#", depth)
	fmt.Fprintf(&page, "%s %s\n\n%s\n\n%s\n", title, d.Name(), d.Description, overview(d))
	section := func(name string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&page, "\n%s# %s\n\n%s", title, name, strings.Join(items, ""))
		}
	}

	var properties, relationships, attributes []string
	for i := range d.Properties {
		p := &d.Properties[i]
		properties = append(properties, item(p.Name, propertyFacts(p), p.Description)+choices(p.Allowed))
	}
	if p := d.Dynamic; p != nil {
		facts := append([]string{"added by you"}, valueFacts(p.Kind, p.Expressions)...)
		properties = append(properties, item("‹"+p.Name+"›", facts, p.Description))
		if p.Routes {
			relationships = append(relationships, item("‹"+p.Name+"›", conditions(p.RoutesWhen), "One for each property that you add."))
		}
	}
	if d.Numbered != "" {
		relationships = append(relationships, item("1, 2, …", nil, "As many as "+d.Numbered+" says."))
	}
	for _, r := range d.Relationships {
		relationships = append(relationships, item(r.Name, conditions(r.When), r.Description))
	}
	for _, a := range d.Writes {
		attributes = append(attributes, item(a.Name, nil, a.Description))
	}
	section("Properties", properties)
	section("Relationships", relationships)
	section("Attributes written", attributes)
	return page.String()
}

// Summary is the first sentence of a description.
func Summary(d *sdk.Descriptor) string {
	first, _, _ := strings.Cut(d.Description, ". ")
	return strings.TrimSuffix(first, ".")
}

func overview(d *sdk.Descriptor) string {
	text := "Type `" + d.Type + "`."
	switch {
	case d.Relationships == nil && d.Numbered == "" && d.Bundle != "":
		text += " A controller service."
	case d.Listener:
		text += " A listener."
	case d.Input == sdk.InputForbidden:
		text += " A source."
	case d.Input == sdk.InputAllowed:
		text += " Works with or without input."
	}
	if d.Schedule != "" {
		text += " Runs every " + d.Schedule + " unless the flow says otherwise."
	}
	return text
}

func item(name string, facts []string, description string) string {
	text := "- **" + name + "**"
	if len(facts) > 0 {
		text += " (" + strings.Join(facts, "; ") + ")"
	}
	if description != "" {
		text += "\n  " + description
	}
	return text + "\n"
}

func choices(allowed []sdk.Choice) (text string) {
	for _, choice := range allowed {
		text += strings.TrimSuffix("  - `"+choice.Value+"`: "+choice.Description, ": ") + "\n"
	}
	return text
}

func propertyFacts(p *sdk.Property) (facts []string) {
	add := func(condition bool, fact string) {
		if condition {
			facts = append(facts, fact)
		}
	}
	add(p.Required && p.Default == "", "required")
	add(p.Default != "", "default `"+p.Default+"`")
	add(p.NiFi1Default != "", "`"+p.NiFi1Default+"` in 1.x flows")
	add(p.Service != "", "a "+p.Service[strings.LastIndexByte(p.Service, '.')+1:]+" service")
	add(p.Sensitive, "sensitive")
	facts = append(append(facts, valueFacts(p.Kind, p.Expressions)...), conditions(p.When)...)
	add(len(p.EarlierNames) > 0, "also named `"+strings.Join(p.EarlierNames, "`, `")+"`")
	add(p.Unsupported != "", "cannot be changed: "+p.Unsupported)
	add(p.Ignored, "has no effect")
	return facts
}

func valueFacts(kind sdk.Kind, scope sdk.ExpressionScope) (facts []string) {
	if kind != sdk.Text && kind != sdk.AnyText {
		facts = append(facts, strings.ReplaceAll(string(kind), "-", " "))
	}
	switch scope {
	case sdk.FlowFileScope:
		facts = append(facts, "expressions")
	case sdk.EnvironmentScope:
		facts = append(facts, "expressions without attributes")
	}
	return facts
}

func conditions(all []sdk.Condition) (facts []string) {
	for _, c := range all {
		state := "set"
		if len(c.Values) > 0 {
			state = "`" + strings.Join(c.Values, "` or `") + "`"
		}
		facts = append(facts, "when "+c.Property+" is "+state)
	}
	return facts
}

// Manual gives the pages of several types as one.
func Manual(types []*sdk.Descriptor) string {
	var contents, pages strings.Builder
	for _, d := range types {
		fmt.Fprintf(&contents, "| [%s](#%s) | %s |\n", d.Name(), strings.ToLower(d.Name()), Summary(d))
		pages.WriteString("\n" + Page(d, 2))
	}
	return "# Processors and services\n\n`make docs` writes this page from their declarations. " +
		"`runnel processors TYPE` prints one part of it.\n\n| Type | What it does |\n|---|---|\n" + contents.String() + pages.String()
}
