package xsd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const (
	instanceSpace = atom.Namespace + "-instance"
	// maxValue bounds one value that must be checked, and maxKept all IDs and keys.
	maxValue = 64 << 20
	maxKept  = 512 << 20
)

// Validator checks one document at a time, and gets faster with use.
type Validator struct {
	*Schema
	automaton
	scanner *scan.Scanner
	open    []frame
	text    []byte
	identities
}

type frame struct {
	name    *scan.Name
	scope   *scan.Binding
	element *element
	// datatype is nil where nothing is checked.
	*datatype
	state                     *term
	isNil, keepsText, hasText bool
}

// NewValidator gives a Validator, which is for one goroutine.
func (s *Schema) NewValidator() *Validator { return &Validator{Schema: s} }

// Validate reads all that the scanner has, and gives the first fault.
func (v *Validator) Validate(ctx context.Context, scanner *scan.Scanner) (err error) {
	defer tree.Catch(&err)
	v.scanner, v.open, v.identities = scanner, v.open[:0], identities{}
	defer func() { v.identities, v.text = identities{}, v.text[:0:min(cap(v.text), 1<<16)] }()
	for tokens := 1; ; tokens++ {
		kind, err := scanner.Next()
		if err == nil && tokens%256 == 0 {
			err = ctx.Err()
		}
		switch {
		case err != nil:
			return err
		case kind == scan.Start:
			v.start()
		case kind == scan.End:
			v.end()
		case kind == scan.Text:
			v.characters()
		case kind == scan.EOF:
			v.checkReferences()
			return nil
		}
	}
}

