package jsontext

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/internal/window"
)

// word reads a number, a literal or a bare name.
func (p *parser) word() (string, error) {
	text, start := p.Text, p.i
	for i := start; i < len(text); i++ {
		if c := text[i]; c-'0' > 9 && (c|0x20)-'a' > 25 && c != '.' && c != '-' && c != '+' && c != '_' && c != '$' && c != '@' && c < utf8.RuneSelf {
			p.i = i
			return text[start:i], nil
		}
	}
	if p.i = len(text); !p.AtEnd {
		return "", window.ErrShort
	}
	return text[start:], nil
}

func (p *parser) literal() (record.Value, error) {
	word, err := p.word()
	switch {
	case err != nil:
		return record.Value{}, err
	case word == "":
		return record.Value{}, p.unexpected("a value")
	case word == "null":
		return record.NullValue(), nil
	case word == "true" || word == "false":
		return record.BoolValue(word == "true"), nil
	}
	number, ok := record.ParseNumber(word)
	if !ok {
		return number, p.Errorf(p.i, "%s is not a JSON value", record.Excerpt(word))
	} else if !p.Lenient && !isStandardNumber(word) {
		return number, p.Errorf(p.i, "%s is not a standard JSON number; put it in quotes, or set the Parsing Strategy to LENIENT", record.Excerpt(word))
	}
	return number, nil
}

func isStandardNumber(number string) bool {
	number = strings.TrimPrefix(number, "-")
	isDigit := func(i int) bool { return i < len(number) && number[i]-'0' < 10 }
	point := strings.IndexByte(number, '.')
	return isDigit(0) && (number[0] != '0' || !isDigit(1)) && (point < 0 || isDigit(point+1))
}

func (p *parser) quoted() (_ string, err error) {
	text, opening := p.Text, p.i
	quote, plain := text[opening], opening+1
	p.unescaped = p.unescaped[:0]
	for i := plain; i < len(text); {
		switch c := text[i]; {
		case c >= ' ' && c != quote && c != '\\':
			i++
		case c == quote:
			result := text[plain:i]
			if p.i = i + 1; len(p.unescaped) > 0 {
				p.unescaped = append(p.unescaped, result...)
				result = string(p.unescaped)
			}
			if p.MaxString > 0 && len(result) > p.MaxString && utf8.RuneCountInString(result) > p.MaxString {
				return "", p.Errorf(opening, "a string is longer than the Max String Length of %d", p.MaxString)
			}
			return result, nil
		case c == '\\':
			p.unescaped = append(p.unescaped, text[plain:i]...)
			if i, err = p.unescape(i); err != nil {
				return "", err
			}
			plain = i
		case p.Lenient:
			i++
		default:
			return "", p.Errorf(i, "a string holds %q without an escape; set the Parsing Strategy to LENIENT to allow that", c)
		}
	}
	return "", p.unclosed(opening, "string")
}

// unescape adds what the escape at i stands for.
func (p *parser) unescape(i int) (next int, _ error) {
	const letters, meanings, longest = `"\/bfnrt'`, "\"\\/\b\f\n\r\t'", len(`\ud83d\ude00`)
	rest := p.Text[i:]
	if len(rest) < longest && !p.AtEnd {
		return 0, window.ErrShort
	}
	if r, ok := hexEscape(rest); ok {
		next = i + 6
		if low, _ := hexEscape(rest[6:]); utf16.DecodeRune(r, low) != utf8.RuneError {
			r, next = utf16.DecodeRune(r, low), i+longest
		}
		p.unescaped = utf8.AppendRune(p.unescaped, r)
		return next, nil
	}
	if len(rest) > 1 {
		if letter := strings.IndexByte(letters, rest[1]); letter >= 0 && (rest[1] != '\'' || p.Lenient) {
			p.unescaped = append(p.unescaped, meanings[letter])
			return i + 2, nil
		}
	}
	return 0, p.Errorf(i, "a backslash in a string starts no known escape")
}

func hexEscape(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	code, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(code), err == nil
}
