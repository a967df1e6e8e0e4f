package expr

import "strings"

// span is the place of one ${…} in a text.
type span struct{ start, end int }

// findSpans finds the outermost expressions, or else the escaped ones ($${…}).
// One that is never closed is plain text.
//
// The counts of dollars and backslashes are reset where NiFi resets them, which
// is less often than one would expect.
func findSpans(text string, escaped bool) []span {
	var spans []span
	var previous byte
	var depth, start, floor, dollars, backslashes int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth > 0 && (c == '\'' || c == '"') && (previous != '\\' || backslashes%2 == 0):
			if i = closingQuote(text, i); i < 0 {
				return spans
			}
			continue
		case c == '{' && depth > 0:
			depth++
		case c == '{' && previous == '$' && (dollars%2 == 0) == escaped:
			depth, start = 1, i-1
			if escaped {
				start = max(i-dollars, floor)
			}
		case c == '}' && depth == 0:
			continue
		case c == '}':
			if depth--; depth == 0 {
				floor = i + 1
				spans = append(spans, span{start, floor})
			}
		case c == '$':
			dollars++
		case c == '\\':
			backslashes++
		case c != '{':
			dollars = 0
		}
		previous = text[i]
	}
	return spans
}

func closingQuote(text string, opening int) int {
	backslashes := 0
	for i := opening + 1; i < len(text); i++ {
		if text[i] == '\\' {
			backslashes++
		} else if text[i] == text[opening] && (backslashes%2 == 0 || text[i-1] != '\\') {
			return i
		}
	}
	return -1
}

// halveLeadingDollars turns each $$ before the first brace into $.
func halveLeadingDollars(text string) string {
	brace := strings.IndexByte(text, '{')
	if brace < 0 {
		brace = len(text)
	}
	return strings.ReplaceAll(text[:brace], "$$", "$") + text[brace:]
}

func halveTrailingDollars(text string) string {
	dollars := len(text) - len(strings.TrimRight(text, "$"))
	return text[:len(text)-dollars/2]
}

// halveDollarsBeforeBraces turns each $$ of a run that a brace follows into $.
func halveDollarsBeforeBraces(text string) string {
	pieces := strings.Split(text, "{")
	for i := range len(pieces) - 1 {
		pieces[i] = halveTrailingDollars(pieces[i])
	}
	return strings.Join(pieces, "{")
}
