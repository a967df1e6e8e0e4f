package expr

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

func escapingFunctions() family {
	return family{
		"escapeJson":    escaper(escapeJSON),
		"escapeCsv":     escaper(escapeCSV),
		"escapeXml":     escaper(escapeXML),
		"escapeHtml3":   escaper(html3.escape),
		"escapeHtml4":   escaper(html4.escape),
		"unescapeCsv":   escaper(unescapeCSV),
		"unescapeJson":  nullAsEmpty(tryTransform(unescapeJSON)).splittingPairs(),
		"unescapeXml":   nullAsEmpty(tryTransform(xmlMarkup.unescape)).splittingPairs(),
		"unescapeHtml3": nullAsEmpty(tryTransform(html3.unescape)).splittingPairs(),
		"unescapeHtml4": nullAsEmpty(tryTransform(html4.unescape)).splittingPairs(),
	}
}

func escaper(fn func(string) string) function { return nullAsEmpty(transform(fn)) }

func nullAsEmpty(f function) function {
	return f.builtBy(func(c *call) evaluator {
		eval := f.build(c)
		return func(s scope) value { return text(eval(s).text) }
	})
}

const (
	jsonSpecials = "\"\\/\b\f\n\r\t"
	jsonLetters  = `"\/bfnrt`
)

func escapeJSON(s string) string {
	const digits = "0123456789ABCDEF"
	out := make([]byte, 0, len(s)+len(s)/4)
	for _, u := range toUnits(s) {
		switch {
		case u >= ' ' && u < 0x7F && u != '"' && u != '\\' && u != '/':
			out = append(out, byte(u))
		case u < 0x7F && strings.IndexByte(jsonSpecials, byte(u)) >= 0:
			out = append(out, '\\', jsonLetters[strings.IndexByte(jsonSpecials, byte(u))])
		default:
			out = append(out, '\\', 'u', digits[u>>12], digits[u>>8&15], digits[u>>4&15], digits[u&15])
		}
	}
	return string(out)
}

// unescapeJSON reads Java's escapes, octal included, and drops any other backslash.
func unescapeJSON(s string) (string, error) {
	out := make([]byte, 0, len(s))
	for {
		before, rest, _ := strings.Cut(s, `\`)
		if out, s = append(out, before...), rest; s == "" {
			return rejoin(string(out)), nil
		}
		switch letter := strings.IndexByte(jsonLetters, s[0]); {
		case letter >= 0:
			out, s = append(out, jsonSpecials[letter]), s[1:]
		case s[0] == 'u':
			s = strings.TrimPrefix(strings.TrimLeft(s, "u"), "+")
			unit, err := strconv.ParseInt(s[:min(4, len(s))], 16, 32)
			if err != nil || len(s) < 4 {
				return "", errors.New(`\u must be followed by four hexadecimal digits`)
			}
			out, s = appendRune(out, rune(uint16(unit))), s[4:]
		case '0' <= s[0] && s[0] <= '7':
			code := 0
			for digits := 0; digits < 3 && s != "" && '0' <= s[0] && s[0] <= '7' && code < 32; digits++ {
				code, s = code*8+int(s[0]-'0'), s[1:]
			}
			out = appendRune(out, rune(code))
		}
	}
}

const csvSpecials = ",\"\r\n"

func escapeCSV(s string) string {
	if !strings.ContainsAny(s, csvSpecials) {
		return s
	}
	return fmt.Sprintf(`"%s"`, strings.ReplaceAll(s, `"`, `""`))
}

func unescapeCSV(s string) string {
	if len(s) < 2 || s[0] != '"' || s[len(s)-1] != '"' {
		return s
	}
	return strings.ReplaceAll(s[1:len(s)-1], `""`, `"`)
}
