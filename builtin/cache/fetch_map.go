package cache

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

const (
	intoAttribute = "Put Cache Value In Attribute"
	severalKeys   = "several keys need " + intoAttribute
)

// FetchMap declares FetchDistributedMapCache.
func FetchMap() sdk.ProcessorType {
	return sdk.ProcessorType{New: newFetcher, Descriptor: sdk.Descriptor{
		Type: standard + "FetchDistributedMapCache", Bundle: bundle,
		Description: "Puts a value from a cache into a FlowFile's content, or into an attribute.",
		Tags:        []string{"map", "cache", "fetch"},
		Properties: []sdk.Property{
			{Name: keyProperty, Default: "${hash.value}", Required: true, Expressions: sdk.FlowFileScope, Description: "The key, or several with commas between."},
			serviceProperty(MapAPI),
			{Name: intoAttribute, Expressions: sdk.FlowFileScope, Description: "The attribute that gets the value. With several keys, a dot and the key follow it."},
			{Name: "Max Length To Put In Attribute", Kind: sdk.PositiveInteger, Default: "256", Description: "The characters after which an attribute is cut."},
			{Name: "Character Set", Kind: sdk.Charset, Default: "UTF-8", Description: "How a value for an attribute is encoded."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles whose keys were all found."},
			{Name: "not-found", Description: "FlowFiles with a key that the cache lacks."},
			{Name: sdk.Failure, Description: "FlowFiles with a blank key, or for which the cache failed."},
		},
	}}
}

type fetcher struct {
	cache                 Map
	identifier, attribute sdk.Value
	maxLength             int
	encoding              encoding.Encoding
}

func newFetcher(c sdk.Config) (_ sdk.Processor, err error) {
	f := &fetcher{cache: mapOf(c), identifier: c.Get(keyProperty), attribute: c.Get(intoAttribute), maxLength: c.Get("Max Length To Put In Attribute").Int()}
	if f.identifier.Expression == nil && !f.attribute.IsSet && strings.Contains(f.identifier.Text, ",") {
		return nil, sdk.Invalid(keyProperty, severalKeys)
	}
	f.encoding, err = charset.Lookup(c.Get("Character Set").Text)
	return sdk.Each(f.fetch), err
}

func (f *fetcher) keysOf(ff sdk.FlowFile) ([]string, error) {
	list, err := keyOf(f.identifier, ff)
	keys := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	for i := range keys {
		keys[i] = strings.TrimSpace(keys[i])
	}
	switch {
	case err != nil:
		return nil, err
	case len(keys) == 0 || slices.Contains(keys, ""):
		return nil, errors.New("one of its keys is blank")
	case len(keys) == 1:
		return []string{list}, nil
	case !f.attribute.IsSet:
		return nil, errors.New(severalKeys)
	}
	return keys, nil
}

func (f *fetcher) fetch(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	keys, keysErr := f.keysOf(ff)
	name, nameErr := f.attribute.Eval(ff)
	if err := errors.Join(keysErr, nameErr); err != nil {
		return fail(ff, err)
	}
	relationship := sdk.Success
	for _, key := range keys {
		switch entry, err := f.cache.Get(ctx, s, key); {
		case err != nil:
			return failUnlessStopped(ctx, ff, err)
		case entry.Value == "":
			relationship = "not-found"
		case !f.attribute.IsSet:
			return relationship, ff.SetBytes([]byte(entry.Value))
		case len(keys) > 1:
			ff.Set(name+"."+key, f.textOf(entry.Value))
		default:
			ff.Set(name, f.textOf(entry.Value))
		}
	}
	return relationship, nil
}

// textOf counts characters as Java does, but never cuts one in two.
func (f *fetcher) textOf(value string) string {
	text, _ := f.encoding.NewDecoder().String(value) // it replaces what it cannot read
	room := f.maxLength
	for i, r := range text {
		if room -= utf16.RuneLen(r); room < 0 {
			return strings.Clone(text[:i])
		}
	}
	return text
}
