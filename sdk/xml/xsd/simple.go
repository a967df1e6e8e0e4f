package xsd

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// datatype is a simple or a complex type.
type datatype struct {
	name string
	base *datatype
	// method is how it comes from base: "extension" or "restriction".
	method string
	// simple is what its text must be. It is nil if the content is not simple.
	simple *simpleType

	content         *particle
	attributes      []*attribute
	anyAttribute    *wildcard
	mixed, abstract bool
	block           string
}

// simpleType is atomic, unless it has an item or members.
type simpleType struct {
	atom.Builtin
	item    *simpleType
	members []*simpleType
	facets  []facet
	// valued means that a facet needs the value, and not only the text.
	valued bool
}

// list is the value of a list type.
type list []atom.Value

func schemaName(local string) scan.Key { return scan.Key{Space: atom.Namespace, Local: local} }

func builtinTypes() map[scan.Key]*datatype {
	anything := &wildcard{other: true, process: "lax"}
	types := map[scan.Key]*datatype{
		schemaName("anyType"): {name: "anyType", mixed: true, anyAttribute: anything, content: &particle{wildcard: anything, most: unbounded}},
	}
	add := func(name, base string, simple *simpleType) {
		types[schemaName(name)] = &datatype{name: name, base: types[schemaName(base)], method: "restriction", simple: simple}
	}
	add("anySimpleType", "anyType", &simpleType{Builtin: atom.Builtin{Type: atom.StringType, Spaces: atom.Preserve}})
	for name := range strings.FieldsSeq(`string boolean decimal float double duration dateTime time date gYearMonth gYear gMonthDay gDay gMonth
		hexBinary base64Binary anyURI QName normalizedString token language NMTOKEN Name NCName ID IDREF ENTITY integer nonPositiveInteger
		negativeInteger long int short byte nonNegativeInteger unsignedLong unsignedInt unsignedShort unsignedByte positiveInteger`) {
		builtin, _ := atom.Lookup(name)
		add(name, cmp.Or(builtin.Base, map[string]string{"integer": "decimal"}[name], "anySimpleType"), &simpleType{Builtin: builtin})
	}
	add("NOTATION", "anySimpleType", types[schemaName("QName")].simple)
	for name, item := range map[string]string{"NMTOKENS": "NMTOKEN", "IDREFS": "IDREF", "ENTITIES": "ENTITY"} {
		add(name, "anySimpleType", &simpleType{item: types[schemaName(item)].simple, facets: []facet{lengthFacet("minLength", 1)}, valued: true})
	}
	return types
}

// check says whether text is of the type. It gives the value only if that is wanted.
func (t *simpleType) check(text string, scope *scan.Binding, wanted bool) (value atom.Value, err error) {
	text, wanted = t.Spaces.Apply(text), wanted || t.valued
	switch {
	case t.item != nil:
		var items list
		for field := range strings.FieldsFuncSeq(text, scan.IsSpace) {
			item, err := t.item.check(field, scope, wanted)
			if err != nil {
				return nil, err
			} else if wanted {
				items = append(items, item)
			}
		}
		value = items
	case t.members != nil:
		value, err = t.checkMembers(text, scope, wanted)
	case !wanted && t.Allows == nil && (t.Type == atom.StringType || t.Type == atom.DecimalType && atom.IsDecimal(text)):
	default:
		value, err = t.parse(text, scope)
	}
	for i := 0; err == nil && i < len(t.facets); i++ {
		if !t.facets[i].allows(text, value) {
			err = fmt.Errorf("%.80q does not meet %s", text, t.facets[i].description)
		}
	}
	return value, err
}

func (t *simpleType) checkMembers(text string, scope *scan.Binding, wanted bool) (atom.Value, error) {
	for _, member := range t.members {
		if value, err := member.check(text, scope, wanted); err == nil {
			return value, nil
		}
	}
	return nil, fmt.Errorf("%.80q is of none of the union's types", text)
}

