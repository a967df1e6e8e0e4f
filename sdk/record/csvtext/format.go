// Package csvtext reads and writes records as delimited text, in the dialects of
// Apache Commons CSV. encoding/csv has no escapes, and only one quote character.
package csvtext

import "golang.org/x/text/encoding"

// Format is a dialect. Its marks are single characters, or "" for none.
type Format struct {
	Separator, Quote, Escape, Comment string
	// Null is the text that stands for null, if it is not "".
	Null string
	// Trim drops blanks around every value, and SkipBlanks only those outside quotes.
	Trim, SkipBlanks bool
	// TextAfterQuote lets a value go on after its closing quote.
	TextAfterQuote bool
	Encoding       encoding.Encoding

	// These are for writing. Any of the usual line endings is read.
	LineEnding        string
	Quoting           Quoting
	TrailingSeparator bool
}

// Quoting says which values are written in quotes.
type Quoting string

// The ways of quoting, under NiFi's names. The zero Quoting is QuoteMinimal.
const (
	QuoteMinimal    Quoting = "MINIMAL"
	QuoteAll        Quoting = "ALL"
	QuoteNonNumeric Quoting = "NON_NUMERIC"
	QuoteNone       Quoting = "NONE"
)

// byteSet has the first bytes of some marks.
type byteSet [256]bool

func (s *byteSet) add(marks ...string) {
	for _, mark := range marks {
		if mark != "" {
			s[mark[0]] = true
		}
	}
}

// skip gives the place of the first such byte from i on, or the text's length.
func (s *byteSet) skip(text string, i int) int {
	for i < len(text) && !s[text[i]] {
		i++
	}
	return i
}

// isAt says whether the text has a mark at i.
func isAt(text string, i int, mark string) bool {
	return i < len(text) && mark != "" && text[i] == mark[0] && (len(mark) == 1 || len(text)-i >= len(mark) && text[i:i+len(mark)] == mark)
}
