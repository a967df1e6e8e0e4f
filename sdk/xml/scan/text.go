package scan

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// text reads up to the next markup, entity or end of the buffer.
func (s *Scanner) text() (Kind, error) {
	b, i := s.buf, s.pos
	from := i // of what is not in scratch
	s.scratch = s.scratch[:0]
	for {
		for i < len(b) && classes[b[i]]&inText != 0 {
			i++
		}
		if i == len(b) || b[i] == '<' {
			break
		}
		r, size, changed, err := s.special(i)
		if errors.Is(err, errShort) && i > s.pos || err == nil && r == namedEntity && i > s.pos {
			break
		}
		if err != nil {
			return EOF, err
		} else if r == namedEntity {
			return skipped, s.enterEntity(b[i+1:i+size-1], i+size)
		}
		if changed {
			s.scratch, from = utf8.AppendRune(append(s.scratch, b[from:i]...), r), i+size
		}
		i += size
	}
	if s.Text = b[from:i]; len(s.scratch) > 0 {
		s.scratch = append(s.scratch, s.Text...)
		s.Text = s.scratch
	}
	s.pos = i
	return Text, nil
}

// special reads a character of text that is not plain ASCII, and says whether it
// is written otherwise than as itself.
func (s *Scanner) special(i int) (r rune, size int, changed bool, err error) {
	rest := s.buf[i:]
	switch {
	case rest[0] == '&':
		r, size, err = s.reference(rest, i)
		return r, size, true, err
	case (rest[0] == '\r' || rest[0] == ']') && len(rest) < 3 && s.source != nil:
		return 0, 0, false, errShort
	case rest[0] == '\r' && len(s.suspended) == 0:
		if len(rest) > 1 && rest[1] == '\n' {
			return '\n', 2, true, nil
		}
		return '\n', 1, true, nil
	case rest[0] == ']' && bytes.HasPrefix(rest, []byte("]]>")):
		return 0, 0, false, s.errorAt(i, `"]]>" is not allowed in text`)
	case !utf8.FullRune(rest):
		return 0, 0, false, errShort
	}
	r, size, err = s.char(rest, i)
	return r, size, false, err
}

func (s *Scanner) char(b []byte, at int) (r rune, size int, err error) {
	if r, size = utf8.DecodeRune(b); r == utf8.RuneError && size == 1 {
		err = s.errorAt(at, "the byte 0x%02X is not UTF-8, and no other encoding is declared", b[0])
	} else if !IsChar(r) {
		err = s.errorAt(at, "the character %U is not allowed in XML", r)
	}
	return r, size, err
}

const namedEntity = -1

// Reference gives the character that a reference such as "lt" or "#x20" stands for.
func Reference(name string) (r rune, ok bool) {
	switch name {
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "amp":
		return '&', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		return 0, false
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 21)
	return rune(n), err == nil && IsChar(rune(n))
}

// reference reads the reference that b begins with.
func (s *Scanner) reference(b []byte, at int) (r rune, size int, err error) {
	end := 1
	for end < len(b) && (classes[b[end]]&inName != 0 || b[end] == '#') {
		end++
	}
	if end == len(b) && s.source != nil {
		return 0, 0, errShort
	} else if end == len(b) || b[end] != ';' || end == 1 {
		return 0, 0, s.errorAt(at, `"&" must be written as "&amp;"`)
	}
	if r, ok := Reference(string(b[1:end])); ok {
		return r, end + 1, nil
	} else if b[1] == '#' {
		return 0, 0, s.errorAt(at, "%s is not a character that XML allows", b[:end+1])
	}
	return namedEntity, end + 1, nil
}

// value reads the attribute value whose quote is at i.
func (s *Scanner) value(i int) (value []byte, end int, err error) {
	b, quote := s.buf, s.buf[i]
	for end = i + 1; end < len(b) && classes[b[end]]&inValue != 0; {
		end++
	}
	if end < len(b) && b[end] == quote {
		return b[i+1 : end], end + 1, nil
	}
	more := bytes.IndexByte(b[end:], quote)
	if more < 0 {
		return nil, 0, errShort
	}
	end += more
	from := len(s.scratch)
	if err = s.appendValue(b[i+1:end], i, 0); errors.Is(err, errShort) {
		err = s.errorAt(i, `"&" must be written as "&amp;"`)
	}
	return s.scratch[from:], end + 1, err
}

