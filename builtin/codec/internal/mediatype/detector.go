// Package mediatype tells the type of content, under the names that Apache Tika gives.
package mediatype

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	// HeadSize is the most of the content's start that is ever looked at.
	HeadSize = 64 << 10
	// presetReach is enough for the built-in types.
	presetReach = 8 << 10

	anything  = "application/octet-stream"
	plainText = "text/plain"
	anyXML    = "application/xml"
	anyZip    = "application/zip"
)

// Type is a media type.
type Type struct {
	Name, Extension string
	// parent is the more general type that its content looks like.
	parent string
}

// Detector knows the built-in types until it is told otherwise. Once it has
// learnt any others, it is safe for concurrent use.
type Detector struct {
	WithoutPresets bool
	// custom has the highest priority first.
	custom []*customType
}

// Reach is how much of the content's start Detect wants.
func (d *Detector) Reach() int64 {
	if d.custom != nil {
		return HeadSize
	}
	return presetReach
}

// Detect goes by the content, and lets the filename narrow that down.
func (d *Detector) Detect(head []byte, filename string) (Type, error) {
	byContent, contentErr := d.byContent(head)
	byName, nameErr := d.byName(path.Base(strings.ReplaceAll(filename, `\`, "/")))
	if byName.Name != "" && d.isKindOf(byName, byContent.Name) {
		byContent = byName
	}
	return byContent, cmp.Or(contentErr, nameErr)
}

func (d *Detector) byContent(head []byte) (Type, error) {
	for _, t := range d.custom {
		if found, err := t.matchesContent(head); found || err != nil {
			return t.Type, err
		}
	}
	switch {
	case !d.WithoutPresets:
		return presetByContent(head[:min(len(head), presetReach)]), nil
	case looksLikeText(head):
		return Type{Name: plainText}, nil
	}
	return Type{Name: anything}, nil
}

func (d *Detector) byName(filename string) (Type, error) {
	for _, t := range d.custom {
		if found, err := t.matchesName(filename); found || err != nil {
			return t.Type, err
		}
	}
	if d.WithoutPresets {
		return Type{}, nil
	}
	return presets().byExtension[strings.ToLower(path.Ext(filename))], nil
}

func (d *Detector) isKindOf(t Type, general string) bool {
	for range 16 { // users' types may form a circle
		if t.Name == general {
			return true
		} else if t.Name == anything {
			break
		}
		parent := cmp.Or(t.parent, impliedParent(t.Name))
		t = cmp.Or(presets().byName[parent], Type{Name: parent})
		if i := slices.IndexFunc(d.custom, func(c *customType) bool { return c.Name == parent }); i >= 0 {
			t = d.custom[i].Type
		}
	}
	return false
}

func impliedParent(name string) string {
	switch {
	case strings.HasSuffix(name, "+xml"):
		return anyXML
	case strings.HasSuffix(name, "+zip"):
		return anyZip
	case name != plainText && strings.HasPrefix(name, "text/"):
		return plainText
	}
	return anything
}

// looksLikeText allows 2% of control characters, and 10% of others that are neither ASCII nor UTF-8.
func looksLikeText(head []byte) bool {
	var controls, foreign int
	for _, r := range string(head) {
		if r < ' ' && !strings.ContainsRune("\t\n\f\r\x1b", r) {
			controls++
		} else if r == '\uFFFD' {
			foreign++
		}
	}
	return len(head) > 0 && controls*50 <= len(head) && foreign*10 <= len(head)
}
