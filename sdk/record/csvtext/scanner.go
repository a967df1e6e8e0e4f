package csvtext

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/internal/window"
)

// maxRow is the longest row, in bytes.
const maxRow = 64 << 20

// scanner splits text into rows of cells.
type scanner struct {
	*window.Window
	format *Format
	// cells is the last row, which began at start. quoted says that any of it was.
	cells  []string
	start  int
	quoted bool

	plainStops, quotedStops, allStops byteSet
	unescaped                         []byte
}

func newScanner(content io.ReadSeeker, f *Format) (*scanner, error) {
	w, err := window.New(content, f.Encoding, maxRow)
	s := &scanner{Window: w, format: f, cells: make([]string, 0, 16)}
	s.plainStops.add("\r", "\n", f.Separator, f.Escape)
	s.quotedStops.add(f.Quote, f.Escape)
	s.allStops.add("\r", "\n", f.Separator, f.Escape, f.Quote)
	return s, withCharsetHint(err)
}

func withCharsetHint(err error) error {
	if e, ok := errors.AsType[*record.Error](err); ok && errors.Is(err, window.ErrNotUTF8) {
		e.Err = fmt.Errorf("%w; set the Character Set, such as windows-1252", e.Err)
	}
	return err
}

// next reads the next row that holds anything, or gives io.EOF.
func (s *scanner) next() error {
	for s.Pos < len(s.Text) || !s.AtEnd {
		end, err := s.scanRow()
		if err == nil {
			if s.Pos = end; !s.isBlank() {
				return nil
			}
			continue
		}
		if errors.Is(err, window.ErrShort) {
			err = withCharsetHint(s.More())
		}
		if err != nil {
			return err
		}
	}
	return io.EOF
}

func (s *scanner) isBlank() bool {
	for _, cell := range s.cells {
		if record.Trim(cell) != "" {
			return false
		}
	}
	return !s.quoted
}

func (s *scanner) scanRow() (end int, err error) {
	text, i, f := s.Text, s.Pos, s.format
	s.cells, s.start, s.quoted = s.cells[:0], i, false
	if isAt(text, i, f.Comment) {
		if length := strings.IndexAny(text[i:], "\r\n"); length >= 0 {
			return i + length + 1, nil
		}
		return s.endOfText()
	}
	for {
		var cell string
		if f.SkipBlanks {
			i = s.skipBlanks(i)
		} else if len(f.Separator) == 1 {
			i = s.plainCells(i)
		}
		if isAt(text, i, f.Quote) {
			cell, i, err = s.quotedCell(i)
		} else if stop := s.plainStops.skip(text, i); s.endsCell(stop) {
			cell, i = text[i:stop], stop
			if f.SkipBlanks {
				cell = record.Trim(cell)
			}
		} else {
			s.unescaped = s.unescaped[:0]
			cell, i, err = s.escapedCell(i)
		}
		if err != nil {
			return 0, err
		}
		if f.Trim {
			cell = record.Trim(cell)
		}
		switch s.cells = append(s.cells, cell); {
		case len(s.cells) > record.MaxFields:
			return 0, s.Errorf(s.start, "a row may have %d values at most", record.MaxFields)
		case i == len(text):
			return s.endOfText()
		case text[i] == '\r' && isAt(text, i+1, "\n"):
			return i + 2, nil
		case text[i] == '\n' || text[i] == '\r':
			return i + 1, nil
		}
		i += len(f.Separator)
	}
}

// plainCells takes the cells that need no care: those with no quote or escape,
// and a separator after them.
func (s *scanner) plainCells(i int) int {
	text, cells, separator, trim := s.Text, s.cells, s.format.Separator[0], s.format.Trim
	for len(cells) < record.MaxFields {
		stop := s.allStops.skip(text, i)
		if stop == len(text) || text[stop] != separator {
			break
		}
		cell := text[i:stop]
		if trim {
			cell = record.Trim(cell)
		}
		cells, i = append(cells, cell), stop+1
	}
	s.cells = cells
	return i
}

func (s *scanner) endOfText() (int, error) {
	if !s.AtEnd {
		return 0, window.ErrShort
	}
	return len(s.Text), nil
}

