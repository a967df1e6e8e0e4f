package scan

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// declarations is what a DOCTYPE's internal subset declares.
type declarations struct {
	// entities holds nil for an external one. A parameter entity's name begins with %.
	entities   map[string][]byte
	attributes map[string][]declaredAttribute
	unparsed   map[string]Unparsed
}

// Unparsed is an entity that names data which is not XML.
type Unparsed struct{ Public, System string }

// Unparsed gives such entities of the DOCTYPE that was read, by name.
func (s *Scanner) Unparsed() map[string]Unparsed {
	if s.dtd == nil {
		return nil
	}
	return s.dtd.unparsed
}

type declaredAttribute struct {
	name       *Name
	kind       string
	value      []byte
	hasDefault bool
}

func (s *Scanner) entity(name []byte, depth int) ([]byte, error) {
	var text []byte
	var declared bool
	if s.dtd != nil {
		text, declared = s.dtd.entities[string(name)]
	}
	switch {
	case declared && text == nil && name[0] == '%':
		return nil, s.errorAt(s.pos, "the entity %s; is external, and those are never read", name)
	case !declared && s.dtd != nil && s.options.Doctype == SkipDoctype:
		return nil, s.errorAt(s.pos, "the entity &%s; is unknown, as the DOCTYPE is not read", name)
	case !declared:
		return nil, s.errorAt(s.pos, "the entity &%s; is not declared", name)
	case text == nil:
		return nil, s.errorAt(s.pos, "the entity &%s; is external, and those are never read", name)
	case depth >= maxEntityDepth:
		return nil, s.errorAt(s.pos, "entities are nested more than %d deep", maxEntityDepth)
	}
	return text, s.expand(len(text))
}

func (s *Scanner) expand(size int) error {
	if s.expanded += size + 1; s.expanded > MaxExpansion {
		return s.errorAt(s.pos, "the DOCTYPE's declarations add more than %d MB", MaxExpansion>>20)
	}
	return nil
}

func (s *Scanner) enterEntity(name []byte, after int) error {
	text, err := s.entity(name, len(s.suspended))
	if err == nil {
		s.pos = after
		s.suspended = append(s.suspended, s.input)
		s.input = input{buf: text, depth: len(s.open)}
	}
	return err
}

// words splits a declaration into names, quoted strings and groups in
// parentheses, up to the ">" or "[" at end.
func words(b []byte) (all []string, end int, err error) {
	for {
		if end = skipSpace(b, end); end == len(b) {
			return nil, 0, errShort
		}
		size := 0
		switch c := b[end]; c {
		case '>', '[':
			return all, end, nil
		case '"', '\'':
			size = bytes.IndexByte(b[end+1:], c) + 2
		case '(':
			size = bytes.IndexByte(b[end+1:], ')') + 2
		default:
			size = bytes.IndexAny(b[end:], " \t\r\n>[(\"'")
		}
		if size < 0 || size == 1 && strings.IndexByte(`"'(`, b[end]) >= 0 {
			return nil, 0, errShort
		}
		all, end = append(all, string(b[end:end+size])), end+size
	}
}

func isQuoted(word string) bool { return word[0] == '"' || word[0] == '\'' }

func (s *Scanner) doctype() (err error) {
	if s.options.Doctype == RefuseDoctype {
		return s.errorAt(s.pos, "a DOCTYPE is not allowed")
	}
	head, end, err := words(s.buf[s.pos:])
	if err != nil {
		return err
	} else if n := len(head); head[0] != "<!DOCTYPE" || n != 2 && (n != 4 || head[2] != "SYSTEM") && (n != 5 || head[2] != "PUBLIC") {
		return s.errorAt(s.pos, "the DOCTYPE is malformed")
	}
	s.dtd, s.expanded = &declarations{entities: map[string][]byte{}, attributes: map[string][]declaredAttribute{}, unparsed: map[string]Unparsed{}}, 0
	rest := s.buf[s.pos+end:]
	if rest[0] == '[' {
		if rest, err = s.subset(rest[1:], 0); err == nil && len(rest) > 0 {
			rest = rest[skipSpace(rest, 1):]
		}
	}
	switch {
	case err != nil || len(rest) == 0:
		if s.dtd = nil; err == nil {
			err = errShort
		}
		return err
	case rest[0] != '>':
		return s.errorAt(s.pos, "the DOCTYPE is malformed")
	case s.options.Doctype == SkipDoctype:
		s.dtd = &declarations{}
	}
	s.pos = len(s.buf) - len(rest) + 1
	return nil
}

