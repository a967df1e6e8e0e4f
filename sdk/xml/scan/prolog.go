package scan

import (
	"bytes"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/runnelhq/runnel/sdk/charset"
)

var xmlDeclaration = regexp.MustCompile(`^<\?xml\s+version\s*=\s*(?:"1\.[01]"|'1\.[01]')` +
	`(?:\s+encoding\s*=\s*("[A-Za-z][\w.-]*"|'[A-Za-z][\w.-]*'))?(?:\s+standalone\s*=\s*(?:"yes"|"no"|'yes'|'no'))?\s*\?>$`)

// wideEncoding tells the encodings in which the declaration itself is not ASCII,
// as appendix F of the XML specification does.
func wideEncoding(start string) encoding.Encoding {
	switch {
	case start == "\x00\x00\xFE\xFF" || start == "\x00\x00\x00<":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case start == "\xFF\xFE\x00\x00" || start == "<\x00\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case start[:2] == "\xFE\xFF" || start == "\x00<\x00?":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case start[:2] == "\xFF\xFE" || start == "<\x00?\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case start == "\x4C\x6F\xA7\x94":
		return charmap.CodePage037
	}
	return nil
}

// begin reads the byte order mark and the XML declaration.
func (s *Scanner) begin() error {
	if len(s.buf) < 16 && s.source != nil {
		return errShort
	}
	if len(s.buf) >= 4 && !s.options.Decoded {
		if wide := wideEncoding(string(s.buf[:4])); wide != nil {
			s.decode(wide)
			return errShort
		}
	}
	rest := bytes.TrimPrefix(s.buf, []byte("\uFEFF"))
	marked := len(rest) < len(s.buf)
	if len(rest) < 6 || string(rest[:5]) != "<?xml" || !IsSpace(rune(rest[5])) {
		s.begun, s.pos = true, len(s.buf)-len(rest)
		return nil
	}
	end := bytes.IndexByte(rest, '>') + 1
	if end == 0 {
		return errShort
	}
	s.begun, s.pos = true, len(s.buf)-len(rest)+end
	switch string(rest[:end]) {
	case `<?xml version="1.0" encoding="UTF-8"?>`, `<?xml version="1.0" encoding="utf-8"?>`, `<?xml version="1.0"?>`:
		return nil
	}
	match := xmlDeclaration.FindSubmatch(rest[:end])
	if match == nil {
		return s.errorAt(0, "the XML declaration is malformed")
	} else if len(match[1]) == 0 || s.options.Decoded {
		return nil
	}
	return s.useDeclared(strings.Trim(string(match[1]), `"'`), marked)
}

func (s *Scanner) useDeclared(name string, marked bool) error {
	declared, err := charset.Lookup(name)
	if err != nil {
		return s.errorAt(0, "the encoding %s is not known", name)
	} else if charset.IsUTF8(declared) {
		return nil
	}
	if sample, _ := declared.NewEncoder().String("<"); sample != "<" {
		return s.errorAt(0, "it declares the encoding %s, and is not written in it", name)
	}
	// The mark is what the last editor wrote, and the declaration what it left alone.
	if !marked {
		s.decode(declared)
	}
	return nil
}

// decode puts a decoder before all that is unread.
func (s *Scanner) decode(e encoding.Encoding) {
	var rest io.Reader = bytes.NewReader(bytes.Clone(s.buf[s.pos:]))
	if s.source != nil {
		rest = io.MultiReader(rest, s.source)
	}
	s.buf, s.source, s.options.Decoded = s.buf[:s.pos], e.NewDecoder().Reader(rest), true
}
