package atom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/scan"
)

const (
	nameStarts = `:A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF` +
		`\uF900-\uFDCF\uFDF0-\uFFFD\x{10000}-\x{EFFFF}`
	nameChars       = nameStarts + `\-.0-9\xB7\u0300-\u036F\u203F\u2040`
	maxSubtractions = 50
)

var classEscapes = map[rune]string{
	'd': `\p{Nd}`, 'D': `\P{Nd}`, 's': `[ \t\n\r]`, 'S': `[^ \t\n\r]`, 'w': `[\p{L}\p{M}\p{N}\p{S}]`, 'W': `[^\p{L}\p{M}\p{N}\p{S}]`,
	'i': "[" + nameStarts + "]", 'I': "[^" + nameStarts + "]", 'c': "[" + nameChars + "]", 'C': "[^" + nameChars + "]",
}

// SchemaRegex compiles the value of a pattern facet, which is to match whole values.
func SchemaRegex(pattern string) (*javaregex.Regexp, error) {
	return (&regexTranslator{rest: []rune(pattern), schema: true}).compile(0)
}

// Regex compiles a regular expression of XPath, with its flags.
func Regex(pattern, flags string) (*javaregex.Regexp, error) {
	letters, _, _ := strings.Cut(flags, ";")
	if strings.Trim(letters, "smixq") != "" {
		return nil, fmt.Errorf("%q are not flags", flags)
	}
	var options javaregex.Flags
	if strings.Contains(letters, "i") {
		options = javaregex.CaseInsensitive | javaregex.UnicodeCase
	}
	if strings.Contains(letters, "q") {
		return javaregex.CompileFlags(javaregex.Quote(pattern), options)
	} else if flags == letters+";j" {
		return javaregex.CompileFlags("(?"+letters+":"+pattern+")", options)
	}
	t := &regexTranslator{
		rest: []rune(pattern), dotAll: strings.Contains(letters, "s"), lines: strings.Contains(letters, "m"), spaced: strings.Contains(letters, "x"),
	}
	if t.lines {
		options |= javaregex.Multiline | javaregex.UnixLines
	}
	return t.compile(options)
}

// regexTranslator rewrites the regular expressions of XML Schema and XPath in Java's syntax.
type regexTranslator struct {
	rest                          []rune
	out                           strings.Builder
	schema, dotAll, lines, spaced bool
}

func (t *regexTranslator) next() (r rune) {
	r, t.rest = t.rest[0], t.rest[1:]
	return r
}

func (t *regexTranslator) take(r rune) bool {
	if len(t.rest) == 0 || t.rest[0] != r {
		return false
	}
	t.next()
	return true
}

func (t *regexTranslator) compile(options javaregex.Flags) (*javaregex.Regexp, error) {
	for len(t.rest) > 0 {
		if err := t.piece(t.next()); err != nil {
			return nil, err
		}
	}
	re, err := javaregex.CompileFlags(t.out.String(), options)
	if syntax := (*javaregex.SyntaxError)(nil); errors.As(err, &syntax) {
		err = errors.New(syntax.Reason)
	}
	return re, err
}

func (t *regexTranslator) piece(r rune) error {
	switch {
	case r == '\\':
		return t.escape(false)
	case r == '[':
		return t.class(0)
	case r == ']':
		return errors.New(`"]" must be escaped`)
	case t.spaced && scan.IsSpace(r):
	case r == '.' && t.dotAll:
		t.out.WriteString(`(?s:.)`)
	case r == '.':
		t.out.WriteString(`[^\n\r]`)
	case t.schema && (r == '^' || r == '$'):
		t.out.WriteString(`\` + string(r))
	case r == '$' && !t.lines:
		t.out.WriteString(`\z`)
	case r == '(' && t.take('?'):
		if t.schema || !t.take(':') {
			return errors.New(`"(?" has no meaning here`)
		}
		t.out.WriteString("(?:")
	case strings.ContainsRune("*+?}", r) && t.take('+'):
		return errors.New("one quantifier follows another")
	default:
		t.out.WriteRune(r)
	}
	return nil
}

func (t *regexTranslator) escape(inClass bool) error {
	if len(t.rest) == 0 {
		return errors.New("it ends with a backslash")
	}
	switch r := t.next(); {
	case classEscapes[r] != "":
		t.out.WriteString(classEscapes[r])
	case r == 'p' || r == 'P':
		end := slices.Index(t.rest, '}')
		if end < 0 || t.rest[0] != '{' {
			return errors.New(`\p needs a name in braces`)
		}
		t.out.WriteString(`\` + string(r) + strings.Replace(string(t.rest[:end+1]), "{Is", "{In", 1))
		t.rest = t.rest[end+1:]
	case strings.ContainsRune(`nrt\|.?*+(){}-[]^$`, r), r >= '1' && r <= '9' && !inClass && !t.schema,
		t.schema && r < utf8.RuneSelf && !scan.IsNameChar(r): // as Java's validator allows
		t.out.WriteString(`\` + string(r))
	default:
		return fmt.Errorf(`\%c has no meaning`, r)
	}
	return nil
}

func (t *regexTranslator) class(depth int) error {
	if t.out.WriteString("[["); t.take('^') {
		t.out.WriteByte('^')
	}
	for empty := true; len(t.rest) > 0 && depth < maxSubtractions; empty = false {
		switch r := t.next(); {
		case r == ']' && !empty:
			t.out.WriteString("]]")
			return nil
		case r == '-' && t.take('['):
			t.out.WriteString("]&&[^")
			if err := t.class(depth + 1); err != nil || !t.take(']') {
				return errors.New("a subtraction of character classes is malformed")
			}
			t.out.WriteString("]]")
			return nil
		case r == '[' || r == ']':
			return fmt.Errorf("%q must be escaped in a character class", r)
		case r == '\\':
			if err := t.escape(true); err != nil {
				return err
			}
		case r == '&' || r == '^':
			t.out.WriteString(`\` + string(r))
		default:
			t.out.WriteRune(r)
		}
	}
	return errors.New("a character class is not closed")
}