// subset reads declarations up to a "]" or the end, and gives what is left.
func (s *Scanner) subset(b []byte, depth int) (rest []byte, err error) {
	for {
		if b = b[skipSpace(b, 0):]; len(b) == 0 || b[0] == ']' {
			return b, nil
		}
		var inside []byte
		found := true
		switch {
		case bytes.HasPrefix(b, []byte("<!--")):
			_, b, found = bytes.Cut(b[4:], []byte("-->"))
		case bytes.HasPrefix(b, []byte("<?")):
			_, b, found = bytes.Cut(b, []byte("?>"))
		case b[0] == '%':
			if inside, b, found = bytes.Cut(b, []byte(";")); found && s.options.Doctype == ReadDoctype {
				err = s.parameterEntity(inside, depth)
			}
		default:
			var declaration []string
			var end int
			if declaration, end, err = words(b); err == nil {
				b, err = b[end+1:], s.declare(declaration)
			}
		}
		if err != nil {
			return nil, err
		} else if !found {
			return nil, errShort
		}
	}
}

func (s *Scanner) parameterEntity(name []byte, depth int) error {
	text, err := s.entity(name, depth)
	if err == nil {
		_, err = s.subset(text, depth+1)
	}
	return err
}

func (s *Scanner) declare(d []string) error {
	switch {
	case len(d) < 2:
	case d[0] == "<!ATTLIST":
		return s.declareAttributes(d[1], d[2:])
	case len(d) < 3:
	case d[0] == "<!ELEMENT" || d[0] == "<!NOTATION":
		return nil
	case d[0] == "<!ENTITY" && d[1] == "%" && len(d) > 3:
		return s.declareEntity("%"+d[2], d[3])
	case d[0] == "<!ENTITY":
		if at := slices.Index(d, "NDATA"); at == 4 || at == 5 {
			s.dtd.unparsed[d[1]] = Unparsed{Public: strings.Trim(strings.Join(d[3:at-1], ""), `"'`), System: strings.Trim(d[at-1], `"'`)}
		}
		return s.declareEntity(d[1], d[2])
	}
	return s.errorAt(s.pos, "a declaration in the DOCTYPE is malformed")
}

func (s *Scanner) declareEntity(name, value string) error {
	if _, declared := s.dtd.entities[name]; declared {
		return nil
	} else if !isQuoted(value) {
		s.dtd.entities[name] = nil
		return nil
	}
	text := []byte{}
	for rest := strings.ReplaceAll(value[1:len(value)-1], "\r\n", "\n"); rest != ""; {
		plain, after, found := strings.Cut(rest, "&#")
		if text, rest = append(text, plain...), ""; found {
			number, after, _ := strings.Cut(after, ";")
			r, ok := Reference("#" + number)
			if !ok {
				return s.errorAt(s.pos, "the entity %s refers to a character that XML does not allow", name)
			}
			text, rest = utf8.AppendRune(text, r), after
		}
	}
	s.dtd.entities[name] = text
	return nil
}

func (s *Scanner) declareAttributes(element string, d []string) error {
	d = slices.DeleteFunc(d, func(word string) bool { return word == "#FIXED" || word == "NOTATION" })
	for ; len(d) > 0; d = d[3:] {
		prefix, local, ok := SplitQName(d[0])
		if !ok || len(d) < 3 {
			return s.errorAt(s.pos, "the ATTLIST of %s is malformed", element)
		}
		a := declaredAttribute{name: NewName("", prefix, local), kind: d[1], hasDefault: isQuoted(d[2])}
		if a.hasDefault {
			s.scratch = nil
			if err := s.appendValue([]byte(d[2][1:len(d[2])-1]), s.pos, 0); err != nil {
				return err
			}
			a.value, s.scratch = s.scratch, nil
		}
		s.dtd.attributes[element] = append(s.dtd.attributes[element], a)
	}
	return nil
}

func (s *Scanner) applyAttributeList(element *Name) error {
	for _, declared := range s.dtd.attributes[element.Raw] {
		i := slices.IndexFunc(s.Attrs, func(a Attr) bool { return a.Name.Raw == declared.name.Raw })
		cost := len(s.Attrs) / 16 // of the search
		if i < 0 && declared.hasDefault {
			i, s.Attrs = len(s.Attrs), append(s.Attrs, Attr{Name: declared.name, Value: declared.value})
			cost += len(declared.value)
		}
		if err := s.expand(cost); err != nil {
			return err
		}
		if i >= 0 && declared.kind != "CDATA" {
			s.Attrs[i].Value = bytes.Join(bytes.FieldsFunc(s.Attrs[i].Value, func(r rune) bool { return r == ' ' }), []byte(" "))
			s.Attrs[i].IsID = declared.kind == "ID"
		}
	}
	return nil
}
