package text

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/grok"
	"github.com/runnelhq/runnel/sdk/javatext"
)

// ExtractGrok declares the processor of that name.
func ExtractGrok() sdk.ProcessorType {
	return sdk.ProcessorType{New: newGrokExtractor, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ExtractGrok",
		Bundle:      "nifi-standard-nar",
		Description: "Copies the fields of a Grok expression's first match into attributes, or makes them the content as JSON.",
		Tags:        []string{"text", "extract", "grok", "log"},
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: "Grok Expression", Required: true, Description: "A regular expression, in which %{PATTERN:field} or %{PATTERN:field:type} uses a named pattern."},
			{Name: "Grok Patterns", EarlierNames: []string{"Grok Pattern file"},
				Description: "More patterns, each a line with a name and a regular expression; or the path of a file that holds them."},
			{Name: "Destination", Allowed: sdk.Choices("flowfile-attribute", "flowfile-content"), Default: "flowfile-attribute", Required: true,
				Description: "Where the fields go."},
			charsetProperty(),
			{Name: "Maximum Buffer Size", Kind: sdk.DataSize, Default: "1 MB", Required: true, Description: "How much of the content's beginning is searched."},
			{Name: "Named Captures Only", EarlierNames: []string{"Named captures only"}, Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether a pattern without a field is left out. Otherwise it goes under its own name."},
			{Name: "Keep Empty Captures", Kind: sdk.Boolean, Default: "true", Required: true, Description: "Whether a field that took no part in the match is kept, as null."},
		},
		Relationships: []sdk.Relationship{
			{Name: matched, Description: "FlowFiles with their fields."},
			{Name: unmatched, Description: "FlowFiles in which nothing was captured."},
		},
		Writes: []sdk.Attribute{
			{Name: "grok.FIELD", Description: "What a field captured, as [a, b] if it comes several times."},
			{Name: "mime.type", Description: "application/json, if the fields are the content."},
		},
	}}
}

type grokExtractor struct {
	sdk.Each
	grok                            *grok.Grok
	searched                        beginning
	expression, path                string
	env                             sdk.Env
	toContent, namedOnly, keepNulls bool
}

func newGrokExtractor(c sdk.Config) (sdk.Processor, error) {
	searched, err := newBeginning(c, "Maximum Buffer Size")
	e := &grokExtractor{
		searched: searched, expression: c.Get("Grok Expression").Text, env: c.Host, toContent: c.Get("Destination").Text == "flowfile-content",
		namedOnly: c.Get("Named Captures Only").Bool(), keepNulls: c.Get("Keep Empty Captures").Bool(),
	}
	e.Each = e.extract
	// No path starts with a name and a blank, as a definition does.
	given, inline := c.Get("Grok Patterns"), grok.Patterns{}
	if inline.Add(given.Text); len(inline) > 0 || !given.IsSet || strings.HasPrefix(given.Text, "#") {
		return e, errors.Join(err, e.compile(given.Text))
	}
	path, badPath := resource.Path(given.Name, given.Text)
	e.path = path
	return e, errors.Join(err, badPath)
}

func (e *grokExtractor) Start(context.Context) error {
	if e.grok != nil {
		return nil
	}
	definitions, err := resource.ReadText(e.env, e.path)
	if err != nil {
		return err
	}
	return e.compile(definitions)
}

func (e *grokExtractor) compile(definitions string) (err error) {
	patterns := grok.Defaults()
	patterns.Add(definitions)
	if e.grok, err = grok.Compile(e.expression, patterns, e.namedOnly); err != nil {
		return sdk.Invalid("Grok Expression", "%v", err)
	}
	return nil
}

func (e *grokExtractor) extract(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	var head loan
	defer head.end()
	text, err := e.searched.unmarked(ff, &head)
	if err != nil {
		return "", err
	}
	captures, err := e.grok.Match(view(text), e.keepNulls)
	if len(captures) == 0 {
		return unmatched, err
	}
	if e.toContent {
		ff.Set("mime.type", "application/json")
		return matched, ff.SetBytes(capturesAsJSON(captures))
	}
	scratch := make([]byte, 0, 256)
	for _, c := range captures {
		if len(c.Values) > 1 || c.Values[0].Kind != grok.Null {
			scratch = appendValues(append(append(scratch[:0], "grok."...), c.Name...), c.Values, false)
			both, nameLength := string(scratch), len("grok.")+len(c.Name)
			ff.Set(both[:nameLength], both[nameLength:])
		}
	}
	return matched, nil
}

func appendValues(dst []byte, values []grok.Value, asJSON bool) []byte {
	if len(values) > 1 {
		dst = append(dst, '[')
	}
	for i, v := range values {
		if i > 0 && asJSON {
			dst = append(dst, ',')
		} else if i > 0 {
			dst = append(dst, ", "...)
		}
		if asJSON && v.Kind == grok.String {
			dst = javatext.AppendQuoted(dst, v.Text)
		} else {
			dst = append(dst, v.Text...)
		}
	}
	if len(values) > 1 {
		dst = append(dst, ']')
	}
	return dst
}

func capturesAsJSON(captures []grok.Capture) []byte {
	json := make([]byte, 0, 512)
	for _, i := range hashMapOrder(captures) {
		json = appendValues(append(javatext.AppendQuoted(append(json, ','), captures[i].Name), ':'), captures[i].Values, true)
	}
	json[0] = '{'
	return append(json, '}')
}

// hashMapOrder is the order of a Java HashMap with these names, which NiFi writes them in.
func hashMapOrder(captures []grok.Capture) []int {
	size := 16
	for len(captures) > size*3/4 {
		size *= 2
	}
	order, buckets := make([]int, len(captures)), make([]int, len(captures))
	for i, c := range captures {
		var hash uint32
		for _, b := range []byte(c.Name) { // names are ASCII
			hash = 31*hash + uint32(b)
		}
		order[i], buckets[i] = i, int(hash^hash>>16)%size
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(buckets[a], buckets[b]) })
	return order
}