func (s *Scanner) appendValue(raw []byte, at, depth int) error {
	for len(raw) > 0 {
		r, size, err := s.char(raw, at)
		switch {
		case r == '<':
			return s.errorAt(at, `"<" is not allowed in an attribute's value`)
		case r == '&':
			r, size, err = s.reference(raw, at)
		case r == '\r' && len(raw) > 1 && raw[1] == '\n':
			r, size = ' ', 2
		case IsSpace(r):
			r = ' '
		}
		if err == nil && r == namedEntity {
			var text []byte
			if text, err = s.entity(raw[1:size-1], depth); err == nil {
				err = s.appendValue(text, at, depth+1)
			}
		} else {
			s.scratch = utf8.AppendRune(s.scratch, r)
		}
		if err != nil {
			return err
		}
		raw = raw[size:]
	}
	return nil
}

// literal sets Text to a stretch in which only line endings are special.
func (s *Scanner) literal(from, to int) error {
	s.Text = s.buf[from:to]
	for i := from; i < to; {
		if classes[s.buf[i]]&inText != 0 {
			i++
			continue
		}
		_, size, err := s.char(s.buf[i:to], i)
		if err != nil {
			return err
		}
		i += size
	}
	if bytes.IndexByte(s.Text, '\r') >= 0 {
		s.Text = bytes.ReplaceAll(bytes.ReplaceAll(s.Text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return nil
}

func (s *Scanner) cdata() (Kind, error) {
	from := s.pos
	to := from + bytes.Index(s.buf[from:], []byte("]]>"))
	if to >= from {
		s.pos, s.inCDATA = to+3, false
	} else {
		// Leave what may be part of the end, of a character or of a CRLF.
		for to = len(s.buf) - 2; to > from && to > len(s.buf)-6 && !utf8.RuneStart(s.buf[to]); {
			to--
		}
		if to > from && s.buf[to-1] == '\r' && s.buf[to] == '\n' {
			to--
		}
		if to <= from {
			return EOF, errShort
		}
		s.pos = to
	}
	if to == from {
		return skipped, nil
	}
	return Text, s.literal(from, to)
}

func (s *Scanner) declaration() (Kind, error) {
	rest := s.buf[s.pos:]
	switch {
	case bytes.HasPrefix(rest, []byte("<!--")):
		return Comment, s.comment()
	case len(rest) < len("<![CDATA["):
		return EOF, errShort
	case bytes.HasPrefix(rest, []byte("<![CDATA[")) && len(s.open) > 0:
		s.pos, s.inCDATA = s.pos+len("<![CDATA["), true
		return skipped, nil
	case bytes.HasPrefix(rest, []byte("<!DOCTYPE")) && !s.sawRoot && s.dtd == nil:
		return skipped, s.doctype()
	}
	return EOF, s.errorAt(s.pos, "%q is out of place", rest[:len("<![CDATA[")])
}

func (s *Scanner) comment() error {
	from := s.pos + len("<!--")
	to := from + bytes.Index(s.buf[from:], []byte("--"))
	if to < from || to+2 == len(s.buf) {
		return errShort
	} else if s.buf[to+2] != '>' {
		return s.errorAt(to, `"--" is not allowed in a comment`)
	}
	s.pos = to + 3
	return s.literal(from, to)
}

func (s *Scanner) instruction() error {
	name, from, err := s.name(s.pos + 2)
	if err != nil {
		return err
	}
	to := from + bytes.Index(s.buf[from:], []byte("?>"))
	switch {
	case strings.EqualFold(name.Raw, "xml"):
		return s.errorAt(s.pos, "the XML declaration must come first, with nothing before it")
	case to < from:
		return errShort
	case to > from && !IsSpace(rune(s.buf[from])):
		return s.errorAt(from, "a space must follow <?%s", name.Raw)
	}
	s.Name, s.pos = &Name{Local: name.Raw, Raw: name.Raw}, to+2
	return s.literal(skipSpace(s.buf, from), to)
}
