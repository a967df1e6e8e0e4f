package mediatype

import (
	"bytes"
	"cmp"
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/gabriel-vasile/mimetype"
)

//go:embed types.txt
var typeTable string

type index struct{ byName, byExtension map[string]Type }

// presets also has each type under the library's name for it.
var presets = sync.OnceValue(func() index {
	all := index{map[string]Type{}, map[string]Type{}}
	for line := range strings.Lines(typeTable) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		t, names, extensions := Type{Name: fields[0]}, []string{fields[0]}, []string{}
		for _, field := range fields[1:] {
			switch field[0] {
			case '.':
				t.Extension, extensions = cmp.Or(t.Extension, field), append(extensions, field)
			case '<':
				t.parent = field[1:]
			case '=':
				names = append(names, field[1:])
			}
		}
		for _, name := range names {
			all.byName[name] = t
		}
		for _, extension := range extensions {
			all.byExtension[extension] = t
		}
	}
	return all
})

// signatures come before the library, which lacks them or sees more than Tika does.
var signatures = [...]struct{ start, name string }{
	{"NiFiFF3", "application/flowfile-v3"}, {"flowfile.attributes", "application/flowfile-v1"}, {"Obj\x01", anything},
	{"ID3\x02", "audio/mpeg"}, {"ID3\x03", "audio/mpeg"}, {"ID3\x04", "audio/mpeg"}, {"\xff\xfe", plainText}, {"\xfe\xff", plainText},
}

// textWithMarks is the text that tells its own type. Tika takes all other text for plain, JSON and CSV too.
var textWithMarks = regexp.MustCompile(`^(\x{FEFF})?\s*(<|%|#!|\{\\rtf|BEGIN:V|WEBVTT|[A-Z][A-Za-z-]+: )`)

// pageMarks tell a page from text that only starts with a tag.
var pageMarks = regexp.MustCompile(`(?i)<(!doctype html|html|head|title|body|div|h1)\b`)

func presetByContent(head []byte) Type {
	known := presets().byName
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.start)) {
			return known[s.name]
		}
	}
	isText := looksLikeText(head)
	if len(head) == 0 {
		return known[anything]
	} else if isText && !textWithMarks.Match(head[:min(len(head), 256)]) {
		return known[plainText]
	}
	found := mimetype.Detect(head)
	name, _, _ := strings.Cut(found.String(), ";")
	if name == "text/html" && !pageMarks.Match(head) {
		name = plainText
	}
	if t, ok := known[name]; ok && (name != plainText || isText) {
		return t
	} else if isText {
		return known[plainText]
	} else if ok {
		return known[anything]
	}
	return Type{Name: name, Extension: found.Extension()}
}
