package split

import (
	"context"
	"fmt"

	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
)

// textPart is the content's first header bytes, and then length bytes from offset.
type textPart struct{ header, offset, length, lines int64 }

// line is measured in bytes. Its length includes its ending.
type line struct{ length, ending int64 }

// lineCutter finds the parts of one content.
type lineCutter struct {
	*textSplitter
	in scan.Lines
	// carried was read for one part, and begins the next.
	carried line
}

func (c *lineCutter) read() line {
	length, ending := c.in.Skip()
	return line{length, int64(ending)}
}

func (p *textSplitter) eachPart(ctx context.Context, ff sdk.FlowFile, visit func(textPart) error) error {
	c := lineCutter{textSplitter: p, in: scan.Lines{Window: scan.Open(ctx, ff)}}
	header, err := c.header()
	if c.in.Err() != nil {
		return c.in.Err()
	} else if err != nil {
		return err
	}
	headerOnly := textPart{length: header.length - header.ending}
	if header.length > 0 && header.length == ff.Size() {
		return visit(headerOnly)
	}
	for offset := header.length; offset < ff.Size() && c.in.Err() == nil && err == nil; {
		body, lines := c.body(header.length)
		part := textPart{header.length, offset, body.length, lines}
		if offset += body.length; p.trims {
			part.length -= body.ending
		}
		switch {
		case body.length == 0 && c.in.Err() == nil:
			return fmt.Errorf("the content ends after %d of its %d bytes", offset, ff.Size())
		case part.length > 0:
			err = visit(part)
		case header.length > 0:
			headerOnly.lines = lines
			err = visit(headerOnly)
		}
	}
	if err != nil {
		return err
	}
	return c.in.Err()
}

// header measures all the header's lines as one.
func (c *lineCutter) header() (header line, err error) {
	var count int64
	for count < c.headerLines || c.headerLines == 0 && len(c.marker) > 0 && c.isMarked(count == 0) {
		next := c.read()
		if next.length == 0 {
			break
		}
		header, count = line{header.length + next.length, next.ending}, count+1
		if header.length > c.maxSize {
			return header, fmt.Errorf("the header is larger than the Maximum Fragment Size of %d bytes", c.maxSize)
		}
	}
	switch {
	case count == 0:
	case count < c.headerLines:
		return header, fmt.Errorf("the Header Line Count is %d, but the content has only %d", c.headerLines, count)
	case c.headerLines == 0:
		if c.carried = c.read(); c.carried.length > 0 {
			header.ending = min(header.ending, c.carried.ending)
		}
	}
	return header, nil
}

// body measures the next part's lines as one, whose ending is what may be trimmed.
//
// It keeps NiFi's arithmetic, on which the sizes and counts in flows depend: a
// carried line is never the end of a part while more follow, and what is trimmed
// goes by the last line read, even one that did not fit. Only, no text is trimmed.
func (c *lineCutter) body(headerSize int64) (body line, lines int64) {
	var count, blanks, blankBytes, lastEnding int64
	if c.carried.length > 0 {
		body, count, c.carried = c.carried, 1, line{}
	}
	for full := false; !full; {
		next := c.read()
		if next.length == 0 {
			break
		}
		lastEnding = next.ending
		if full = headerSize+body.length+next.length > c.maxSize; full && count > 0 {
			c.carried = next
			break
		}
		if next.length > next.ending {
			body.ending, blankBytes = 0, 0
		} else if !full {
			blanks, blankBytes = blanks+1, blankBytes+next.length
		}
		body, count = line{body.length + next.length, body.ending + next.ending}, count+1
		full = full || c.maxLines > 0 && count >= c.maxLines
	}
	if body.length-blankBytes < lastEnding {
		lastEnding = 0
	}
	body.ending = min(body.ending, blankBytes+lastEnding)
	return body, count - blanks
}

// isMarked looks past a byte order mark before the first line.
func (c *lineCutter) isMarked(first bool) bool {
	return c.in.StartsWith(c.marker) || first && c.in.StartsWith(append([]byte("\ufeff"), c.marker...))
}
