package avroschema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/record"
)

// Text gives the Avro schema that a schema was made from, or else builds one,
// with NiFi's names. A field whose name Avro forbids keeps it as an alias.
func Text(schema *record.Schema) string {
	if schema.AvroText != "" {
		return schema.AvroText
	}
	f := formatter{records: map[*record.Schema]string{}, taken: map[string]bool{}}
	return f.record(schema, "nifiRecord", `,"namespace":"org.apache.nifi"`, "")
}

type formatter struct {
	records map[*record.Schema]string
	taken   map[string]bool
}

func quote(text string) string { return string(javatext.AppendQuoted(nil, text)) }

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}

func validName(name string) string {
	if name == "" {
		return "UNNAMED_FIELD"
	}
	letters := []rune(name)
	for i, r := range letters {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			letters[i] = '_'
		}
	}
	return string(letters)
}

// unique gives a valid name that is not yet taken, and takes it.
func unique(name string, taken map[string]bool) string {
	name = validName(name)
	result := name
	for n := 2; taken[result]; n++ {
		result = name + strconv.Itoa(n)
	}
	taken[result] = true
	return result
}

func (f *formatter) record(schema *record.Schema, name, namespace, prefix string) string {
	if known, ok := f.records[schema]; ok {
		return quote(known)
	}
	name = unique(name, f.taken)
	f.records[schema] = name
	fields, taken := make([]string, len(schema.Fields)), map[string]bool{}
	for _, field := range schema.Fields {
		taken[field.Name] = true
	}
	for i, field := range schema.Fields {
		name, aliases := field.Name, field.Aliases
		if validName(name) != name {
			name, aliases = unique(name, taken), append([]string{name}, aliases...)
		}
		text := `{"name":` + quote(name) + `,"type":` + f.union(&field.Type, field.Nullable, prefix+field.Name)
		if !field.Default.IsNull() {
			text += `,"default":` + string(field.Default.AppendJSON(nil))
		}
		if len(aliases) > 0 {
			text += `,"aliases":` + quoteAll(aliases)
		}
		fields[i] = text + "}"
	}
	return `{"type":"record","name":` + quote(name) + namespace + `,"fields":[` + strings.Join(fields, ",") + "]}"
}

// union writes a type that may be a choice, which can have each of Avro's types once.
func (f *formatter) union(t *record.Type, nullable bool, path string) string {
	options := t.Options
	if t.Kind != record.Choice {
		options = []record.Type{*t}
	}
	var branches, bases []string
	for i := range options {
		if text, base := f.single(&options[i], path); base == "" || !slices.Contains(bases, base) {
			branches, bases = append(branches, text), append(bases, base)
		}
	}
	if nullable {
		branches = append(branches, `"null"`)
	} else if t.Kind != record.Choice {
		return branches[0]
	}
	return "[" + strings.Join(branches, ",") + "]"
}

// single gives a type's text, and Avro's name for its base unless it has its own.
func (f *formatter) single(t *record.Type, path string) (text, base string) {
	logical := func(base, name, more string) (string, string) {
		return fmt.Sprintf(`{"type":%q,"logicalType":%q%s}`, base, name, more), base
	}
	switch t.Kind {
	case record.Byte, record.Short:
		return `"int"`, "int"
	case record.BigInt, record.Char:
		return `"string"`, "string"
	case record.Decimal:
		return logical("bytes", "decimal", fmt.Sprintf(`,"precision":%d,"scale":%d`, t.Precision, t.Scale))
	case record.Date:
		return logical("int", "date", "")
	case record.Time:
		return logical("int", "time-millis", "")
	case record.Timestamp:
		return logical("long", "timestamp-millis", "")
	case record.UUID:
		return logical("string", "uuid", "")
	case record.Enum:
		return `{"type":"enum","name":` + quote(unique(path, f.taken)) + `,"symbols":` + quoteAll(t.Symbols) + "}", ""
	case record.Nested:
		return f.record(t.Schema, path+"Type", "", path+"_"), ""
	case record.Array:
		return `{"type":"array","items":` + f.union(t.Element, t.NullElements, path) + "}", "array"
	case record.Map:
		return `{"type":"map","values":` + f.union(t.Element, t.NullElements, path) + "}", "map"
	}
	return quote(t.Kind.String()), t.Kind.String()
}
