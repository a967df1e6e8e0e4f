package record

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is one of NiFi's record field types.
type Kind uint8

// The kinds, in the order in which NiFi tries them on text.
const (
	// Missing is the kind of a field that the data leaves out. Only values have
	// it, or Null.
	Missing Kind = iota
	Null
	Boolean
	Byte
	Short
	Int
	Long
	BigInt
	Float
	Double
	Decimal
	Timestamp
	Date
	Time
	UUID
	Char
	// Enum is a kind of type only, as is Choice. Its values are Strings.
	Enum
	String
	Nested
	Choice
	Array
	// Bytes is NiFi's array of bytes.
	Bytes
	Map
)

func (k Kind) String() string {
	return [...]string{
		"missing", "null", "boolean", "byte", "short", "int", "long", "bigint", "float", "double", "decimal",
		"timestamp", "date", "time", "uuid", "char", "enum", "string", "record", "choice", "array", "bytes", "map",
	}[k]
}

// IsNumber says whether it is a kind of number.
func (k Kind) IsNumber() bool { return Byte <= k && k <= Decimal }

// IsTemporal says whether it is Timestamp, Date or Time.
func (k Kind) IsTemporal() bool { return Timestamp <= k && k <= Time }

// Type is a Kind, and the details that some kinds need.
type Type struct {
	Kind Kind
	// Precision and Scale count a Decimal's digits: all, and those after the point.
	Precision, Scale int
	// Element is the type of an Array's or Map's values.
	Element      *Type
	NullElements bool
	// Schema belongs to a Nested record, and may lead back to this type.
	Schema *Schema
	// Options are a Choice's types, and Symbols an Enum's values.
	Options []Type
	Symbols []string
}

func (t *Type) String() string {
	switch t.Kind {
	case Enum:
		return fmt.Sprintf("enum (%s)", strings.Join(t.Symbols, ", "))
	case Choice:
		names := make([]string, len(t.Options))
		for i := range t.Options {
			names[i] = t.Options[i].String()
		}
		return strings.Join(names, " or ")
	}
	return t.Kind.String()
}

// Field is one named part of a record.
type Field struct {
	Name     string
	Aliases  []string
	Type     Type
	Nullable bool
	// Default stands in for a value that is null or missing.
	Default Value
}

// Identifier names a schema, as a registry does.
type Identifier struct {
	Name, Branch string
	// Version is 0 for the latest, or where there are no versions.
	Version int
}

// MaxFields is the most fields that a schema may have.
const MaxFields = 20_000

// Schema lists a record's fields in order. It never changes once it is in use.
type Schema struct {
	// Fields are added with [Schema.Add].
	Fields []Field
	ID     Identifier
	// AvroText is the Avro schema that it was made from, if any.
	AvroText string

	// index is nil while the names are few enough to search.
	index map[string]int
}

const fewFields = 16

// Add appends a field, whose name and aliases must be new.
func (s *Schema) Add(f Field) error {
	if len(s.Fields) == MaxFields {
		return fmt.Errorf("a record may have %d fields at most", MaxFields)
	}
	for _, name := range append(slices.Clip(f.Aliases), f.Name) {
		if s.Index(name) >= 0 {
			return fmt.Errorf("two fields are named %s", Excerpt(name))
		}
	}
	s.Fields = append(s.Fields, f)
	if len(s.Fields) < fewFields {
		return nil
	}
	from := len(s.Fields) - 1
	if s.index == nil {
		s.index, from = map[string]int{}, 0
	}
	for i := from; i < len(s.Fields); i++ {
		s.index[s.Fields[i].Name] = i
		for _, alias := range s.Fields[i].Aliases {
			s.index[alias] = i
		}
	}
	return nil
}

// Index finds a field by its name or an alias, or gives -1.
func (s *Schema) Index(name string) int {
	if s.index != nil {
		if i, ok := s.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range s.Fields {
		if s.Fields[i].isNamed(name) {
			return i
		}
	}
	return -1
}

// indexNear is Index for data whose fields mostly come in the schema's order.
func (s *Schema) indexNear(name string, expected int) int {
	if expected < len(s.Fields) && s.Fields[expected].Name == name {
		return expected
	}
	return s.Index(name)
}

func (f *Field) isNamed(name string) bool { return f.Name == name || slices.Contains(f.Aliases, name) }