func (v *Validator) fail(format string, args ...any) {
	line, column := v.scanner.Position()
	tree.Fail("", "line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}

func expectation(t *term) string {
	if names := t.expected(nil, map[*term]bool{}); len(names) > 0 {
		return "expected is " + strings.Join(names, " or ")
	}
	return "no more elements are expected"
}

// declaration finds what declares the element that has begun, and how strictly.
func (v *Validator) declaration(name *scan.Name) (e *element, process string) {
	if len(v.open) == 0 {
		return v.elements[name.Key()], "strict"
	}
	parent := &v.open[len(v.open)-1]
	if parent.datatype == nil {
		return nil, "skip"
	} else if parent.simple != nil || parent.isNil || parent.element != nil && parent.element.fixed {
		v.fail("<%s> cannot hold the element <%s>", parent.name.Raw, name.Raw)
	}
	edge := v.follow(parent.state, name)
	if edge.to == nil {
		v.fail("%v is out of place in <%s>: %s", name.Key(), parent.name.Raw, expectation(parent.state))
	}
	if parent.state = edge.to; edge.element != nil {
		return edge.element, "strict"
	}
	return v.elements[name.Key()], edge.wildcard.process
}

func (v *Validator) start() {
	e, process := v.declaration(v.scanner.Name)
	v.open, v.text = append(v.open, frame{name: v.scanner.Name, scope: v.scanner.Scope}), v.text[:0]
	f := &v.open[len(v.open)-1]
	if process == "skip" {
		return
	} else if f.element = e; e != nil {
		f.datatype = e.datatype
	}
	for _, a := range v.scanner.Attrs {
		if a.Name.Space == instanceSpace {
			v.instanceAttribute(f, a.Name.Local, atom.Trim(string(a.Value)))
		}
	}
	switch {
	case f.datatype == nil && process == "strict":
		v.fail("the element %v is not declared", f.name.Key())
	case f.datatype == nil:
		f.datatype = v.types[schemaName("anyType")]
	case f.abstract || e != nil && e.isAbstract:
		v.fail("<%s> or its type is abstract", f.name.Raw)
	}
	if f.simple == nil {
		f.state = v.automaton.start(f.content)
	}
	v.enterConstraints(e)
	f.keepsText = e != nil && e.fixed || f.simple != nil && (len(v.targets) > 0 || !f.simple.allowsAll())
	v.checkAttributes(f)
}

func (t *simpleType) allowsAll() bool {
	return t.Type == atom.StringType && t.Allows == nil && len(t.facets) == 0
}

func (v *Validator) instanceAttribute(f *frame, name, value string) {
	switch name {
	case "nil":
		truth, ok := atom.Parse(value, atom.BooleanType)
		if f.isNil = truth == true && f.element != nil; !ok || f.element != nil && (!f.element.nillable || f.isNil && f.element.fixed) {
			v.fail("<%s> cannot have xsi:nil=%.40q", f.name.Raw, value)
		}
	case "type":
		prefix, local, _ := scan.SplitQName(value)
		space, declared := f.scope.Lookup(prefix)
		t := v.types[scan.Key{Space: space, Local: local}]
		if !declared || t == nil || f.element != nil && !t.derives(f.datatype, f.element.blocks) {
			v.fail("<%s> cannot have the type %.80s", f.name.Raw, value)
		}
		f.datatype = t
	case "schemaLocation", "noNamespaceSchemaLocation":
	default:
		v.fail("there is no attribute xsi:%s", name)
	}
}

// borrow reads bytes as a string, which must not be kept.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (v *Validator) checkAttributes(f *frame) {
	given := v.scanner.Attrs
	for _, a := range given {
		if a.Name.Space == scan.XMLNS || a.Name.Space == instanceSpace {
			continue
		}
		declared := v.attributeDeclaration(f, a.Name)
		if declared == nil {
			v.offer(a.Name.Key(), borrow(a.Value))
		} else {
			v.offer(declared.name, v.value(declared.simple, borrow(a.Value), &declared.preset, f, a.Name))
		}
	}
	for _, d := range f.attributes {
		if !d.required && (!d.set || len(v.targets) == 0) || slices.ContainsFunc(given, func(a scan.Attr) bool { return a.Name.Key() == d.name }) {
			continue
		} else if d.required {
			v.fail("<%s> lacks the attribute %v", f.name.Raw, d.name)
		}
		value, _ := d.simple.check(d.text, d.scope, true) // checked when it was compiled
		v.offer(d.name, value)
	}
}

func (v *Validator) attributeDeclaration(f *frame, name *scan.Name) *attribute {
	for _, declared := range f.attributes {
		if name.Is(declared.name.Space, declared.name.Local) {
			return declared
		}
	}
	global := v.attributes[name.Key()]
	if !f.anyAttribute.allows(name.Space) || global == nil && f.anyAttribute.process == "strict" {
		v.fail("<%s> cannot have the attribute %s", f.name.Raw, name.Raw)
	} else if f.anyAttribute.process == "skip" {
		return nil
	}
	return global
}

// value checks the text of f or, if it is named, of an attribute of f.
func (v *Validator) value(t *simpleType, text string, p *preset, f *frame, attribute *scan.Name) atom.Value {
	value, err := t.check(text, f.scope, p.fixed || len(v.targets) > 0)
	if err == nil && p.fixed && text != p.text {
		if fixed, _ := t.check(p.text, p.scope, true); string(identity(nil, fixed)) != string(identity(nil, value)) {
			err = fmt.Errorf("%.80q is not the fixed value %.80q", text, p.text)
		}
	}
	if err != nil && attribute != nil {
		v.fail("the attribute %s of <%s>: %v", attribute.Raw, f.name.Raw, err)
	} else if err != nil {
		v.fail("<%s>: %v", f.name.Raw, err)
	}
	v.noteIDs(t, text)
	return value
}

func (v *Validator) characters() {
	f, text := &v.open[len(v.open)-1], v.scanner.Text
	switch f.hasText = true; {
	case f.datatype == nil:
	case f.isNil || f.simple == nil && !f.mixed && (f.content == nil || !scan.IsBlank(text)):
		v.fail("<%s> cannot hold the text %.40q", f.name.Raw, text)
	case f.keepsText:
		if v.text = append(v.text, text...); len(v.text) > maxValue {
			v.fail("the value of <%s> is over %d MB", f.name.Raw, maxValue>>20)
		}
	}
}

func (v *Validator) end() {
	f, p, text := &v.open[len(v.open)-1], &preset{}, borrow(v.text)
	if f.element != nil {
		p = &f.element.preset
	}
	if !f.hasText {
		text = p.text
	}
	switch {
	case f.datatype == nil || f.isNil:
	case f.simple != nil && f.keepsText:
		v.offer(scan.Key{}, v.value(f.simple, text, p, f, nil))
	case f.simple != nil:
	case f.state == nil || !f.state.complete:
		v.fail("<%s> ends too early: %s", f.name.Raw, expectation(f.state))
	case p.fixed && text != p.text:
		v.fail("<%s> does not have the fixed value %.80q", f.name.Raw, p.text)
	}
	v.leaveConstraints()
	v.open = v.open[:len(v.open)-1]
}
