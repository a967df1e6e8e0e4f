package split

import (
	"bytes"
	"context"
	"encoding/hex"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
)

// Content declares SplitContent.
func Content() sdk.ProcessorType {
	return sdk.ProcessorType{New: newContentSplitter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.SplitContent",
		Bundle:      "nifi-standard-nar",
		Description: "Cuts content wherever a sequence of bytes occurs.",
		Tags:        []string{"split", "binary"},
		Properties: []sdk.Property{
			{Name: "Byte Sequence Format", Allowed: sdk.Choices("Hexadecimal", "Text"), Default: "Hexadecimal", Required: true,
				Description: "How the Byte Sequence is written. Text is UTF-8."},
			{Name: "Byte Sequence", Required: true, Description: "What separates the parts."},
			{Name: "Keep Byte Sequence", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether the parts keep the sequence."},
			{Name: "Byte Sequence Location", Allowed: sdk.Choices("Trailing", "Leading"), Default: "Trailing", Required: true,
				Description: "Whether a sequence that is kept ends a part, or begins the next."},
		},
		Relationships: []sdk.Relationship{{Name: splits, Description: "The parts that are not empty."}, fragment.OriginalRelationship()},
		Writes:        fragment.Writes(1),
	}}
}

type contentSplitter struct {
	sequence []byte
	// A part ends, and the next begins, this far from the start of a sequence.
	endsAfter, beginsAfter int64
}

func newContentSplitter(c sdk.Config) (sdk.Processor, error) {
	p := &contentSplitter{sequence: []byte(c.Get("Byte Sequence").Text)}
	if c.Get("Byte Sequence Format").Text == "Hexadecimal" {
		var err error
		if p.sequence, err = hex.AppendDecode(nil, p.sequence); err != nil {
			return nil, sdk.Invalid("Byte Sequence", "is not pairs of hexadecimal digits; for text, set Byte Sequence Format to Text")
		}
	}
	switch length := int64(len(p.sequence)); {
	case !c.Get("Keep Byte Sequence").Bool():
		p.beginsAfter = length
	case c.Get("Byte Sequence Location").Text == "Trailing":
		p.endsAfter, p.beginsAfter = length, length
	}
	return sdk.Each(p.split), nil
}

func (p *contentSplitter) split(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	var count int64
	if err := p.eachPart(ctx, ff, func(_, _ int64) { count++ }); err != nil {
		return "", err
	}
	parts := fragment.Begin(s, ff, 1, count)
	return fragment.Original, p.eachPart(ctx, ff, func(offset, length int64) { s.Transfer(parts.Slice(offset, length), splits) })
}

func (p *contentSplitter) eachPart(ctx context.Context, ff sdk.FlowFile, visit func(offset, length int64)) error {
	var start, position int64
	in := scan.Open(ctx, ff)
	for {
		passed := bytes.Index(in.Bytes, p.sequence)
		found := passed >= 0
		if found {
			if end := position + int64(passed) + p.endsAfter; end > start {
				visit(start, end-start)
			}
			start = position + int64(passed) + p.beginsAfter
			passed += len(p.sequence)
		} else {
			passed = max(len(in.Bytes)-len(p.sequence)+1, 0)
		}
		in.Bytes, position = in.Bytes[passed:], position+int64(passed)
		if !found && !in.Fill() {
			break
		}
	}
	if start < ff.Size() || ff.Size() == 0 {
		visit(start, ff.Size()-start)
	}
	return in.Err()
}
