package mediatype

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// definition is a type in Tika's XML.
type definition struct {
	Name    string `xml:"type,attr"`
	Parents []struct {
		Name string `xml:"type,attr"`
	} `xml:"sub-class-of"`
	Globs []struct {
		Pattern string `xml:"pattern,attr"`
		IsRegex bool   `xml:"isregex,attr"`
	} `xml:"glob"`
	Roots []root `xml:"root-XML"`
	Magic []struct {
		Priority *int    `xml:"priority,attr"`
		Matches  []match `xml:"match"`
	} `xml:"magic"`
}

type root struct {
	Local string `xml:"localName,attr"`
	Space string `xml:"namespaceURI,attr"`
}

type customType struct {
	Type
	priority int
	names    []*javaregex.Regexp
	roots    []root
	magic    []match
}

// Learn adds the types of a mime-info document.
func (d *Detector) Learn(document []byte) error {
	var info struct {
		XMLName xml.Name     `xml:"mime-info"`
		Types   []definition `xml:"mime-type"`
	}
	if err := newDecoder(document).Decode(&info); err != nil {
		return err
	}
	for _, def := range info.Types {
		t, err := def.compile()
		if err != nil {
			return fmt.Errorf("the type %q: %w", def.Name, err)
		}
		d.custom = append(d.custom, t)
	}
	slices.SortStableFunc(d.custom, func(a, b *customType) int { return cmp.Compare(b.priority, a.priority) })
	return nil
}

func newDecoder(document []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder
}

func (def *definition) compile() (*customType, error) {
	if !strings.Contains(def.Name, "/") {
		return nil, errors.New("it is not like text/plain")
	}
	t := &customType{Type: Type{Name: def.Name}, roots: def.Roots}
	if len(def.Parents) > 0 {
		t.parent = def.Parents[0].Name
	}
	for _, glob := range def.Globs {
		expression := glob.Pattern
		if !glob.IsRegex {
			if extension, ok := strings.CutPrefix(glob.Pattern, "*"); ok && !strings.ContainsAny(extension, "*?") {
				t.Extension = cmp.Or(t.Extension, extension)
			}
			expression = "(?is)" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(glob.Pattern))
		}
		name, err := javaregex.Compile(expression)
		if err != nil {
			return nil, err
		}
		t.names = append(t.names, name)
	}
	for _, magic := range def.Magic {
		t.priority, t.magic = max(t.priority, *cmp.Or(magic.Priority, new(50))), append(t.magic, magic.Matches...)
	}
	return t, compileAll(t.magic)
}

func (t *customType) matchesName(filename string) (bool, error) {
	for _, name := range t.names {
		if found, err := name.Matches(filename); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (t *customType) matchesContent(head []byte) (bool, error) {
	if t.roots != nil {
		element := rootOf(head)
		if slices.ContainsFunc(t.roots, func(r root) bool {
			return element.Local != "" && cmp.Or(r.Local, element.Local) == element.Local && r.Space == element.Space
		}) {
			return true, nil
		}
	}
	count, err := countHolding(t.magic, head, 1)
	return count > 0, err
}

func rootOf(head []byte) xml.Name {
	for decoder := newDecoder(head); ; {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return start.Name
		}
	}
}
