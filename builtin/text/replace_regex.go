package text

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

func regexEditor(searched *pattern.Property, search, value sdk.Value) (editor, error) {
	return prepared(func(ff sdk.FlowFile) (edit, error) {
		re, err := searched.For(ff)
		if err != nil {
			return nil, err
		}
		if value.Expression == nil {
			// A bad replacement is an error only where something matches, as in Java.
			if replacement, err := parseReplacement(re, value.Text); err == nil {
				return afterMark(re, func(dst, text []byte) ([]byte, error) {
					dst, _, err := re.AppendReplaceAll(dst, text, replacement)
					return dst, err
				}), nil
			}
		}
		return afterMark(re, evaluatingEdit(re, value, ff)), nil
	}, search, value)
}

// afterMark lets the text start behind a byte order mark, unless the pattern takes that in, as one meant to remove it does.
func afterMark(re *javaregex.Regexp, change edit) edit {
	return func(dst, text []byte) ([]byte, error) {
		if rest, marked := bytes.CutPrefix(text, []byte(byteOrderMark)); marked && !takesStart(re, text) {
			return change(append(dst, byteOrderMark...), rest)
		}
		return change(dst, text)
	}
}

func takesStart(re *javaregex.Regexp, text []byte) (takes bool) {
	_ = re.Each(text, func(m javaregex.Match) bool { // the edit meets the same error
		takes = m[0] == 0 && m[1] > 0
		return false
	})
	return takes
}

// evaluatingEdit evaluates the replacement for each match, with the groups as $0, $1 and so on.
func evaluatingEdit(re *javaregex.Regexp, value sdk.Value, ff sdk.FlowFile) edit {
	names := make([]string, re.NumGroups()+1)
	for i := range names {
		names[i] = "$" + strconv.Itoa(i)
	}
	return func(dst, text []byte) (_ []byte, err error) {
		in := sdk.Inputs{FlowFile: ff, Extra: map[string]string{}, Escape: escapeGroupReferences}
		var replacement *javaregex.Replacement
		var evaluated, parsed string
		done, limit := 0, len(dst)+len(text)+maxGrowth
		searchErr := re.Each(text, func(m javaregex.Match) bool {
			for i, name := range names {
				if in.Extra[name] = string(m.Group(text, i)); m[2*i] < 0 {
					delete(in.Extra, name)
				}
			}
			if evaluated, err = value.EvalWith(in); err == nil && (replacement == nil || evaluated != parsed) {
				replacement, err = parseReplacement(re, evaluated)
			}
			if err != nil {
				return false
			}
			dst = replacement.Append(append(dst, text[done:m[0]]...), text, m)
			if done, parsed = m[1], evaluated; len(dst) > limit {
				err = errGrowth
			}
			return err == nil
		})
		return append(dst, text[done:]...), cmp.Or(err, searchErr)
	}
}

var (
	groupReference      = regexp.MustCompile(`\$\d`)
	laterGroupReference = regexp.MustCompile(`[^\\]\$(\d+)`)
	plainDollar         = regexp.MustCompile(`\$\D`)
)

// escapeGroupReferences keeps a $1 that an expression gives from naming a group.
func escapeGroupReferences(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	return groupReference.ReplaceAllString(text, `\$0`)
}

// parseReplacement reads Java's syntax after NiFi's two allowances: a reference
// to a group that the pattern lacks is text, and a $ before anything but a digit
// makes the whole replacement text.
func parseReplacement(re *javaregex.Regexp, text string) (*javaregex.Replacement, error) {
	if strings.Contains(text, "$") {
		if text = escapeUnknownGroups(text, re.NumGroups()); plainDollar.MatchString(text) {
			text = javaregex.QuoteReplacement(text)
		}
	}
	return re.ParseReplacement(text)
}

// escapeUnknownGroups keeps NiFi's quirks. It passes over a reference at the very
// start, and patterns with no groups; and each backslash after the first lands
// one character earlier than the one before.
func escapeUnknownGroups(text string, groups int) string {
	if groups == 0 {
		return text
	}
	escaped, position, counted := []rune(text), 0, 0
	for _, m := range laterGroupReference.FindAllStringSubmatchIndex(text, -1) {
		if firstDigit := int(text[m[2]] - '0'); firstDigit > groups {
			position, counted = position+utf8.RuneCountInString(text[counted:m[2]-1]), m[2]-1
			escaped = slices.Insert(escaped, position, '\\')
		}
	}
	if counted == 0 {
		return text
	}
	return string(escaped)
}
