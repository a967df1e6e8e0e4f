package xsd

import (
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// constraint is an xs:unique, xs:key or xs:keyref.
type constraint struct {
	kind, name string
	selector   []path
	fields     [][]path
	refers     scan.Key
	target     *constraint
	isReferred bool
}

// path is one in XML Schema's small part of XPath. In its names, "*" stands for any.
type path struct {
	anyDepth  bool
	steps     []scan.Key
	attribute scan.Key
}

func (c *compiler) constraint(n *tree.Node) *constraint {
	k := &constraint{kind: n.Name.Local, name: n.Get("name")}
	for _, child := range c.children(n, "selector field") {
		if child.Name.Local == "selector" {
			k.selector = c.paths(child)
		} else {
			k.fields = append(k.fields, c.paths(child))
		}
	}
	if k.selector == nil || k.fields == nil {
		c.fail(n, "it needs a selector and a field")
	} else if k.kind == "keyref" {
		k.refers = c.reference(n, n.Get("refer"))
	}
	c.constraints[c.nameOf(n)] = k
	return k
}

func (c *compiler) linkConstraints() {
	for _, k := range c.constraints {
		if k.kind != "keyref" {
			continue
		} else if k.target = c.constraints[k.refers]; k.target == nil || len(k.target.fields) != len(k.fields) {
			tree.Fail("", "the keyref %s needs a key %v of as many fields", k.name, k.refers)
		}
		k.target.isReferred = true
	}
}

func (c *compiler) paths(n *tree.Node) (all []path) {
	text := strings.NewReplacer("child::", "", "attribute::", "@").Replace(strings.Join(atom.Fields(n.Get("xpath")), ""))
	for alternative := range strings.SplitSeq(text, "|") {
		var p path
		alternative, p.anyDepth = strings.CutPrefix(alternative, ".//")
		for step := range strings.SplitSeq(alternative, "/") {
			test, isAttribute := strings.CutPrefix(step, "@")
			prefix, _, ok := scan.SplitQName(strings.Replace(test, "*", "any", 1))
			name := scan.Key{Local: strings.TrimPrefix(test, prefix+":")}
			if prefix != "" {
				name.Space, ok = n.Scope.Lookup(prefix)
			} else if test == "*" {
				name.Space = "*"
			}
			switch {
			case step == ".":
			case !ok || p.attribute.Local != "":
				c.fail(n, "%q is not a path that a schema allows", n.Get("xpath"))
			case isAttribute:
				p.attribute = name
			default:
				p.steps = append(p.steps, name)
			}
		}
		all = append(all, p)
	}
	return all
}

func fits(test, name scan.Key) bool {
	return (test.Local == name.Local || test.Local == "*" && name.Local != "") && (test.Space == name.Space || test.Space == "*")
}

// reaches reports whether a path leads through the open elements, and on to the attribute if there is one.
func reaches(paths []path, open []frame, attribute scan.Key) bool {
	return slices.ContainsFunc(paths, func(p path) bool {
		extra := len(open) - len(p.steps)
		return (extra == 0 || extra > 0 && p.anyDepth) && fits(p.attribute, attribute) &&
			slices.EqualFunc(p.steps, open[extra:], func(test scan.Key, f frame) bool { return fits(test, f.name.Key()) })
	})
}

// table holds the values that a constraint has met inside one element, with their spellings.
type table struct {
	*constraint
	depth int
	rows  map[string]string
}

// target is a selected element, whose fields are being gathered.
type target struct {
	*table
	depth             int
	values, spellings []string
}

// identities is what IDs and identity constraints must remember.
type identities struct {
	tables []*table
	// ended holds the keys of closed elements, for the keyrefs around them.
	ended           []*table
	targets         []target
	ids, references map[string]bool
	kept            int
}

func (v *Validator) keep(size int) {
	if v.kept += size + 64; v.kept > maxKept {
		v.fail("its IDs and keys need more than %d MB", maxKept>>20)
	}
}

func (v *Validator) enterConstraints(e *element) {
	if e != nil {
		for _, k := range e.constraints {
			v.tables = append(v.tables, &table{k, len(v.open), map[string]string{}})
		}
	}
	for _, t := range v.tables {
		if reaches(t.selector, v.open[t.depth:], scan.Key{}) {
			v.keep(0)
			v.targets = append(v.targets, target{t, len(v.open), make([]string, len(t.fields)), make([]string, len(t.fields))})
		}
	}
}

// offer gives the fields the value of the open element, or of its attribute.
func (v *Validator) offer(attribute scan.Key, value atom.Value) {
	for _, t := range v.targets {
		for i, field := range t.fields {
			if !reaches(field, v.open[t.depth:], attribute) {
				continue
			} else if t.values[i] != "" {
				v.fail("a field of the %s %s has several values", t.kind, t.name)
			}
			t.values[i], t.spellings[i] = string(identity(nil, value)), strings.Clone(atom.String(value))
			v.keep(2 * len(t.values[i]))
		}
	}
}

func (v *Validator) leaveConstraints() {
	depth := len(v.open)
	for last := len(v.targets) - 1; last >= 0 && v.targets[last].depth == depth; last-- {
		v.addRow(v.targets[last])
		v.targets = v.targets[:last]
	}
	first := len(v.tables)
	for ; first > 0 && v.tables[first-1].depth == depth; first-- {
		if v.tables[first-1].isReferred {
			v.ended = append(v.ended, v.tables[first-1])
		}
	}
	for _, t := range v.tables[first:] {
		if t.target != nil {
			v.checkKeyref(t)
		}
	}
	if v.tables = v.tables[:first]; len(v.ended) > 0 && v.ended[len(v.ended)-1].depth >= depth {
		v.liftKeys(depth)
	}
}

// liftKeys hands the keys of the element that ends to its parent.
func (v *Validator) liftKeys(depth int) {
	kept := v.ended[:0]
	for _, t := range v.ended {
		t.depth = min(t.depth, depth-1)
		if i := slices.IndexFunc(kept, func(other *table) bool { return other.constraint == t.constraint && other.depth == t.depth }); i >= 0 {
			maps.Copy(kept[i].rows, t.rows)
		} else {
			kept = append(kept, t)
		}
	}
	v.ended = kept
}

func (v *Validator) addRow(t target) {
	if slices.Contains(t.values, "") {
		if t.kind == "key" {
			v.fail("a field of the key %s is missing", t.name)
		}
		return
	}
	row, spelling := strings.Join(t.values, ""), strings.Join(t.spellings, ", ")
	if _, repeated := t.rows[row]; repeated && t.kind != "keyref" {
		v.fail("the %s %s has %.80q twice", t.kind, t.name, spelling)
	}
	t.rows[row] = spelling
}

func (v *Validator) checkKeyref(t *table) {
	for row, spelling := range t.rows {
		if !slices.ContainsFunc(v.ended, func(keys *table) bool {
			_, found := keys.rows[row]
			return found && keys.constraint == t.target && keys.depth >= t.depth
		}) {
			v.fail("the keyref %s has %.80q, which the key %s lacks", t.name, spelling, t.target.name)
		}
	}
}

func (v *Validator) noteIDs(t *simpleType, text string) {
	if t.item != nil {
		t = t.item
	}
	if t.Name != "ID" && t.Name != "IDREF" {
		return
	} else if v.ids == nil {
		v.ids, v.references = map[string]bool{}, map[string]bool{}
	}
	for _, id := range atom.Fields(strings.Clone(text)) {
		if v.keep(len(id)); t.Name == "IDREF" {
			v.references[id] = true
		} else if v.ids[id] {
			v.fail("the ID %.80q is used twice", id)
		} else {
			v.ids[id] = true
		}
	}
}

func (v *Validator) checkReferences() {
	for id := range v.references {
		if !v.ids[id] {
			v.fail("no element has the ID %.80q", id)
		}
	}
}