func (s *scanner) endsCell(i int) bool {
	return isAt(s.Text, i, s.format.Separator) || i == len(s.Text) || s.Text[i] == '\n' || s.Text[i] == '\r'
}

func (s *scanner) skipBlanks(i int) int {
	for !s.endsCell(i) && (s.Text[i] == ' ' || s.Text[i] == '\t') {
		i++
	}
	return i
}

// escapedCell adds unquoted text to s.unescaped, up to the cell's end.
func (s *scanner) escapedCell(i int) (cell string, end int, err error) {
	for err == nil {
		stop := s.plainStops.skip(s.Text, i)
		if s.unescaped = append(s.unescaped, s.Text[i:stop]...); s.endsCell(stop) {
			return string(s.unescaped), stop, nil
		}
		i, err = s.unescape(stop)
	}
	return "", 0, err
}

// unescape adds what the escape at i stands for, or else the byte there.
func (s *scanner) unescape(i int) (next int, err error) {
	const letters, controls = "rntbf\r\n\t\b\f", "\r\n\t\b\f\r\n\t\b\f"
	text, f := s.Text, s.format
	if isAt(text, i, f.Escape) {
		if next = i + len(f.Escape); next == len(text) {
			if _, err := s.endOfText(); err != nil {
				return 0, err
			}
			return 0, s.Errorf(i, "the text ends with the Escape Character %s", f.Escape)
		}
		if letter := strings.IndexByte(letters, text[next]); letter >= 0 {
			s.unescaped = append(s.unescaped, controls[letter])
			return next + 1, nil
		}
		for _, mark := range [...]string{f.Separator, f.Escape, f.Quote, f.Comment} {
			if isAt(text, next, mark) {
				s.unescaped = append(s.unescaped, mark...)
				return next + len(mark), nil
			}
		}
	}
	s.unescaped = append(s.unescaped, text[i])
	return i + 1, nil
}

func (s *scanner) quotedCell(opening int) (cell string, end int, err error) {
	text, quote := s.Text, s.format.Quote
	s.quoted, s.unescaped = true, s.unescaped[:0]
	for i := opening + len(quote); err == nil; {
		stop := s.quotedStops.skip(text, i)
		if stop == len(text) {
			if _, err = s.endOfText(); err == nil {
				err = s.Errorf(opening, "the quote that opens value %d is never closed", len(s.cells)+1)
			}
			break
		}
		cell = text[i:stop]
		switch after := stop + len(quote); {
		case !isAt(text, stop, quote):
			s.unescaped = append(s.unescaped, cell...)
			i, err = s.unescape(stop)
		case isAt(text, after, quote):
			s.unescaped, i = append(s.unescaped, text[i:after]...), after+len(quote)
		default:
			return s.closeQuoted(cell, after)
		}
	}
	return "", 0, err
}

// closeQuoted ends a quoted cell, of which last is not yet in s.unescaped.
func (s *scanner) closeQuoted(last string, after int) (cell string, end int, err error) {
	if s.format.TextAfterQuote && !s.endsCell(after) {
		s.unescaped = append(s.unescaped, last...)
		return s.escapedCell(after)
	}
	if end = s.skipBlanks(after); !s.endsCell(end) {
		if other := otherSeparator(s.Text[after:end+1], s.format); other != "" {
			return "", 0, s.wrongSeparator(other)
		}
		return "", 0, s.Errorf(end, "value %d goes on after its closing quote; a quote inside a value must be doubled", len(s.cells)+1)
	}
	if len(s.unescaped) > 0 {
		last = string(append(s.unescaped, last...))
	}
	return last, end, nil
}

// otherSeparator gives the usual separator that the text has most of, apart from the format's.
func otherSeparator(text string, f *Format) (found string) {
	most := 0
	for _, candidate := range [...]string{",", ";", "\t", "|"} {
		if count := strings.Count(text, candidate); count > most && candidate != f.Separator {
			found, most = candidate, count
		}
	}
	return found
}

func (s *scanner) wrongSeparator(other string) error {
	return s.Errorf(s.start, "the values seem to be separated by %q, and not %q; set the Value Separator, or give a schema of one field", other, s.format.Separator)
}
