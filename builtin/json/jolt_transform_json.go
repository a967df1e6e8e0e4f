package json

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jolt"
)

const (
	customTransform = "jolt-transform-custom"
	wholeContent    = "FLOW_FILE"
	anAttribute     = "ATTRIBUTE"
	jsonLines       = "JSON_LINES"
)

func joltOperations() map[string]jolt.Operation {
	return map[string]jolt.Operation{
		"jolt-transform-chain": jolt.Chain, "jolt-transform-shift": jolt.Shift, "jolt-transform-default": jolt.Default,
		"jolt-transform-remove": jolt.Remove, "jolt-transform-card": jolt.Cardinality, "jolt-transform-sort": jolt.Sort,
		"jolt-transform-modify-default": jolt.ModifyDefault, "jolt-transform-modify-overwrite": jolt.ModifyOverwrite,
		"jolt-transform-modify-define": jolt.ModifyDefine,
	}
}

// JoltTransform declares JoltTransformJSON.
func JoltTransform() sdk.ProcessorType {
	custom := sdk.If("Jolt Transform", customTransform)
	return sdk.ProcessorType{New: newTransformer, Descriptor: sdk.Descriptor{
		Type:          "org.apache.nifi.processors.jolt.JoltTransformJSON",
		EarlierTypes:  []string{"org.apache.nifi.processors.standard.JoltTransformJSON"},
		Bundle:        "nifi-jolt-nar",
		EarlierBundle: "nifi-standard-nar",
		Description:   "Reshapes JSON by a Jolt specification.",
		Tags:          []string{"json", "jolt", "transform"},
		Needs:         []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: "Jolt Transform", EarlierNames: []string{"jolt-transform"}, Default: "jolt-transform-chain", Required: true,
				Allowed:     sdk.Choices(append(slices.Sorted(maps.Keys(joltOperations())), customTransform)...),
				Description: "The operation that the specification is for. A custom one is unsupported."},
			{Name: "Jolt Specification", EarlierNames: []string{"jolt-spec"}, Expressions: sdk.FlowFileScope,
				Description: "The specification, or the path of a file that holds it. Sorting needs none."},
			{Name: "Custom Transformation Class Name", EarlierNames: []string{"jolt-custom-class"}, Expressions: sdk.FlowFileScope, When: custom,
				Unsupported: jolt.ErrCustom.Error(), Description: "A custom transform's class."},
			{Name: "Custom Module Directory", EarlierNames: []string{"jolt-custom-modules"}, Expressions: sdk.EnvironmentScope, When: custom,
				Unsupported: jolt.ErrCustom.Error(), Description: "Where a custom transform's class is."},
			{Name: "Transform Cache Size", Kind: sdk.PositiveInteger, Default: "1", Required: true, Ignored: true,
				Description: "How many compiled specifications NiFi keeps."},
			{Name: "JSON Source", Allowed: sdk.Choices(wholeContent, anAttribute, jsonLines), Default: wholeContent, Required: true,
				Description: "What is transformed: the content, an attribute, or each line of the content."},
			{Name: "JSON Source Attribute", Required: true, When: sdk.If("JSON Source", anAttribute), Description: "The attribute, which the result replaces."},
			{Name: "Pretty Print", EarlierNames: []string{"pretty_print"}, Kind: sdk.Boolean, Default: "false", Required: true,
				When: sdk.If("JSON Source", wholeContent, anAttribute), Description: "Whether the result is indented."},
			maxStringProperty(),
			{Name: "Retain Unicode Escape Sequences", Kind: sdk.Boolean, Default: "false", Required: true,
				Description: `Whether characters beyond ASCII are written as \u escapes.`},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were transformed."},
			{Name: sdk.Failure, Description: "FlowFiles that are not JSON, or that the specification cannot transform."},
		},
		Writes: []sdk.Attribute{{Name: "mime.type", Description: "application/json, or application/jsonl for lines, if the content was transformed."}},
	}}
}

type transformer struct {
	specifications    *specifications
	source, attribute string
	pretty, ascii     bool
}

func newTransformer(c sdk.Config) (sdk.Processor, error) {
	operation, known := joltOperations()[c.Get("Jolt Transform").Text]
	if !known {
		return nil, sdk.Unsupported("Jolt Transform", "%v", jolt.ErrCustom)
	}
	specifications, err := newSpecifications(operation, c.Get("Jolt Specification"), c.Host)
	t := &transformer{
		specifications: specifications, source: c.Get("JSON Source").Text, attribute: c.Get("JSON Source Attribute").Text,
		pretty: c.Get("Pretty Print").Bool(), ascii: c.Get("Retain Unicode Escape Sequences").Bool(),
	}
	return struct {
		sdk.Each
		sdk.Starter
	}{withWorkspace(syntax{maxString: c.Get("Max String Length").Size(), comments: true}, t.transform), specifications}, err
}

func (t *transformer) transform(ctx context.Context, _ sdk.Session, ff sdk.FlowFile, w *workspace) (string, error) {
	transform, err := t.specifications.For(ff)
	switch {
	case err != nil:
	case t.source == anAttribute:
		err = t.transformAttribute(ff, w, transform)
	case t.source == jsonLines:
		ff.Set("mime.type", "application/jsonl")
		err = t.transformLines(ctx, ff, w, transform)
	default:
		ff.Set("mime.type", "application/json")
		err = t.transformContent(ff, w, transform)
	}
	return sdk.Success, err
}

func (t *transformer) transformContent(ff sdk.FlowFile, w *workspace, transform *jolt.Transform) error {
	if err := w.loadContent(ff); err != nil {
		return err
	}
	if err := t.apply(w, transform, int(ff.Size())); err != nil {
		return err
	}
	return ff.SetBytes(w.out)
}

func (t *transformer) transformAttribute(ff sdk.FlowFile, w *workspace, transform *jolt.Transform) error {
	text := ff.Get(t.attribute)
	if err := w.load(text); err != nil {
		return fmt.Errorf("attribute %q: %w", t.attribute, err)
	}
	if err := t.apply(w, transform, len(text)); err != nil {
		return err
	}
	ff.Set(t.attribute, string(w.out))
	return nil
}

func (t *transformer) transformLines(ctx context.Context, ff sdk.FlowFile, w *workspace, transform *jolt.Transform) error {
	out := ff.Writer()
	err := w.eachLine(ctx, ff, func(_, size int) (bool, error) {
		err := t.apply(w, transform, size)
		if w.out = append(w.out, '\n'); err == nil {
			_, err = out.Write(w.out)
		}
		return true, err
	})
	if err != nil {
		return err
	}
	return out.Close()
}

// apply makes the workspace's output of its document.
func (t *transformer) apply(w *workspace, transform *jolt.Transform, size int) error {
	return w.arena.Run(size, func() {
		w.out = w.arena.AppendJSON(w.out[:0], transform.Apply(&w.arena, w.arena.From(w.doc.Root())))
		if t.ascii {
			w.restyle(func(dst, compact []byte) []byte { return appendASCII(dst, compact, false) })
		}
		if t.pretty {
			w.restyle(func(dst, compact []byte) []byte { return jacksonLayout.indent(&w.arena, dst, compact) })
		}
	})
}
