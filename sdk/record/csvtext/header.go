package csvtext

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/record"
)

// titleRows is how far down a table may start.
const titleRows = 20

const titleAdvice = "if a title comes before the header, remove it, or set the Comment Marker to its first character"

// readHeader gives the first row, or nil if there is none.
func (r *Reader) readHeader() ([]string, error) {
	err := r.rows.next()
	// Excel's note of the separator is no part of the table.
	if err == nil && strings.TrimRight(r.rows.Text[r.rows.start:r.rows.Pos], "\r\n") == "sep="+r.options.Separator {
		err = r.rows.next()
	}
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return r.rows.cells, err
}

// checkSeparator refuses a row that is one value only because of the separator.
func (r *Reader) checkSeparator() error {
	if len(r.rows.cells) == 1 && !r.rows.quoted {
		if other := otherSeparator(r.rows.cells[0], &r.options.Format); other != "" {
			return r.rows.wrongSeparator(other)
		}
	}
	return nil
}

// deriveSchema makes a text field of each name, and numbers those that repeat.
func (r *Reader) deriveSchema(names []string) error {
	if err := r.checkSeparator(); err != nil {
		return err
	}
	r.record.Schema = &record.Schema{Fields: make([]record.Field, 0, len(names))}
	repeats := map[string]int{}
	for i, name := range names {
		unique := name
		for r.record.Schema.Index(unique) >= 0 || unique != name && slices.Contains(names, unique) {
			repeats[name]++
			unique = name + "_" + strconv.Itoa(repeats[name]+1)
		}
		if err := r.record.Schema.Add(record.Field{Name: unique, Type: record.Type{Kind: record.String}, Nullable: true}); err != nil {
			return err
		}
		if r.columns = append(r.columns, i); name == "" {
			r.unnamed = append(r.unnamed, i)
		}
	}
	// A spreadsheet pads a title to the table's width.
	if r.width = len(names); len(names) > 1 && names[0] != "" && strings.Join(names[1:], "") == "" {
		r.width = 1
	}
	return nil
}

// matchSchema ties the header's names to the fields of a given schema.
func (r *Reader) matchSchema(names []string) error {
	matched := names == nil || len(r.record.Schema.Fields) == 0
	for _, name := range names {
		at := r.record.Schema.Index(name)
		r.columns, matched = append(r.columns, at), matched || at >= 0
	}
	if r.width = len(names); matched {
		return nil
	}
	if err := r.checkSeparator(); err != nil {
		return err
	}
	return r.rows.Errorf(r.rows.start, "the header names none of the schema's fields; set Ignore CSV Header Column Names to go by position, or, %s", titleAdvice)
}

func (r *Reader) checkRepeats(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return r.rows.Errorf(r.rows.start, "the header has %s twice, and Allow Duplicate Header Names is false", record.Excerpt(name))
		}
		seen[name] = true
	}
	return nil
}

// checkWidth refuses a row whose values may be in the wrong columns. Without a
// header, a schema may pick the first columns only.
func (r *Reader) checkWidth() error {
	cells := r.rows.cells
	if len(cells) < len(r.columns) {
		if err := r.checkSeparator(); err != nil {
			return err
		} else if r.inferring {
			return r.rows.Errorf(r.rows.start, "the row has %d of the header's %d values, which only a schema that is not inferred allows", len(cells), len(r.columns))
		}
	}
	if r.width == 0 || len(cells) <= r.width || strings.Join(cells[r.width:], "") == "" {
		if r.count < titleRows && r.options.Schema == nil {
			return r.checkForTitle()
		}
		return nil
	}
	advice := "a value that holds the separator needs quotes"
	if r.count < titleRows {
		advice += ", and " + titleAdvice
	}
	return r.rows.Errorf(r.rows.start, "the row has %d values, and the header %d; %s", len(cells), r.width, advice)
}

// checkForTitle refuses a row that fits the header only because that is a title:
// one above a table with another separator, or one padded with empty cells.
func (r *Reader) checkForTitle() error {
	cells, filled := r.rows.cells, 0
	if len(r.columns) == 1 && !r.rows.quoted {
		other := otherSeparator(cells[0], &r.options.Format)
		marks := strings.Repeat(other, strings.Count(cells[0], other))
		if marks != "" && marks == r.lastMarks && r.count > 0 {
			return r.rows.wrongSeparator(other)
		}
		r.lastMarks = marks
	}
	for _, i := range r.unnamed {
		if i < len(cells) && cells[i] != "" {
			filled++
		}
	}
	if filled > 1 {
		return r.rows.Errorf(r.rows.start, "the header has no names for %d of the row's values; %s", filled, titleAdvice)
	}
	return nil
}
