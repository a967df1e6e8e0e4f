package scan

func (s *Scanner) startTag() error {
	if len(s.open) == 0 && s.sawRoot {
		return s.errorAt(s.pos, "there is a second root element")
	} else if len(s.open) >= MaxDepth {
		return s.errorAt(s.pos, "elements are nested more than %d deep", MaxDepth)
	}
	name, i, err := s.name(s.pos + 1)
	if err != nil {
		return err
	}
	b := s.buf
	s.Attrs, s.scratch = s.Attrs[:0], s.scratch[:0]
	for b[i] != '>' {
		at := skipSpace(b, i)
		switch {
		case at == len(b) || b[at] == '/' && at+1 == len(b):
			return errShort
		case b[at] == '>':
			i = at
		case b[at] == '/' && b[at+1] == '>':
			i, s.closes = at+1, true
		case at == i:
			return s.errorAt(at, "%q is out of place in the tag <%s>", b[at], name.Raw)
		default:
			if i, err = s.attribute(at); err != nil {
				return err
			} else if i == len(b) {
				return errShort
			}
		}
	}
	s.pos, s.sawRoot = i+1, true
	return s.enter(name)
}

func (s *Scanner) attribute(at int) (end int, err error) {
	name, i, err := s.name(at)
	if err != nil {
		return 0, err
	}
	b := s.buf
	if i = skipSpace(b, i); i < len(b) && b[i] != '=' {
		return 0, s.errorAt(i, "the attribute %s has no value", name.Raw)
	}
	if i = skipSpace(b, i+1); i >= len(b) {
		return 0, errShort
	} else if b[i] != '"' && b[i] != '\'' {
		return 0, s.errorAt(i, "the value of %s needs quotes", name.Raw)
	} else if len(s.Attrs) >= MaxAttributes {
		return 0, s.errorAt(i, "an element has more than %d attributes", MaxAttributes)
	}
	value, end, err := s.value(i)
	s.Attrs = append(s.Attrs, Attr{Name: name, Value: value})
	return end, err
}

// enter opens an element whose tag has been read, and gives its names their namespaces.
func (s *Scanner) enter(name *Name) error {
	if s.dtd != nil {
		if err := s.applyAttributeList(name); err != nil {
			return err
		}
	}
	s.Scope = nil
	if len(s.open) > 0 {
		s.Scope = s.open[len(s.open)-1].scope
	}
	if len(s.Attrs) > 0 {
		if err := s.resolveAttributes(); err != nil {
			return err
		}
	}
	space, ok := s.Scope.Lookup(name.Prefix)
	if !ok && !s.options.LoosePrefixes {
		return s.errorAt(s.pos, "the prefix of <%s> is not declared", name.Raw)
	}
	s.Name = s.resolve(name, space)
	s.open = append(s.open, openElement{s.Name, s.Scope})
	return nil
}

func declaresNamespace(name *Name) bool { return name.Prefix == "xmlns" || name.Raw == "xmlns" }

func (s *Scanner) resolveAttributes() error {
	for _, a := range s.Attrs {
		if declaresNamespace(a.Name) {
			if err := s.bind(a); err != nil {
				return err
			}
		}
	}
	for i := range s.Attrs {
		name, space, ok := s.Attrs[i].Name, "", true
		if declaresNamespace(name) {
			space = XMLNS
		} else if name.Prefix != "" {
			space, ok = s.Scope.Lookup(name.Prefix)
		}
		if !ok && !s.options.LoosePrefixes {
			return s.errorAt(s.pos, "the prefix of the attribute %s is not declared", name.Raw)
		}
		s.Attrs[i].Name = s.resolve(name, space)
	}
	if name := s.repeatedAttribute(); name != nil {
		return s.errorAt(s.pos, "the attribute %s is given twice", name.Raw)
	}
	return nil
}

func (s *Scanner) bind(a Attr) error {
	prefix, space := "", string(a.Value)
	if a.Name.Prefix != "" {
		prefix = a.Name.Local
	}
	if prefix == "xmlns" || space == XMLNS || (prefix == "xml") != (space == XML) || prefix != "" && space == "" {
		if s.options.LoosePrefixes {
			return nil
		}
		return s.errorAt(s.pos, "%s cannot be %q", a.Name.Raw, space)
	}
	if prefix == "" && s.options.LoosePrefixes {
		s.Scope = s.Scope.with(prefix, space)
	} else {
		s.Scope = s.Scope.Bind(prefix, space)
	}
	if s.Scope != nil && s.Scope.count > MaxBindings {
		return s.errorAt(s.pos, "more than %d namespaces are declared at once", MaxBindings)
	}
	return nil
}

func (s *Scanner) repeatedAttribute() *Name {
	identity := func(n *Name) Key {
		if n.Space == "" {
			return Key{Local: n.Raw}
		}
		return n.Key()
	}
	if len(s.Attrs) > 16 {
		seen := make(map[Key]bool, len(s.Attrs))
		for _, a := range s.Attrs {
			if seen[identity(a.Name)] {
				return a.Name
			}
			seen[identity(a.Name)] = true
		}
		return nil
	}
	for i, a := range s.Attrs {
		for _, earlier := range s.Attrs[:i] {
			if a.Name.Local == earlier.Name.Local && identity(a.Name) == identity(earlier.Name) {
				return a.Name
			}
		}
	}
	return nil
}

func (s *Scanner) endTag() error {
	if len(s.open) <= s.depth {
		return s.errorAt(s.pos, "an end tag has no start tag")
	}
	b, i, want := s.buf, s.pos+2, s.open[len(s.open)-1].name
	if end := i + len(want.Raw); end < len(b) && b[end] == '>' && string(b[i:end]) == want.Raw {
		i = end
	} else {
		name, end, err := s.name(i)
		if err != nil {
			return err
		}
		if i = skipSpace(b, end); i == len(b) {
			return errShort
		} else if name.Raw != want.Raw {
			return s.errorAt(s.pos, "</%s> is expected, not </%s>", want.Raw, name.Raw)
		} else if b[i] != '>' {
			return s.errorAt(i, "%q is out of place in the tag </%s>", b[i], name.Raw)
		}
	}
	s.Name, s.pos, s.open = want, i+1, s.open[:len(s.open)-1]
	return nil
}
