package main

import (
	"context"
	"io"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
)

const (
	linesProperty  = "Lines per Part"
	headerProperty = "Header Lines"

	parts    = "parts"
	original = "original"

	maxHeaderBytes = 1 << 20
)

func splitType() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "SplitLines",
			Description: "Splits text of any size into parts of so many lines, in constant memory. Lines end in LF or CRLF, and keep their ends. " +
				"Without a header, the parts share the original's bytes.",
			Tags: []string{"split", "text", "stream"},
			Properties: []sdk.Property{
				{Name: linesProperty, Description: "How many lines a part has, beside the header.", Kind: sdk.PositiveInteger, Default: "10000"},
				{Name: headerProperty, Description: "How many lines at the start to repeat in each part, up to 1 MiB.", Kind: sdk.NonNegativeInteger, Default: "0"},
			},
			Relationships: []sdk.Relationship{
				{Name: parts, Description: "The parts, in order."},
				{Name: original, Description: "The whole text."},
				{Name: sdk.Failure, Description: "Content that could not be split, such as UTF-16 or binary data."},
			},
			Writes: []sdk.Attribute{
				{Name: "fragment.identifier", Description: "The original's uuid."},
				{Name: "fragment.index", Description: "The part's number, from 1."},
				{Name: "fragment.count", Description: "How many parts there are."},
				{Name: "segment.original.filename", Description: "The original's filename."},
			},
		},
		New: func(config sdk.Config) (sdk.Processor, error) {
			s := &splitter{perPart: int64(config.Get(linesProperty).Int()), headerLines: int64(config.Get(headerProperty).Int())}
			s.buffer = make([]byte, 256<<10)
			return sdk.Each(s.split), nil
		},
	}
}

type splitter struct {
	perPart, headerLines int64
	// buffer is safe to keep: an instance of a plugin has one trigger at a time.
	buffer []byte
}

func (p *splitter) split(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	// A first pass counts, since each part leaves memory as soon as it is made.
	total, err := countLines(ff.Reader(), p.buffer)
	if err != nil {
		return "", err
	} else if total <= p.headerLines {
		return original, nil
	}
	count := (total-p.headerLines-1)/p.perPart + 1

	text, header := &lines{source: ff.Reader(), buffer: p.buffer}, &cappedHeader{}
	offset, err := text.copy(header, p.headerLines)
	if err != nil {
		return "", err
	}
	id, name, countText := ff.Get(sdk.UUID), ff.Get(sdk.Filename), strconv.FormatInt(count, 10)
	for index := range count {
		part, length, err := p.nextPart(s, ff, text, *header, offset)
		if err != nil {
			return "", err
		}
		offset += length
		part.Set("fragment.identifier", id)
		part.Set("fragment.index", strconv.FormatInt(index+1, 10))
		part.Set("fragment.count", countText)
		part.Set("segment.original.filename", name)
		s.Transfer(part, parts)
	}
	return original, nil
}

func (p *splitter) nextPart(s sdk.Session, ff sdk.FlowFile, text *lines, header []byte, offset int64) (part sdk.FlowFile, length int64, err error) {
	if len(header) == 0 {
		length, err = text.copy(io.Discard, p.perPart)
		part = s.Clone(ff)
		part.Slice(offset, length)
		return part, length, err
	}
	part = s.Create(ff)
	w := part.Writer()
	if _, err = w.Write(header); err != nil {
		return nil, 0, err
	}
	if length, err = text.copy(w, p.perPart); err != nil {
		return nil, 0, err
	}
	return part, length, w.Close()
}
