package scan

import (
	"strings"
	"unicode/utf8"
)

// The namespaces that XML reserves.
const (
	XML   = "http://www.w3.org/XML/1998/namespace"
	XMLNS = "http://www.w3.org/2000/xmlns/"
)

// Name is a qualified name. It never changes, and may be kept.
type Name struct {
	Space, Prefix, Local string
	// Raw is the name as written.
	Raw string
}

// NewName makes a name from its parts.
func NewName(space, prefix, local string) *Name {
	if prefix == "" {
		return &Name{Space: space, Local: local, Raw: local}
	}
	return &Name{Space: space, Prefix: prefix, Local: local, Raw: prefix + ":" + local}
}

// Key is what makes two names the same.
type Key struct{ Space, Local string }

// Key gives the name without its prefix.
func (n *Name) Key() Key { return Key{n.Space, n.Local} }

// Is compares the name with a namespace and a local name.
func (n *Name) Is(space, local string) bool { return n.Local == local && n.Space == space }

func (k Key) String() string {
	if k.Space == "" {
		return k.Local
	}
	return "{" + k.Space + "}" + k.Local
}

// Binding is the innermost of a list of namespace declarations. Nil is the empty list.
type Binding struct {
	Prefix, Space string
	Outer         *Binding
	count         int
}

// Bind gives the list with one more declaration.
func (b *Binding) Bind(prefix, space string) *Binding {
	if known, _ := b.Lookup(prefix); known == space {
		return b
	}
	return b.with(prefix, space)
}

func (b *Binding) with(prefix, space string) *Binding {
	inner := &Binding{Prefix: prefix, Space: space, Outer: b, count: 1}
	if b != nil {
		inner.count += b.count
	}
	return inner
}

// Lookup gives a prefix's namespace. The empty prefix always has one, if only "".
func (b *Binding) Lookup(prefix string) (space string, ok bool) {
	for ; b != nil; b = b.Outer {
		if b.Prefix == prefix {
			return b.Space, true
		}
	}
	if prefix == "xml" {
		return XML, true
	}
	return "", prefix == ""
}

// Visible lists the declarations that no inner one hides, innermost first.
func (b *Binding) Visible() (visible []*Binding) {
	seen := map[string]bool{}
	for ; b != nil; b = b.Outer {
		if !seen[b.Prefix] && b.Space != "" {
			visible = append(visible, b)
		}
		seen[b.Prefix] = true
	}
	return visible
}

// IsSpace reports whether r is one of XML's four spaces.
func IsSpace(r rune) bool { return r <= ' ' && (r == ' ' || r == '\n' || r == '\t' || r == '\r') }

// IsBlank reports whether text has only spaces.
func IsBlank[T string | []byte](text T) bool {
	for i := range len(text) {
		if !IsSpace(rune(text[i])) {
			return false
		}
	}
	return true
}

// IsChar reports whether XML 1.0 can hold r.
func IsChar(r rune) bool {
	return r >= ' ' && r <= 0xD7FF || IsSpace(r) || r >= 0xE000 && r <= 0xFFFD || r >= 0x10000 && r <= utf8.MaxRune
}

// IsNameStart reports whether a name without a colon may begin with r.
func IsNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '_'
	}
	return r >= 0xC0 && r <= 0x2FF && r != 0xD7 && r != 0xF7 || r >= 0x370 && r <= 0x1FFF && r != 0x37E || r == 0x200C || r == 0x200D ||
		r >= 0x2070 && r <= 0x218F || r >= 0x2C00 && r <= 0x2FEF || r >= 0x3001 && r <= 0xD7FF || r >= 0xF900 && r <= 0xFDCF ||
		r >= 0xFDF0 && r < 0xFFFD || r >= 0x10000 && r <= 0xEFFFF
}

// IsNameChar reports whether a name without a colon may go on with r.
func IsNameChar(r rune) bool {
	return IsNameStart(r) || r >= '0' && r <= '9' || r == '-' || r == '.' || r == 0xB7 || r >= 0x300 && r <= 0x36F || r == 0x203F || r == 0x2040
}

// IsNCName reports whether text is a name without a colon.
func IsNCName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return IsNameStart(first) && !strings.ContainsFunc(text, func(r rune) bool { return !IsNameChar(r) })
}

// SplitQName takes a name apart at its colon, and says whether it is well-formed.
func SplitQName(text string) (prefix, local string, ok bool) {
	if prefix, local, ok = strings.Cut(text, ":"); ok {
		return prefix, local, IsNCName(prefix) && IsNCName(local)
	}
	return "", text, IsNCName(text)
}

// The classes of byte that the inner loops pass over.
const (
	inName = 1 << iota
	inText
	inValue
)

var classes = func() (table [256]uint8) {
	for c := range rune(256) {
		if c >= utf8.RuneSelf || IsNameChar(c) || c == ':' {
			table[c] |= inName
		}
		plain := c >= ' ' && c < utf8.RuneSelf && c != '<' && c != '&'
		if plain && c != ']' || c == '\n' || c == '\t' {
			table[c] |= inText
		}
		if plain && c != '"' && c != '\'' {
			table[c] |= inValue
		}
	}
	return table
}()

// name reads the name at i. Its namespace is whichever it had last; see resolve.
func (s *Scanner) name(i int) (name *Name, end int, err error) {
	b, hash := s.buf, uint32(0)
	for end = i; end < len(b) && classes[b[end]]&inName != 0; end++ {
		hash = hash*31 + uint32(b[end])
	}
	if end == len(b) {
		return nil, 0, errShort
	}
	slot := s.slot(hash)
	if *slot != nil && (*slot).Raw == string(b[i:end]) {
		return *slot, end, nil
	}
	if end-i > maxName {
		return nil, 0, s.errorAt(i, "a name is over %d bytes", maxName)
	}
	raw := string(b[i:end])
	prefix, local, ok := SplitQName(raw)
	if raw == "" {
		return nil, 0, s.errorAt(i, "a name is expected, not %q", b[i])
	} else if !ok {
		return nil, 0, s.errorAt(i, "%q is not a name", raw)
	}
	*slot = &Name{Prefix: prefix, Local: local, Raw: raw}
	return *slot, end, nil
}

func (s *Scanner) slot(hash uint32) **Name { return &s.names[hash*2654435761>>23] }

// resolve gives the name in the namespace.
func (s *Scanner) resolve(name *Name, space string) *Name {
	if name.Space == space {
		return name
	}
	resolved, hash := *name, uint32(0)
	resolved.Space = space
	for i := range len(name.Raw) {
		hash = hash*31 + uint32(name.Raw[i])
	}
	*s.slot(hash) = &resolved
	return &resolved
}
