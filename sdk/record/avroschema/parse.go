// Package avroschema turns the text of Avro schemas into record schemas, and back.
package avroschema

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/jsontext"
)

// Checks says whether names and defaults must follow Avro's rules.
type Checks bool

// The ways to parse.
const (
	Checked   Checks = true
	Unchecked Checks = false
)

type parser struct {
	checks Checks
	named  map[string]record.Type
}

// Parse reads the schema of an Avro record. Its ID has the record's name.
func Parse(text string, checks Checks) (*record.Schema, error) {
	tree, err := jsontext.Parse(text, jsontext.Syntax{Lenient: true})
	if err != nil {
		return nil, err
	}
	p := parser{checks: checks, named: map[string]record.Type{}}
	t, _, err := p.typeOf(tree, "")
	if err != nil {
		return nil, err
	} else if t.Kind != record.Nested || tree.Kind != record.Map {
		return nil, errors.New(`its type must be "record"`)
	}
	t.Schema.ID.Name = lastPart(tree.Member("name").String())
	t.Schema.AvroText = string(tree.AppendJSON(nil))
	return t.Schema, nil
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func primitive(name string) (record.Kind, bool) {
	for _, kind := range [...]record.Kind{record.Boolean, record.Int, record.Long, record.Float, record.Double, record.String, record.Bytes} {
		if kind.String() == name {
			return kind, true
		}
	}
	return record.String, name == "null"
}

func (p *parser) typeOf(node record.Value, namespace string) (t record.Type, nullable bool, err error) {
	switch node.Kind {
	case record.String:
		t, err = p.lookUp(node.String(), namespace)
		return t, node.String() == "null", err
	case record.Array:
		return p.union(node.Items(), namespace)
	case record.Map:
		if node.Member("type").Kind == record.String {
			t, err = p.complexType(node, namespace)
			return t, node.Member("type").String() == "null", err
		}
	}
	return t, false, fmt.Errorf("%s is not a type", record.Excerpt(string(node.AppendJSON(nil))))
}

func (p *parser) lookUp(name, namespace string) (record.Type, error) {
	if kind, ok := primitive(name); ok {
		return record.Type{Kind: kind}, nil
	}
	for _, full := range [...]string{namespace + "." + name, name, "." + name} {
		if t, ok := p.named[full]; ok {
			return t, nil
		}
	}
	return record.Type{}, fmt.Errorf("there is no type %s", record.Excerpt(name))
}

func (p *parser) union(branches []record.Value, namespace string) (t record.Type, nullable bool, _ error) {
	t.Kind = record.Choice
	for _, branch := range branches {
		if branch.Kind == record.Array {
			return t, false, errors.New("a union cannot hold a union")
		}
		option, isNull, err := p.typeOf(branch, namespace)
		if err != nil {
			return t, false, err
		}
		if nullable = nullable || isNull; !isNull {
			t.Options = append(t.Options, option)
		}
	}
	if len(t.Options) == 1 {
		t = t.Options[0]
	}
	return t, nullable, nil
}

func (p *parser) complexType(node record.Value, namespace string) (t record.Type, err error) {
	switch name := node.Member("type").String(); name {
	case "array":
		element, nullable, err := p.typeOf(node.Member("items"), namespace)
		return record.Type{Kind: record.Array, Element: &element, NullElements: nullable}, err
	case "map":
		element, nullable, err := p.typeOf(node.Member("values"), namespace)
		return record.Type{Kind: record.Map, Element: &element, NullElements: nullable}, err
	case "record", "error":
		t = record.Type{Kind: record.Nested, Schema: &record.Schema{}}
		if namespace, err = p.define(node, namespace, t); err == nil {
			err = p.addFields(t.Schema, node.Member("fields"), namespace)
		}
	case "enum":
		t = record.Type{Kind: record.Enum, Symbols: texts(node.Member("symbols"))}
		if node.Member("symbols").Kind != record.Array {
			return t, errors.New(`an enum needs a list of "symbols"`)
		} else if err = p.checkNames(t.Symbols...); err == nil {
			_, err = p.define(node, namespace, t)
		}
	case "fixed":
		if t = logical(node, record.Type{Kind: record.Bytes}); node.Member("size").Kind != record.Int {
			return t, errors.New(`a fixed type needs a "size"`)
		}
		_, err = p.define(node, namespace, t)
	default:
		t, err = p.lookUp(name, namespace)
		t = logical(node, t)
	}
	return t, err
}

// logical applies a logical type. As in Avro, one that does not suit its base is ignored.
func logical(node record.Value, base record.Type) record.Type {
	switch node.Member("logicalType").String() + " " + base.Kind.String() {
	case "date int":
		base.Kind = record.Date
	case "time-millis int", "time-micros long":
		base.Kind = record.Time
	case "timestamp-millis long", "timestamp-micros long":
		base.Kind = record.Timestamp
	case "uuid string":
		base.Kind = record.UUID
	case "decimal bytes":
		precision, scale := int(node.Member("precision").Int()), int(node.Member("scale").Int())
		if 0 <= scale && max(scale, 1) <= precision {
			return record.Type{Kind: record.Decimal, Precision: precision, Scale: scale}
		}
	}
	return base
}

// define records a named type, and gives the namespace inside it.
func (p *parser) define(node record.Value, namespace string, t record.Type) (string, error) {
	name := node.Member("name").String()
	if name == "" {
		return "", fmt.Errorf(`a %s needs a "name"`, node.Member("type"))
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		namespace, name = name[:dot], name[dot+1:]
	} else if given := node.Member("namespace"); given.Kind == record.String {
		namespace = given.String()
	}
	if _, taken := p.named[namespace+"."+name]; taken {
		return "", fmt.Errorf("two types are named %s", record.Excerpt(name))
	}
	p.named[namespace+"."+name] = t
	return namespace, p.checkNames(name)
}

func (p *parser) addFields(schema *record.Schema, list record.Value, namespace string) error {
	if list.Kind != record.Array {
		return errors.New(`a record needs a list of "fields"`)
	}
	for _, node := range list.Items() {
		if node.Member("name").Kind != record.String {
			return errors.New(`a field needs a "name"`)
		}
		f := record.Field{Name: node.Member("name").String(), Aliases: texts(node.Member("aliases")), Default: node.Member("default")}
		var err error
		if f.Type, f.Nullable, err = p.typeOf(node.Member("type"), namespace); err == nil {
			err = cmp.Or(p.checkNames(f.Name), p.checkDefault(&f), schema.Add(f))
		}
		if err != nil {
			return record.InField(f.Name, err)
		}
	}
	return nil
}

func texts(list record.Value) (all []string) {
	if list.Kind == record.Array {
		for _, item := range list.Items() {
			all = append(all, item.String())
		}
	}
	return all
}

func (p *parser) checkNames(names ...string) error {
	for _, name := range names {
		if p.checks == Checked && validName(name) != name {
			return fmt.Errorf("%s is not an Avro name, which has only letters, digits and _, and no digit first", record.Excerpt(name))
		}
	}
	return nil
}

func (p *parser) checkDefault(f *record.Field) error {
	if p.checks == Unchecked || f.Default.Kind == record.Missing || f.Default.IsNull() && f.Nullable || suits(f.Default.Kind, &f.Type) {
		return nil
	}
	return fmt.Errorf("the default %s is not of the type %s", f.Default.AppendJSON(nil), &f.Type)
}

// suits says whether a kind of JSON value can be a type's default.
func suits(given record.Kind, t *record.Type) bool {
	switch t.Kind {
	case record.Choice:
		for i := range t.Options {
			if suits(given, &t.Options[i]) {
				return true
			}
		}
		return false
	case record.Long, record.Date, record.Time, record.Timestamp:
		return given == record.Int || given == record.Long
	case record.Float, record.Double:
		return given.IsNumber()
	case record.Bytes, record.Decimal, record.Enum, record.UUID:
		return given == record.String
	case record.Nested:
		return given == record.Map
	}
	return given == t.Kind
}
