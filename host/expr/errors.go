package expr

import (
	"fmt"
	"unicode/utf8"
)

// SyntaxError says why a value is not valid Expression Language.
type SyntaxError struct {
	// Column counts characters from the start of the value, from 1.
	Column int
	// Message may quote the text at fault, so it must not be shown for a secret.
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

// site is the place in the source where something can fail.
type site struct {
	offset   int
	function string
}

// failure unwinds compilation or evaluation as a panic, which keeps error checks
// out of every closure. It never leaves the package.
type failure struct {
	site
	message string
}

func (at *site) fail(format string, args ...any) {
	panic(&failure{*at, fmt.Sprintf(format, args...)})
}

func (at *site) check(err error) {
	if err != nil {
		at.fail("%v", err)
	}
}

// asFailure takes the result of recover, and lets any other panic go on.
func asFailure(recovered any) *failure {
	f, ok := recovered.(*failure)
	if !ok {
		panic(recovered)
	}
	return f
}

func (f *failure) describe() string {
	if f.function == "" {
		return f.message
	}
	return f.function + ": " + f.message
}

func (f *failure) column(source string) int {
	return utf8.RuneCountInString(source[:min(f.offset, len(source))]) + 1
}
