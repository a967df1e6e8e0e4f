package javaregex

import (
	"errors"
	"fmt"
	"strings"
)

const keptOutputBytes = 64 << 10

// Replacement is a parsed replacement text, for use with the Regexp that parsed it.
type Replacement struct{ parts []replacementPart }

// replacementPart is literal text, then a group unless that is negative.
type replacementPart struct {
	literal string
	group   int
}

// QuoteReplacement returns a replacement text that yields s literally.
func QuoteReplacement(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `$`, `\$`)
}

// ParseReplacement reads Java's replacement syntax: $1, ${name}, and \ to escape a character.
func (re *Regexp) ParseReplacement(text string) (*Replacement, error) {
	r := &Replacement{}
	if err := r.parse(re, text); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Replacement) parse(re *Regexp, text string) error {
	r.parts = r.parts[:0]
	rest := text
	for i := 0; i < len(rest); i++ {
		if rest[i] != '\\' && rest[i] != '$' {
			continue
		}
		if i+1 == len(rest) {
			return fmt.Errorf("replacement %.200q ends with an unescaped %c", text, rest[i])
		}
		part, after, skip := replacementPart{rest[:i], -1}, rest[i+1:], 0
		if rest[i] == '$' {
			var err error
			if part.group, after, err = re.groupReference(after); err != nil {
				return fmt.Errorf("replacement %.200q: %w", text, err)
			}
			skip = -1
		}
		r.parts, rest, i = append(r.parts, part), after, skip
	}
	if rest != "" {
		r.parts = append(r.parts, replacementPart{rest, -1})
	}
	return nil
}

// groupReference reads what follows '$'. A number takes as many digits as still name a group.
func (re *Regexp) groupReference(text string) (group int, rest string, err error) {
	if name, rest, closed := strings.Cut(text[1:], "}"); text[0] == '{' && closed {
		if group = re.GroupIndex(name); group < 0 {
			return 0, "", fmt.Errorf("the pattern has no group named %q", name)
		}
		return group, rest, nil
	}
	if !isDigit(rune(text[0])) {
		return 0, "", errors.New(`'$' must start a group reference; write \$ for a dollar sign`)
	}
	if group = int(text[0] - '0'); group > re.NumGroups() {
		return 0, "", fmt.Errorf("the pattern has no group %d", group)
	}
	for rest = text[1:]; rest != "" && isDigit(rune(rest[0])) && group*10+int(rest[0]-'0') <= re.NumGroups(); rest = rest[1:] {
		group = group*10 + int(rest[0]-'0')
	}
	return group, rest, nil
}

// Append adds to dst the replacement for one match in text.
func (r *Replacement) Append(dst, text []byte, match Match) []byte {
	return r.expand(dst, view(text), match)
}

func (r *Replacement) expand(dst []byte, text string, match Match) []byte {
	for _, part := range r.parts {
		dst = append(dst, part.literal...)
		if part.group >= 0 && match[2*part.group] >= 0 {
			dst = append(dst, text[match[2*part.group]:match[2*part.group+1]]...)
		}
	}
	return dst
}

// AppendReplaceAll adds text to dst with every match replaced, and counts the matches. The two must not overlap.
func (re *Regexp) AppendReplaceAll(dst, text []byte, r *Replacement) (out []byte, matches int, err error) {
	m := re.acquire(view(text))
	defer m.release()
	found, err := m.next()
	if !found {
		return append(dst, text...), 0, err
	}
	return m.replaceFromMatch(dst, r, true)
}

// replaceFromMatch rewrites the text, given that the matcher stands on its first match.
func (m *matcher) replaceFromMatch(dst []byte, r *Replacement, all bool) (out []byte, matches int, err error) {
	rest := 0
	for found := true; found; {
		dst = r.expand(append(dst, m.text[rest:m.slots[0]]...), m.text, m.slots)
		rest = m.slots[1]
		matches++
		if !all {
			break
		}
		found, err = m.next()
	}
	return append(dst, m.text[rest:]...), matches, err
}

// ReplaceAll replaces every match. As in Java, a bad replacement is an error only if something matches.
func (re *Regexp) ReplaceAll(s, replacement string) (string, error) {
	return re.replace(s, replacement, true)
}

// ReplaceFirst is ReplaceAll for the first match alone.
func (re *Regexp) ReplaceFirst(s, replacement string) (string, error) {
	return re.replace(s, replacement, false)
}

func (re *Regexp) replace(s, replacement string, all bool) (string, error) {
	m := re.acquire(s)
	defer m.release()
	found, err := m.next()
	if err != nil {
		return "", err
	}
	if !found {
		return s, nil
	}
	if err := m.replacement.parse(re, replacement); err != nil {
		return "", err
	}
	if cap(m.output) < len(s) {
		m.output = make([]byte, 0, len(s)+len(s)/8+len(replacement))
	}
	out, _, err := m.replaceFromMatch(m.output[:0], &m.replacement, all)
	if m.output = out; cap(out) > keptOutputBytes {
		m.output = nil
	}
	if err != nil {
		return "", err
	}
	return string(out), nil
}
