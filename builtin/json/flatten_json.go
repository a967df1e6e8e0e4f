package json

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

const (
	keepArrays          = "keep arrays"
	keepPrimitiveArrays = "keep primitive arrays"
	dotNotation         = "dot notation"
)

// Flatten declares FlattenJson.
func Flatten() sdk.ProcessorType {
	return sdk.ProcessorType{New: newFlattenJSON, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.FlattenJson",
		Bundle:      "nifi-standard-nar",
		Description: "Turns nested JSON into one object whose keys are paths, or back.",
		Tags:        []string{"json", "flatten", "unflatten"},
		Properties: []sdk.Property{
			{Name: "Separator", EarlierNames: []string{"flatten-json-separator"}, Default: ".", Expressions: sdk.FlowFileScope,
				Description: "The character between the parts of a key."},
			{Name: "Flatten Mode", EarlierNames: []string{"flatten-mode"}, Default: keepArrays, Required: true, Description: "What becomes of arrays.",
				Allowed: []sdk.Choice{
					{Value: "normal", Description: "Each element gets a key, as in a[0]."},
					{Value: keepArrays, Description: "They stay, and the objects in them are flattened."},
					{Value: dotNotation, Description: "Each element gets a key, as in a.0."},
					{Value: keepPrimitiveArrays, Description: "Those that hold only scalars stay."},
				}},
			{Name: "Ignore Reserved Characters", EarlierNames: []string{"ignore-reserved-characters"}, Kind: sdk.Boolean, Default: "false", Required: true,
				Description: `Whether a key that has the separator or a bracket is left as it is, and not written as ["a.b"].`},
			{Name: "Return Type", EarlierNames: []string{"flatten-json-return-type"}, Allowed: sdk.Choices("flatten", "unflatten"), Default: "flatten", Required: true,
				Description: "Which way to convert."},
			{Name: "Character Set", EarlierNames: []string{"flatten-json-character-set"}, Kind: sdk.Charset, Default: "UTF-8", Required: true,
				Description: "How the content and the result are encoded."},
			{Name: "Pretty Print JSON", EarlierNames: []string{"flatten-json-pretty-print-json"}, Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether the result is indented."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were converted."},
			{Name: sdk.Failure, Description: "FlowFiles that are not JSON, or whose keys contradict each other."},
		},
	}}
}

type flattenJSON struct {
	notation
	separatorProperty sdk.Value
	encoding          encoding.Encoding
	reverse, pretty   bool
}

func newFlattenJSON(c sdk.Config) (sdk.Processor, error) {
	enc, err := charset.Lookup(c.Get("Character Set").Text)
	f := &flattenJSON{
		notation:          notation{mode: c.Get("Flatten Mode").Text, ignoresReserved: c.Get("Ignore Reserved Characters").Bool()},
		separatorProperty: c.Get("Separator"), encoding: enc, reverse: c.Get("Return Type").Text == "unflatten", pretty: c.Get("Pretty Print JSON").Bool(),
	}
	if text := f.separatorProperty.Text; f.separatorProperty.Expression == nil && (utf8.RuneCountInString(text) != 1 || text < " " || text == `"` || text == `\`) {
		err = errors.Join(err, sdk.Invalid("Separator", "must be one character, which JSON need not escape"))
	}
	return withWorkspace(syntax{maxString: maxContent}, f.convert), err
}

func (f *flattenJSON) convert(_ context.Context, _ sdk.Session, ff sdk.FlowFile, w *workspace) (string, error) {
	text, err := f.separatorProperty.Eval(ff)
	if err != nil {
		return "", err
	}
	n := f.notation
	_, width := utf8.DecodeRuneInString(text)
	if n.separator = text[:width]; n.separator <= " " || strings.ContainsAny(n.separator, `"[]`) {
		return "", fmt.Errorf("the Separator is %q, and cannot be empty, blank, a quote or a bracket", n.separator)
	}
	if err := f.load(ff, w); err != nil {
		return "", err
	}
	if err := w.arena.Run(int(ff.Size()), func() { f.write(n, w) }); err != nil {
		return "", err
	}
	if !charset.IsUTF8(f.encoding) {
		if w.out, err = f.encoding.NewEncoder().Bytes(w.out); err != nil {
			return "", err
		}
	}
	return sdk.Success, ff.SetBytes(w.out)
}

func (f *flattenJSON) load(ff sdk.FlowFile, w *workspace) error {
	if charset.IsUTF8(f.encoding) {
		return w.loadContent(ff)
	}
	content, err := ff.Bytes(maxContent)
	if err == nil {
		content, err = f.encoding.NewDecoder().Bytes(content)
	}
	if err != nil {
		return err
	}
	return w.load(view(content))
}

func (f *flattenJSON) write(n notation, w *workspace) {
	if n.arena = &w.arena; f.reverse {
		w.out = w.arena.AppendJSON(w.out[:0], n.unflatten(w.doc.Root()))
	} else {
		n.path = make([]byte, 0, 64)
		// Ignoring reserved characters can give two values one key. Read again, it keeps the last, as in NiFi.
		if w.out = n.appendFlat(w.out[:0], w.doc.Root()); n.ignoresReserved && w.doc.LoadAny(view(w.out)) == nil {
			w.restyle(func(dst, _ []byte) []byte { return w.doc.Root().AppendJSON(dst) })
		}
		w.restyle(func(dst, compact []byte) []byte { return appendASCII(dst, compact, true) })
	}
	if f.pretty {
		w.restyle(func(dst, compact []byte) []byte { return flattenerLayout.indent(&w.arena, dst, compact) })
	}
}
