package split

import (
	"context"
	"fmt"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

// SegmentContent declares the processor of that name.
func SegmentContent() sdk.ProcessorType {
	return sdk.ProcessorType{New: newSegmenter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.SegmentContent",
		Bundle:      "nifi-standard-nar",
		Description: "Cuts content into parts of one size.",
		Tags:        []string{"split", "segment"},
		Properties: []sdk.Property{
			{Name: "Segment Size", Kind: sdk.DataSize, Required: true, Expressions: sdk.FlowFileScope, Description: "The size of each part but the last."},
		},
		Relationships: []sdk.Relationship{{Name: "segments", Description: "The parts."}, fragment.OriginalRelationship()},
		Writes: append(fragment.Writes(1),
			sdk.Attribute{Name: "segment.identifier, segment.index, segment.count", Description: "In 1.x flows, copies of the fragment attributes."}),
	}}
}

type segmenter struct {
	size    sdk.Value
	dialect sdk.Dialect
}

func newSegmenter(c sdk.Config) (sdk.Processor, error) {
	return sdk.Each(segmenter{c.Get("Segment Size"), c.Dialect}.segment), nil
}

func (g segmenter) segment(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	text, err := g.size.Eval(ff)
	if err != nil {
		return "", err
	}
	size, err := units.ParseSize(text)
	if err != nil || size < min(ff.Size(), 1) {
		return "", fmt.Errorf("the Segment Size is %q, which is not a size of a byte or more", text)
	}
	count := int64(1)
	if ff.Size() > size {
		count += (ff.Size() - 1) / size
	}
	parts := fragment.Begin(s, ff, 1, count)
	if count == 1 { // NiFi then labels the original as a part too
		ff.Set(fragment.Index, "1")
		ff.Set(fragment.OriginalFilename, parts.Filename)
		g.addOldNames(ff)
	}
	for i := int64(0); i < count && ctx.Err() == nil; i++ {
		part := parts.Slice(i*size, min(size, ff.Size()-i*size))
		g.addOldNames(part)
		s.Transfer(part, "segments")
	}
	return fragment.Original, ctx.Err()
}

func (g segmenter) addOldNames(part sdk.FlowFile) {
	if g.dialect == sdk.NiFi1 {
		part.Set("segment.identifier", part.Get(fragment.Identifier))
		part.Set("segment.index", part.Get(fragment.Index))
		part.Set("segment.count", part.Get(fragment.Count))
	}
}
