package record

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Error says where in the data something is wrong.
type Error struct {
	// Line is 0, and Field "", when unknown. Field is a path such as items[2].price.
	Line  int
	Field string
	Err   error
}

func (e *Error) Error() string {
	var place []string
	if e.Line > 0 {
		place = append(place, "line "+strconv.Itoa(e.Line))
	}
	if e.Field != "" {
		place = append(place, "field "+Excerpt(e.Field))
	}
	if place == nil {
		return e.Err.Error()
	}
	return fmt.Sprintf("%s: %v", strings.Join(place, ", "), e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

func located(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Err: err}
}

// AtLine adds a line to an error that has none.
func AtLine(line int, err error) error {
	e := located(err)
	if e.Line == 0 {
		e.Line = line
	}
	return e
}

// InField puts a field's name before the path of an error.
func InField(name string, err error) error {
	e := located(err)
	if e.Field != "" && e.Field[0] != '[' {
		name += "."
	}
	e.Field = name + e.Field
	return e
}

// AtIndex puts a place in an array before the path of an error.
func AtIndex(i int, err error) error { return InField("["+strconv.Itoa(i)+"]", err) }

// Excerpt quotes the start of some data, for a message.
func Excerpt(text string) string {
	const most = 80
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strconv.Quote(text)
}

// ErrTooManyValues reports a record that is past [MaxValues].
var ErrTooManyValues = fmt.Errorf("a record may hold %d values at most", MaxValues)
