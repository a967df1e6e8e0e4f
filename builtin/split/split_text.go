package split

import (
	"context"
	"math"
	"strconv"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
)

// Text declares SplitText.
func Text() sdk.ProcessorType {
	return sdk.ProcessorType{New: newTextSplitter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.SplitText",
		Bundle:      "nifi-standard-nar",
		Description: "Cuts text into parts of whole lines, each with a copy of the header if there is one.",
		Tags:        []string{"split", "text"},
		Properties: []sdk.Property{
			{Name: "Line Split Count", Kind: sdk.NonNegativeInteger, Required: true,
				Description: "The most lines in a part, besides the header. With 0, only the size counts."},
			{Name: "Maximum Fragment Size", Kind: sdk.DataSize, Description: "The most bytes in a part, with its header. A longer line is still kept whole."},
			{Name: "Header Line Count", Kind: sdk.NonNegativeInteger, Default: "0", Required: true, Description: "How many of the first lines are the header."},
			{Name: "Header Line Marker Characters", Description: "If Header Line Count is 0, the first lines that begin with this are the header."},
			{Name: "Remove Trailing Newlines", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether line endings at the end of a part are dropped, and with them a part that has nothing else."},
		},
		Relationships: []sdk.Relationship{
			{Name: splits, Description: "The parts."},
			fragment.OriginalRelationship(),
			{Name: sdk.Failure, Description: "FlowFiles whose header is too short or too large."},
		},
		Writes: append(fragment.Writes(1),
			sdk.Attribute{Name: "text.line.count", Description: "The part's lines, besides the header and empty ones."},
			sdk.Attribute{Name: "fragment.size", Description: "The part's size in bytes."}),
	}}
}

type textSplitter struct {
	maxLines, headerLines, maxSize int64
	marker                         []byte
	trims                          bool
}

func newTextSplitter(c sdk.Config) (sdk.Processor, error) {
	p := &textSplitter{
		maxLines: int64(c.Get("Line Split Count").Int()), headerLines: int64(c.Get("Header Line Count").Int()), maxSize: math.MaxInt64,
		marker: []byte(c.Get("Header Line Marker Characters").Text), trims: c.Get("Remove Trailing Newlines").Bool(),
	}
	if size := c.Get("Maximum Fragment Size"); size.IsSet {
		p.maxSize = size.Size()
	} else if p.maxLines == 0 {
		return nil, sdk.Invalid(size.Name, "is needed when Line Split Count is 0")
	}
	return sdk.Each(p.split), nil
}

func (p *textSplitter) split(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	var count int64
	if err := p.eachPart(ctx, ff, func(textPart) error { count++; return nil }); err != nil {
		return "", err
	}
	parts, joiner := fragment.Begin(s, ff, 1, count), headerJoiner{parent: ff}
	return fragment.Original, p.eachPart(ctx, ff, func(t textPart) error {
		var part sdk.FlowFile
		if t.header == 0 || t.header == t.offset {
			part = parts.Slice(t.offset-t.header, t.header+t.length)
		} else {
			part = parts.Create()
			if err := joiner.write(part, t); err != nil {
				return err
			}
		}
		part.Set("text.line.count", strconv.FormatInt(t.lines, 10))
		part.Set("fragment.size", strconv.FormatInt(part.Size(), 10))
		s.Transfer(part, splits)
		return nil
	})
}
