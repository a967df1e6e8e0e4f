package xsd

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const (
	unbounded      = math.MaxInt
	modelNames     = "sequence choice all group"
	attributeNames = " attribute attributeGroup anyAttribute "
)

// preset is a default or fixed value.
type preset struct {
	text       string
	scope      *scan.Binding
	set, fixed bool
}

type element struct {
	name scan.Key
	*datatype
	preset
	nillable, isAbstract bool
	blocks               string
	head                 *element
	substitutes          map[scan.Key]*element
	constraints          []*constraint
}

type attribute struct {
	name   scan.Key
	simple *simpleType
	preset
	required, prohibited bool
}

// particle is an element, a wildcard or a group of particles, with its number of times.
type particle struct {
	least, most int
	element     *element
	wildcard    *wildcard
	op          operator
	parts       []*particle
}

// wildcard allows the namespaces that it lists or, if other, all the others.
type wildcard struct {
	spaces  []string
	other   bool
	process string
}

func (w *wildcard) allows(space string) bool {
	return w != nil && slices.Contains(w.spaces, space) != w.other
}

// combine gives the union or the intersection, with w's way of processing.
func (w *wildcard) combine(with *wildcard, union bool) *wildcard {
	if w == nil || with == nil {
		return cmp.Or(w, with)
	}
	join := func(a, b bool) bool { return a && b || union && (a || b) }
	result := &wildcard{other: join(w.other, with.other), process: w.process}
	for _, space := range slices.Concat(w.spaces, with.spaces) {
		if join(w.allows(space), with.allows(space)) != result.other && !slices.Contains(result.spaces, space) {
			result.spaces = append(result.spaces, space)
		}
	}
	return result
}

func (c *compiler) wildcard(n *tree.Node) *wildcard {
	w, target := &wildcard{process: cmp.Or(n.Get("processContents"), "strict"), other: !n.Has("namespace")}, c.spaces[n.Root()]
	for _, token := range atom.Fields(n.Get("namespace")) {
		switch token {
		case "##any":
			w.other = true
		case "##other":
			w.other, w.spaces = true, []string{target, ""}
		case "##targetNamespace":
			w.spaces = append(w.spaces, target)
		default:
			w.spaces = append(w.spaces, strings.TrimPrefix(token, "##local"))
		}
	}
	return w
}

func (c *compiler) preset(n *tree.Node, simple *simpleType) (p preset) {
	if p.text, p.fixed = n.Attr("", "fixed"); !p.fixed {
		p.text, _ = n.Attr("", "default")
	}
	if p.set, p.scope = p.fixed || n.Has("default"), n.Scope; p.set && simple != nil {
		if _, err := simple.check(p.text, p.scope, false); err != nil {
			c.fail(n, "%v", err)
		}
	}
	return p
}

func (c *compiler) element(n *tree.Node) *element {
	defer c.descend(n)()
	if n.Has("ref") {
		return c.element(c.find(n, "element", n.Get("ref")))
	} else if c.elementOf[n] != nil {
		return c.elementOf[n]
	}
	e := &element{name: c.nameOf(n), nillable: isTrue(n.Get("nillable")), isAbstract: isTrue(n.Get("abstract")), blocks: setting(n, "block", "blockDefault")}
	if n.Has("substitutionGroup") {
		e.head = c.element(c.find(n, "element", n.Get("substitutionGroup")))
	}
	c.elementOf[n], c.later = e, append(c.later, func() {
		if e.datatype = c.ownType(n, "type"); e.datatype == nil && e.head != nil {
			e.datatype = e.head.datatype
		}
		e.datatype = cmp.Or(e.datatype, c.types[schemaName("anyType")])
		e.preset = c.preset(n, e.simple)
	})
	for _, child := range c.children(n, "simpleType complexType unique key keyref") {
		if kindOf(child) != "type" {
			e.constraints = append(e.constraints, c.constraint(child))
		}
	}
	return e
}

func blocked(blocks, method string) bool {
	return strings.Contains(blocks, method) || strings.Contains(blocks, "#all")
}

// derives reports whether t may stand in for base, by no method that is blocked.
func (t *datatype) derives(base *datatype, blocks string) bool {
	for ; t != nil; t = t.base {
		if t == base || base.simple != nil && slices.Contains(base.simple.members, t.simple) {
			return true
		} else if blocked(blocks, t.method) || blocked(base.block, t.method) {
			break
		}
	}
	return false
}

func (c *compiler) linkSubstitutes() {
	for _, e := range c.elements {
		for head := e.head; head != nil; head = head.head {
			if head.substitutes == nil {
				head.substitutes = map[scan.Key]*element{}
			}
			if !blocked(head.blocks, "substitution") && e.derives(head.datatype, head.blocks) {
				head.substitutes[e.name] = e
			}
		}
	}
}

