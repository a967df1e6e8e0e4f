package mediatype

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// match holds if its value is at one of its offsets, and one of those inside it holds too.
type match struct {
	Kind   string  `xml:"type,attr"`
	Value  string  `xml:"value,attr"`
	Mask   string  `xml:"mask,attr"`
	Offset string  `xml:"offset,attr"`
	Needed int     `xml:"minShouldMatch,attr"`
	Inside []match `xml:"match"`

	from, to    int
	value, mask []byte
	pattern     *javaregex.Regexp
}

func compileAll(matches []match) error {
	for i := range matches {
		if err := cmp.Or(matches[i].compile(), compileAll(matches[i].Inside)); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) compile() (err error) {
	first, last, _ := strings.Cut(cmp.Or(m.Offset, "0"), ":")
	from, fromErr := strconv.ParseUint(first, 10, 31)
	to, toErr := strconv.ParseUint(cmp.Or(last, first), 10, 31)
	if m.from, m.to = int(from), int(to); fromErr != nil || toErr != nil {
		return fmt.Errorf("the offset %q is no number, or range of them", m.Offset)
	}
	if m.Kind == "regex" {
		m.pattern, err = javaregex.Compile(fmt.Sprintf("^(?s:.){0,%d}?(?:%s)", max(m.to-m.from, 0), m.Value))
		return err
	}
	if m.value, err = bytesOf(m.Kind, m.Value); err == nil && m.Mask != "" {
		m.mask, err = bytesOf(m.Kind, m.Mask)
	}
	return err
}

var escape = regexp.MustCompile(`\\(x[0-9a-fA-F]{2}|[0-7]{1,3}|[\\rn])`)

func bytesOf(kind, text string) ([]byte, error) {
	switch kind {
	case "", "string", "stringignorecase", "unicodeLE", "unicodeBE":
	case "byte":
		kind = "big8"
		fallthrough
	case "big16", "big32", "little16", "little32", "host16", "host32":
		number, err := strconv.ParseUint(text, 0, 32)
		bits, _ := strconv.Atoi(strings.TrimLeft(kind, "abcdefghijklmnopqrstuvwxyz"))
		value := binary.BigEndian.AppendUint32(nil, uint32(number))[4-bits/8:]
		if !strings.HasPrefix(kind, "big") {
			slices.Reverse(value)
		}
		return value, err
	default:
		return nil, fmt.Errorf("a match of the type %q is not known", kind)
	}
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		return hex.DecodeString(digits)
	}
	var value []byte
	for _, r := range escape.ReplaceAllStringFunc(text, unescape) {
		switch kind {
		case "unicodeLE":
			value = binary.LittleEndian.AppendUint16(value, uint16(r))
		case "unicodeBE":
			value = binary.BigEndian.AppendUint16(value, uint16(r))
		default:
			value = append(value, byte(r))
		}
	}
	return value, nil
}

func unescape(sequence string) string {
	if octal, err := strconv.ParseUint(sequence[1:], 8, 16); err == nil {
		return string(rune(octal))
	}
	r, _, _, _ := strconv.UnquoteChar(sequence, 0) // Go has all the others
	return string(r)
}

// countHolding stops at enough.
func countHolding(matches []match, head []byte, enough int) (count int, _ error) {
	for i := 0; i < len(matches) && count < enough; i++ {
		m := &matches[i]
		found, err := m.isIn(head)
		if needed := max(m.Needed, 1); found && len(m.Inside) > 0 {
			var inside int
			inside, err = countHolding(m.Inside, head, needed)
			found = inside == needed
		}
		if err != nil {
			return 0, err
		} else if found {
			count++
		}
	}
	return count, nil
}

func (m *match) isIn(head []byte) (bool, error) {
	if m.pattern != nil {
		text, _ := charmap.ISO8859_1.NewDecoder().Bytes(head[min(m.from, len(head)):]) // it reads every byte
		return m.pattern.FindBytes(text)
	}
	for at := m.from; at <= m.to && at+len(m.value) <= len(head); at++ {
		if m.isAt(head[at : at+len(m.value)]) {
			return true, nil
		}
	}
	return false, nil
}

func (m *match) isAt(part []byte) bool {
	if m.Kind == "stringignorecase" {
		return bytes.EqualFold(part, m.value)
	}
	for i, b := range part {
		if difference := b ^ m.value[i]; difference != 0 && (i >= len(m.mask) || difference&m.mask[i] != 0) {
			return false
		}
	}
	return true
}