func (t *simpleType) parse(text string, scope *scan.Binding) (atom.Value, error) {
	value, ok := atom.Parse(text, t.Type)
	switch t.Type {
	case atom.QNameType:
		prefix, local, wellFormed := scan.SplitQName(text)
		space, declared := scope.Lookup(prefix)
		value, ok = scan.NewName(space, prefix, local), wellFormed && declared
	case atom.URIType:
		ok = isURI(text)
	case atom.FloatType, atom.DoubleType:
		ok = ok && text != "+INF"
	case atom.DateTimeType, atom.DateType, atom.GYearType, atom.GYearMonthType:
		ok = ok && !strings.HasPrefix(strings.TrimPrefix(text, "-"), "0000")
	}
	if !ok || t.Allows != nil && !t.Allows(value) {
		return nil, fmt.Errorf("%.80q is not a valid %s", text, t.Name)
	}
	return value, nil
}

// isURI refuses what no escaping can mend.
func isURI(text string) bool {
	_, err := url.PathUnescape(text)
	return err == nil && strings.Count(text, "#") < 2 && !strings.HasPrefix(text, ":")
}

// identity gives what equal values share.
func identity(to []byte, value atom.Value) []byte {
	switch value := value.(type) {
	case list:
		for _, item := range value {
			to = identity(to, item)
		}
		return append(to, 0xFF)
	case atom.Moment:
		to = strconv.AppendBool(to, value.HasZone)
	}
	return atom.KeyOf(value).AppendTo(to)
}

func (c *compiler) namedType(n *tree.Node, text string) *datatype {
	if name := c.reference(n, text); name.Space == atom.Namespace && c.types[name] != nil {
		return c.types[name]
	}
	return c.datatype(c.find(n, "type", text))
}

// ownType gives the type that an attribute of n names, or that n holds, or nil.
func (c *compiler) ownType(n *tree.Node, attribute string) *datatype {
	for _, child := range n.Elements() {
		if kindOf(child) == "type" && n.Has(attribute) {
			c.fail(n, "it has both a %s and a type of its own", attribute)
		} else if kindOf(child) == "type" {
			return c.datatype(child)
		}
	}
	if n.Has(attribute) {
		return c.namedType(n, n.Get(attribute))
	}
	return nil
}

func (c *compiler) needSimple(n *tree.Node, t *datatype) *simpleType {
	if t == nil || t.simple == nil {
		c.fail(n, "<%s> needs a simple type", n.Name.Raw)
	}
	return t.simple
}

func (c *compiler) datatype(n *tree.Node) *datatype {
	defer c.descend(n)()
	if c.typeOf[n] == nil {
		t := &datatype{name: n.Get("name"), base: c.types[schemaName("anyType")], method: "restriction"}
		if n.Name.Local == "simpleType" {
			c.simpleType(n, t)
		} else {
			c.complexType(n, t)
		}
		c.typeOf[n] = t
	}
	return c.typeOf[n]
}

func (c *compiler) simpleType(n *tree.Node, t *datatype) {
	ways := c.children(n, "restriction list union")
	if len(ways) != 1 {
		c.fail(n, "it needs one restriction, list or union")
	}
	switch n, t.base = ways[0], c.types[schemaName("anySimpleType")]; n.Name.Local {
	case "restriction":
		t.base = c.ownType(n, "base")
		t.simple = c.restrict(c.needSimple(n, t.base), c.children(n, "simpleType "+facetNames))
	case "list":
		t.simple = &simpleType{item: c.needSimple(n, c.ownType(n, "itemType"))}
	default:
		t.simple = &simpleType{Builtin: atom.Builtin{Spaces: atom.Preserve}}
		for _, name := range atom.Fields(n.Get("memberTypes")) {
			t.simple.members = append(t.simple.members, c.needSimple(n, c.namedType(n, name)))
		}
		for _, child := range c.children(n, "simpleType") {
			t.simple.members = append(t.simple.members, c.datatype(child).simple)
		}
		if size := t.simple.size(); size == 1 || size > maxNesting {
			c.fail(n, "a union needs from 1 to %d members", maxNesting)
		}
	}
}

// size counts the types that a value may be tried against.
func (t *simpleType) size() int {
	size := 1
	if t.item != nil {
		size += t.item.size()
	}
	for _, member := range t.members {
		size += member.size()
	}
	return size
}