func (c *compiler) attribute(n *tree.Node) *attribute {
	var a attribute
	if c.children(n, "simpleType"); n.Has("ref") && !isGlobal(n) {
		a = *c.attribute(c.find(n, "attribute", n.Get("ref")))
	} else {
		a = attribute{name: c.nameOf(n), simple: c.needSimple(n, cmp.Or(c.ownType(n, "type"), c.types[schemaName("anySimpleType")]))}
	}
	if own := c.preset(n, a.simple); own.set {
		a.preset = own
	}
	a.required, a.prohibited = n.Get("use") == "required", n.Get("use") == "prohibited"
	return &a
}

// addAttributes gives t those that the nodes declare.
func (c *compiler) addAttributes(t *datatype, nodes []*tree.Node, seen map[*tree.Node]bool) {
	for _, n := range nodes {
		switch n.Name.Local {
		case "attribute":
			t.addAttribute(c.attribute(n))
		case "anyAttribute":
			t.anyAttribute = c.wildcard(n).combine(t.anyAttribute, false)
		case "attributeGroup":
			if group := c.find(n, "attributeGroup", n.Get("ref")); !seen[group] {
				seen[group] = true
				c.addAttributes(t, c.children(group, attributeNames), seen)
			}
		}
	}
}

func (t *datatype) addAttribute(a *attribute) {
	if !slices.ContainsFunc(t.attributes, func(other *attribute) bool { return other.name == a.name }) {
		t.attributes = append(t.attributes, a)
	}
}

func (c *compiler) particle(n *tree.Node) *particle {
	defer c.descend(n)()
	p := &particle{least: c.count(n, "minOccurs"), most: c.count(n, "maxOccurs"), op: map[string]operator{"choice": choice, "all": interleave}[n.Name.Local]}
	if p.least > p.most {
		c.fail(n, "minOccurs is above maxOccurs")
	}
	switch n.Name.Local {
	case "element":
		p.element = c.element(n)
	case "any":
		p.wildcard = c.wildcard(n)
	case "group":
		if n.Has("ref") {
			group := c.find(n, "group", n.Get("ref"))
			if c.groupOf[group] == nil {
				c.groupOf[group] = c.particle(group)
			}
			p.parts = []*particle{c.groupOf[group]}
			break
		}
		fallthrough
	default:
		for _, child := range c.children(n, "element any "+modelNames) {
			p.parts = append(p.parts, c.particle(child))
		}
	}
	return p
}

func (c *compiler) complexType(n *tree.Node, t *datatype) {
	t.mixed, t.abstract, t.block = isTrue(n.Get("mixed")), isTrue(n.Get("abstract")), setting(n, "block", "blockDefault")
	parts := c.children(n, "simpleContent complexContent "+modelNames+attributeNames)
	if len(parts) > 0 && strings.HasSuffix(parts[0].Name.Local, "Content") {
		parts = c.derivation(parts[0], t)
	}
	for _, part := range parts {
		if slices.Contains(strings.Fields(modelNames), part.Name.Local) {
			if p := c.particle(part); p.most > 0 && (len(p.parts) > 0 || p.op == choice && p.least > 0) {
				t.content = p
			}
		}
	}
	c.addAttributes(t, parts, map[*tree.Node]bool{})
	for _, a := range t.base.attributes {
		t.addAttribute(a)
	}
	t.attributes = slices.DeleteFunc(t.attributes, func(a *attribute) bool { return a.prohibited })
	if t.method != "extension" {
		return
	}
	if t.anyAttribute = t.anyAttribute.combine(t.base.anyAttribute, true); t.content == nil {
		t.content, t.simple, t.mixed = t.base.content, t.base.simple, t.mixed || t.base.mixed
	} else if t.base.content != nil {
		t.content = &particle{least: 1, most: 1, parts: []*particle{t.base.content, t.content}}
	}
}

// derivation reads the base of a simpleContent or complexContent, and gives what it adds.
func (c *compiler) derivation(content *tree.Node, t *datatype) (parts []*tree.Node) {
	ways := c.children(content, "extension restriction")
	if len(ways) != 1 {
		c.fail(content, "it needs one extension or restriction")
	}
	n := ways[0]
	t.base, t.method, t.mixed = c.namedType(n, n.Get("base")), n.Name.Local, isTrue(content.Get("mixed")) || t.mixed && !content.Has("mixed")
	if content.Name.Local == "complexContent" {
		return c.children(n, modelNames+attributeNames)
	}
	parts, base := c.children(n, "simpleType"+attributeNames+facetNames), t.base
	if len(parts) > 0 && kindOf(parts[0]) == "type" {
		base = c.datatype(parts[0])
	}
	t.simple = c.restrict(c.needSimple(n, base), parts)
	return parts
}
