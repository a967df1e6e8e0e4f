package json

import (
	"context"
	"fmt"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// Split declares SplitJson.
func Split() sdk.ProcessorType {
	return sdk.ProcessorType{New: newSplitter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.SplitJson",
		Bundle:      "nifi-standard-nar",
		Description: "Makes a FlowFile of each element of a JSON array.",
		Tags:        []string{"json", "split", "jsonpath"},
		Properties: []sdk.Property{
			{Name: "JsonPath Expression", Required: true, Description: "The path to the array, such as $.orders."},
			nullProperty(), maxStringProperty(),
		},
		Relationships: []sdk.Relationship{
			{Name: "split", Description: "The elements. A string has no quotes."},
			fragment.OriginalRelationship(),
			{Name: sdk.Failure, Description: "FlowFiles that are not JSON, or have no array at the path."},
		},
		Writes: fragment.Writes(0),
	}}
}

type splitter struct {
	pathReader
	path *jsonpath.Path
}

func newSplitter(c sdk.Config) (sdk.Processor, error) {
	path, err := compilePath(c.Get("JsonPath Expression"))
	return withWorkspace(syntax{maxString: c.Get("Max String Length").Size()}, splitter{newPathReader(c), path}.split), err
}

func (p splitter) split(ctx context.Context, s sdk.Session, ff sdk.FlowFile, w *workspace) (string, error) {
	if err := p.load(ff, w); err != nil {
		return "", err
	}
	array, err := p.path.Read(&w.doc)
	if err != nil {
		return "", fmt.Errorf("%s: %w", p.path, err)
	}
	if array.Kind() != jsonpath.Array {
		return "", fmt.Errorf("what is at %s is not an array", p.path)
	}
	parts := fragment.Begin(s, ff, 0, int64(array.Len()))
	for element := range array.Elements() {
		var part sdk.FlowFile
		text := p.text(element, w)
		if offset := element.Locate(&w.doc, text); offset >= 0 && !w.transcoded {
			part = parts.Slice(int64(offset), int64(len(text)))
		} else {
			part = parts.Create()
			err = part.SetBytes(text)
		}
		if err != nil || ctx.Err() != nil {
			break
		}
		s.Transfer(part, "split")
	}
	if err != nil {
		return "", err
	}
	return fragment.Original, ctx.Err()
}
