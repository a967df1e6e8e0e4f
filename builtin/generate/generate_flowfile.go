// Package generate holds the processors that make data out of nothing.
package generate

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/units"
)

// FlowFile declares GenerateFlowFile.
func FlowFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newGenerator, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.GenerateFlowFile",
		Bundle:      "nifi-standard-nar",
		Description: "Makes FlowFiles of given text or random data, to start a flow or put it under load.",
		Tags:        []string{"generate", "random", "test", "load"},
		Input:       sdk.InputForbidden,
		Schedule:    "1 min",
		Properties: []sdk.Property{
			{Name: "File Size", Kind: sdk.DataSize, Default: "0B", Required: true, Expressions: sdk.EnvironmentScope, Lazy: true,
				Description: "How much random data each FlowFile holds when there is no Custom Text."},
			{Name: "Batch Size", Kind: sdk.PositiveInteger, Default: "1", Required: true,
				Description: "How many FlowFiles each trigger makes."},
			{Name: "Data Format", Allowed: sdk.Choices("Binary", "Text"), Default: "Text", Required: true,
				Description: "Whether random data is any bytes, or ASCII text."},
			{Name: "Unique FlowFiles", Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether each FlowFile gets random data of its own."},
			{Name: "Custom Text", EarlierNames: []string{"generate-ff-custom-text"}, Expressions: sdk.EnvironmentScope, Lazy: true,
				Description: "The content, in place of random data. It is evaluated once for each batch."},
			{Name: "Character Set", EarlierNames: []string{"character-set"}, Kind: sdk.Charset, Default: "UTF-8", Required: true,
				Description: "How Custom Text is encoded."},
			{Name: "Mime Type", EarlierNames: []string{"mime-type"},
				Description: "The value for the mime.type attribute."},
		},
		Dynamic: &sdk.DynamicProperty{
			Name: "An attribute's name", Description: "Its value, evaluated once for each batch.",
			Kind: sdk.AnyText, Expressions: sdk.EnvironmentScope, Lazy: true,
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "The new FlowFiles."}},
		Writes:        []sdk.Attribute{{Name: "mime.type", Description: "The Mime Type, if that is set."}},
	}}
}

const (
	// maxKeptSize is the most random data that stays in memory between triggers.
	maxKeptSize = 1 << 20
	// maxBatchSize keeps one batch, which back pressure cannot stop, from filling the disk with records.
	maxBatchSize = 10_000_000
)

type generator struct {
	batchSize  int
	attributes []sdk.Value
	text, size sdk.Value
	encoding   encoding.Encoding
	binary     bool
	unique     bool

	// content is what every FlowFile gets, if fixed.
	content []byte
	fixed   bool
	// seed and sharedSize give the same random data again, when it is too large to keep.
	seed       uint64
	sharedSize int64
}

func newGenerator(c sdk.Config) (_ sdk.Processor, err error) {
	g := &generator{
		batchSize: c.Get("Batch Size").Int(), attributes: slices.Clone(c.Dynamic),
		text: c.Get("Custom Text"), size: c.Get("File Size"), seed: rand.Uint64(),
		binary: c.Get("Data Format").Text == "Binary", unique: c.Get("Unique FlowFiles").Bool(),
	}
	if g.batchSize > maxBatchSize {
		return nil, sdk.Invalid("Batch Size", "may be %d at most", maxBatchSize)
	}
	if g.text.IsSet && (g.binary || g.unique) {
		return nil, sdk.Invalid("Custom Text", "needs Data Format to be Text, and Unique FlowFiles to be false")
	}
	if mimeType := c.Get("Mime Type"); mimeType.IsSet {
		g.attributes = append(g.attributes, sdk.Value{Name: "mime.type", Text: mimeType.Text})
	}
	g.encoding, err = charset.Lookup(c.Get("Character Set").Text)
	return g, err
}

func (g *generator) Start(ctx context.Context) (err error) {
	switch {
	case g.text.IsSet && g.text.Expression == nil:
		g.content, err = g.customText()
		g.fixed = true
	case !g.text.IsSet && !g.unique:
		if g.sharedSize, err = g.fileSize(); err == nil && g.sharedSize <= maxKeptSize {
			g.content, g.fixed = make([]byte, g.sharedSize), true
			_, err = io.ReadFull(newNoise(ctx, g.seed, g.binary), g.content)
		}
	}
	return err
}

func (g *generator) Trigger(ctx context.Context, s sdk.Session) (err error) {
	content := g.content
	if g.text.Expression != nil {
		if content, err = g.customText(); err != nil {
			return err
		}
	}
	values := make([]string, 0, 16)
	for i := range g.attributes {
		value, err := g.attributes[i].Eval(nil)
		if err != nil {
			return err
		}
		values = append(values, value)
	}
	for made := range g.batchSize {
		if made%1024 == 1023 && ctx.Err() != nil {
			return ctx.Err()
		}
		ff := s.Create()
		if g.fixed || g.text.IsSet {
			err = ff.SetBytes(content)
		} else {
			err = g.streamRandom(ctx, ff)
		}
		if err != nil {
			return err
		}
		for i, value := range values {
			ff.Set(g.attributes[i].Name, value)
		}
		s.Transfer(ff, sdk.Success)
	}
	return nil
}

func (g *generator) customText() ([]byte, error) {
	text, err := g.text.Eval(nil)
	if err != nil || charset.IsUTF8(g.encoding) {
		return []byte(text), err
	}
	return g.encoding.NewEncoder().Bytes([]byte(text))
}

func (g *generator) fileSize() (int64, error) {
	text, err := g.size.Eval(nil)
	if err != nil {
		return 0, err
	}
	size, err := units.ParseSize(text)
	if err != nil {
		return 0, fmt.Errorf("property %q: %w", g.size.Name, err)
	}
	return size, nil
}

func (g *generator) streamRandom(ctx context.Context, ff sdk.FlowFile) (err error) {
	seed, size := g.seed, g.sharedSize
	if g.unique {
		seed = rand.Uint64()
		if size, err = g.fileSize(); err != nil {
			return err
		}
	}
	return sdk.Import(ff, io.LimitReader(newNoise(ctx, seed, g.binary), size))
}
