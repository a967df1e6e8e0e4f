package attribute

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

const jsonAttribute = "JSONAttributes"

// ToJSON declares AttributesToJSON.
func ToJSON() sdk.ProcessorType {
	return sdk.ProcessorType{New: newJSONConverter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.AttributesToJSON",
		Bundle:      "nifi-standard-nar",
		Description: "Writes attributes as a JSON object, to an attribute or as the content.",
		Tags:        []string{"attributes", "json"},
		Properties: []sdk.Property{
			{Name: "Attributes List", Description: "The names to write, with commas between them. Without this or a pattern, all are written."},
			{Name: "Attributes Regular Expression", EarlierNames: []string{"attributes-to-json-regex"}, Kind: sdk.Regex,
				Expressions: sdk.EnvironmentScope, Description: "Attributes whose names match are written too."},
			{Name: "Destination", Default: toAttribute, Required: true, Allowed: sdk.Choices(toAttribute, toContent), Description: "Where the JSON goes."},
			{Name: "Include Core Attributes", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether all attributes include uuid, filename, path, mime.type and the like."},
			{Name: "Null Value", Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether a listed attribute that is missing is null, and not an empty string."},
			{Name: "JSON Handling Strategy", Default: "ESCAPED", Required: true, Description: "How a value in brackets or braces is written.",
				Allowed: []sdk.Choice{{Value: "ESCAPED", Description: "As a string."}, {Value: "NESTED", Description: "As the JSON that it must be."}}},
			{Name: "Pretty Print", Kind: sdk.Boolean, Default: "false", Required: true, When: sdk.If("Destination", toContent),
				Description: "Whether the JSON is indented."},
		},
		Relationships: conversionRelationships(),
		Writes: []sdk.Attribute{
			{Name: jsonAttribute, Description: "The JSON, if it goes to an attribute."},
			{Name: mimeType, Description: "application/json, if it goes to the content."},
		},
	}}
}

type jsonConverter struct {
	listed                                   []string
	matching                                 *javaregex.Regexp
	dropCore, nulls, nested, pretty, content bool
}

func newJSONConverter(c sdk.Config) (sdk.Processor, error) {
	matching, err := pattern.Optional(c.Get("Attributes Regular Expression"))
	p := &jsonConverter{
		listed: hashOrder(c.Get("Attributes List").Text), matching: matching, nulls: c.Get("Null Value").Bool(), pretty: c.Get("Pretty Print").Bool(),
		nested: c.Get("JSON Handling Strategy").Text == "NESTED", content: c.Get("Destination").Text == toContent,
	}
	p.dropCore = !c.Get("Include Core Attributes").Bool() && p.listed == nil && matching == nil
	return sdk.Each(p.process), err
}

// hashOrder splits a list, and orders it as the Java HashSet does in which NiFi keeps it.
func hashOrder(list string) []string {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	if strings.TrimSpace(list) == "" {
		return nil
	}
	buckets := uint32(1)
	for int(buckets) < len(names) {
		buckets *= 2
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	if names = distinct(names); len(names) > int(buckets)*3/4 {
		buckets *= 2
	}
	bucket := func(name string) (hash uint32) {
		for _, unit := range utf16.Encode([]rune(name)) {
			hash = 31*hash + uint32(unit)
		}
		return (hash ^ hash>>16) % buckets
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(bucket(a), bucket(b)) })
	return append([]string{}, names...)
}

func (p *jsonConverter) process(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	attributes, err := selectAttributes(make([]selected, 0, 16), ff, p.listed, p.matching)
	if err != nil {
		return "", err
	}
	out := append(make([]byte, 0, 512), '{')
	for _, a := range attributes {
		if p.dropCore && isCore(a.name) {
			continue
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		if out, err = p.appendValue(append(javatext.AppendQuoted(out, a.name), ':'), a); err != nil {
			return "", fmt.Errorf("the attribute %q is not JSON: %w", a.name, err)
		}
	}
	if out = append(out, '}'); !p.content {
		ff.Set(jsonAttribute, string(out))
		return sdk.Success, nil
	}
	if p.pretty {
		out = indent(out)
	}
	ff.Set(mimeType, "application/json")
	return sdk.Success, ff.SetBytes(out)
}

func (p *jsonConverter) appendValue(out []byte, a selected) ([]byte, error) {
	if !a.exists && p.nulls {
		return append(out, "null"...), nil
	}
	text := strings.TrimSpace(a.value)
	if !p.nested || len(text) < 2 || !slices.Contains([]string{"{}", "[]"}, text[:1]+text[len(text)-1:]) {
		return javatext.AppendQuoted(out, a.value), nil
	}
	// A Document alone would accept text after the value, and lose it.
	var document jsonpath.Document
	if err := cmp.Or(json.Unmarshal([]byte(text), new(json.RawMessage)), document.Load(text)); err != nil {
		return nil, err
	}
	return document.Root().AppendJSON(out), nil
}

// indent lays compact JSON out as NiFi does: a line for each member, and none for an array's items.
func indent(compact []byte) (out []byte) {
	var open []byte
	depth, quoted := 0, false
	newLine := func() { out = append(append(out, '\n'), strings.Repeat("  ", depth)...) }
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; {
		case quoted && c == '\\':
			out, i = append(out, c, compact[i+1]), i+1
		case quoted || c == '"':
			out, quoted = append(out, c), quoted != (c == '"')
		case c == '{' && compact[i+1] == '}', c == '[' && compact[i+1] == ']':
			out, i = append(out, c, ' ', compact[i+1]), i+1
		case c == '{':
			out, open, depth = append(out, c), append(open, c), depth+1
			newLine()
		case c == '[':
			out, open = append(out, "[ "...), append(open, c)
		case c == '}':
			depth--
			newLine()
			out, open = append(out, c), open[:len(open)-1]
		case c == ']':
			out, open = append(out, " ]"...), open[:len(open)-1]
		case c == ':':
			out = append(out, " : "...)
		case c == ',' && open[len(open)-1] == '{':
			out = append(out, c)
			newLine()
		case c == ',':
			out = append(out, ", "...)
		default:
			out = append(out, c)
		}
	}
	return out
}
