package xpath

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func formatInteger(n int64, picture string) string {
	style, modifier, _ := strings.Cut(picture, ";")
	if style == "" {
		tree.Fail("FODF1310", "the picture of an integer is empty")
	}
	return Numeral(n, style, strings.HasPrefix(modifier, "o"))
}

// Numeral writes n in a style such as 1, 001, #,##0, a, I or Ww.
func Numeral(n int64, style string, ordinal bool) string {
	switch {
	case n < 0 && -n > 0:
		return "-" + Numeral(-n, style, ordinal)
	case (style == "a" || style == "A") && n > 0:
		letters := ""
		for ; n > 0; n = (n - 1) / 26 {
			letters = string(rune(style[0])+rune((n-1)%26)) + letters
		}
		return letters
	case (style == "i" || style == "I") && n > 0 && n < 4000:
		return inCase(roman(n), style)
	case (style == "w" || style == "W" || style == "Ww") && n >= 0:
		return strings.ReplaceAll(inCase(inWords(n, ordinal), style), " And ", " and ")
	case strings.ContainsFunc(style, func(r rune) bool { return r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsNumber(r)) }):
		tree.Lack("the numbering %q", style)
	case !strings.ContainsAny(style, "0123456789"):
		style = "1"
	}
	shape := parseDigits([]rune(style), unicode.IsDigit, '#')
	text := shape.apply(strconv.FormatInt(n, 10))
	if ordinal {
		text += strings.TrimLeft(humanize.Ordinal(int(n)), "0123456789")
	}
	return text
}

// inCase gives text in the case of a style such as n, N or Nn.
func inCase(text, style string) string {
	if style == strings.ToLower(style) {
		return strings.ToLower(text)
	} else if style == strings.ToUpper(style) {
		return strings.ToUpper(text)
	}
	return cases.Title(language.English).String(text)
}

func roman(n int64) (text string) {
	letters := strings.Fields("m cm d cd c xc l xl x ix v iv i")
	for i, value := range []int64{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text, n = text+strings.Repeat(letters[i], int(n/value)), n%value
	}
	return text
}

var (
	unitWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tenWords  = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	// ordinalEndings are tried in order, on a number's words with a full stop after them.
	ordinalEndings = strings.NewReplacer("one.", "first", "two.", "second", "three.", "third", "ve.", "fth", "eight.", "eighth", "nine.", "ninth", "y.", "ieth", ".", "th")
)

func inWords(n int64, ordinal bool) string {
	if ordinal {
		text := inWords(n, false)
		if space := strings.LastIndexByte(text, ' '); n%100 > 20 && n%10 > 0 {
			text = text[:space] + "-" + text[space+1:]
		}
		return ordinalEndings.Replace(text + ".")
	}
	for i, size := range []int64{1e9, 1e6, 1e3, 100} {
		if n < size {
			continue
		}
		text := inWords(n/size, false) + " " + []string{"billion", "million", "thousand", "hundred"}[i]
		if n %= size; n == 0 {
			return text
		} else if n < 100 {
			text += " and"
		}
		return text + " " + inWords(n, false)
	}
	if n < 20 {
		return unitWords[n]
	} else if n%10 == 0 {
		return tenWords[n/10-2]
	}
	return tenWords[n/10-2] + " " + unitWords[n%10]
}

// digitShape is the picture of a whole number.
type digitShape struct {
	least, most int
	// gaps are where separators stand, in digits from the right.
	gaps       []int
	separators []rune
	regular    bool
}

func parseDigits(picture []rune, isDigit func(rune) bool, optional rune) (s digitShape) {
	for _, r := range slices.Backward(picture) {
		switch {
		case isDigit(r):
			s.least, s.most = s.least+1, s.most+1
		case r == optional:
			s.most++
		default:
			s.gaps, s.separators = append(s.gaps, s.most), append(s.separators, r)
		}
	}
	s.regular = len(s.gaps) > 0 && s.gaps[0] > 0 && s.most <= (len(s.gaps)+1)*s.gaps[0]
	for i, gap := range s.gaps {
		s.regular = s.regular && gap == (i+1)*s.gaps[0] && s.separators[i] == s.separators[0]
	}
	return s
}

func (s *digitShape) apply(digits string) string {
	if len(digits) < s.least {
		digits = strings.Repeat("0", s.least-len(digits)) + digits
	}
	if len(s.gaps) == 0 {
		return digits
	}
	var out strings.Builder
	for i := range len(digits) {
		left := len(digits) - i
		if at, found := slices.BinarySearch(s.gaps, left); i > 0 && found {
			out.WriteRune(s.separators[at])
		} else if i > 0 && s.regular && left%s.gaps[0] == 0 {
			out.WriteRune(s.separators[0])
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}
