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
	if ff.Size() > streamAbove {
		if keys, ok := p.path.Keys(); ok {
			if done, err := p.splitStream(ctx, s, ff, w, keys); done || err != nil {
				return fragment.Original, err
			}
		}
	}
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
		if err := p.transfer(ctx, s, &parts, w, element, 0); err != nil {
			return "", err
		}
	}
	return fragment.Original, nil
}

// transfer shares the content's bytes if the element is written as they are. The workspace's document starts at start.
func (p splitter) transfer(ctx context.Context, s sdk.Session, parts *fragment.Series, w *workspace, element jsonpath.Value, start int64) error {
	var part sdk.FlowFile
	text := p.text(element, w)
	if offset := element.Locate(&w.doc, text); offset >= 0 && !w.transcoded {
		part = parts.Slice(start+int64(offset), int64(len(text)))
	} else {
		part = parts.Create()
		if err := part.SetBytes(text); err != nil {
			return err
		}
	}
	s.Transfer(part, "split")
	return ctx.Err()
}
