package json

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// maxExponent keeps the library's exact arithmetic quick.
const maxExponent = 10_000

func drafts() map[string]*jsonschema.Draft {
	return map[string]*jsonschema.Draft{
		"DRAFT_4": jsonschema.Draft4, "DRAFT_6": jsonschema.Draft6, "DRAFT_7": jsonschema.Draft7,
		"DRAFT_2019_09": jsonschema.Draft2019, "DRAFT_2020_12": jsonschema.Draft2020,
	}
}

func versionProperty() sdk.Property {
	return sdk.Property{Name: "JSON Schema Version", Allowed: sdk.Choices(slices.Sorted(maps.Keys(drafts()))...), Default: "DRAFT_2020_12", Required: true,
		Description: "The draft of a schema that names none in $schema."}
}

type schema struct {
	compiled *jsonschema.Schema
	// shortcut is nil if the schema's parts depend on how they are reached.
	shortcut *shortcut
}

func compileSchema(property, text, version string) (*schema, error) {
	const location = "runnel:///schema.json"
	var doc jsonpath.Document
	if err := doc.LoadCommented(text); err != nil {
		return nil, sdk.Invalid(property, "%v", err)
	}
	c := jsonschema.NewCompiler()
	c.DefaultDraft(drafts()[version])
	c.UseLoader(jsonschema.SchemeURLLoader{}) // no scheme, so no file or host is reached
	c.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) {
		re, err := javaregex.Compile(pattern)
		return javaPattern{re}, err
	})
	var s schema
	var err error
	failed := new(jsontree.Arena).Run(0, func() {
		if err = c.AddResource(location, generic(doc.Root())); err == nil {
			s.compiled, err = c.Compile(location)
		}
	})
	if elsewhere, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return nil, sdk.Unsupported(property, "refers to %s, and other schemas are not fetched; copy it into $defs", strings.TrimPrefix(elsewhere.URL, "runnel:///"))
	} else if err = errors.Join(err, failed); err != nil {
		return nil, sdk.Invalid(property, "is not a JSON Schema: %s", strings.ReplaceAll(err.Error(), location, "schema"))
	}
	if plain := doc.Root().AppendJSON(nil); !bytes.Contains(plain, []byte("$dynamicRef")) && !bytes.Contains(plain, []byte("$recursiveRef")) {
		s.shortcut = shortcuts{}.of(s.compiled)
	}
	return &s, nil
}

type javaPattern struct{ *javaregex.Regexp }

func (p javaPattern) MatchString(s string) bool {
	found, err := p.Find(s)
	if err != nil {
		jsontree.Fail("the schema's pattern %q: %w", p.String(), err)
	}
	return found
}

// generic gives a value as the library takes it.
func generic(v jsonpath.Value) any {
	switch v.Kind() {
	case jsonpath.Object:
		object := map[string]any{}
		for key, member := range v.Members() {
			object[key] = generic(member)
		}
		return object
	case jsonpath.Array:
		array := make([]any, 0, v.Len())
		for element := range v.Elements() {
			array = append(array, generic(element))
		}
		return array
	case jsonpath.Number:
		if at := strings.IndexAny(v.Literal(), "eE"); at >= 0 {
			if exponent, _ := strconv.Atoi(v.Literal()[at+1:]); exponent > maxExponent || exponent < -maxExponent {
				jsontree.Fail("a number has an exponent beyond %d", maxExponent)
			}
		}
		return json.Number(v.Literal())
	case jsonpath.String:
		return v.Text()
	case jsonpath.Bool:
		return v.Text() == "true"
	}
	return nil
}

// faults gives "" for a value that fits.
func (s *schema) faults(v jsonpath.Value) (faults string, err error) {
	err = new(jsontree.Arena).Run(0, func() {
		if s.shortcut != nil && s.shortcut.confirms(v, 0) {
			return
		}
		instance := generic(v)
		if misfit, ok := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(instance)); ok {
			faults = describeFaults(misfit, instance)
		}
	})
	return faults, err
}
