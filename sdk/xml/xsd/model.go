package xsd

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

type operator uint8

const (
	sequence operator = iota
	choice
	interleave
	repeat
	leaf
	done
)

const (
	maxTerms = 100_000
	maxEdges = 24
	maxSteps = 100_000
)

type shape struct {
	op          operator
	a, b        *term
	least, most int
	particle    *particle
}

// term is what an element's content may yet be. Nil is what nothing satisfies.
// Terms are derived as they are needed, so large counts cost nothing ahead.
type term struct {
	shape
	// complete means that the content may end here.
	complete bool
	edges    []edge
}

type edge struct {
	name     *scan.Name
	to       *term
	element  *element
	wildcard *wildcard
}

// automaton holds the terms that one Validator has met.
type automaton struct {
	terms  map[shape]*term
	starts map[*particle]*term
	steps  int
}

func (m *automaton) term(s shape) *term {
	if m.terms[s] == nil {
		t := &term{shape: s, complete: s.op == done}
		switch s.op {
		case sequence, interleave:
			t.complete = s.a.complete && s.b.complete
		case choice:
			t.complete = s.a.complete || s.b.complete
		case repeat:
			t.complete = s.least == 0 || s.a.complete
		}
		m.terms[s] = t
	}
	return m.terms[s]
}

func (m *automaton) join(op operator, a, b *term) *term {
	switch {
	case op == choice && (a == nil || b.offers(a)):
		return b
	case op == choice && (b == nil || a.offers(b)):
		return a
	case a == nil || b == nil:
		return nil
	case op != choice && a.op == done:
		return b
	case op != choice && b.op == done:
		return a
	}
	return m.term(shape{op: op, a: a, b: b})
}

func (t *term) offers(other *term) bool {
	return t == other || t != nil && t.op == choice && (t.a == other || t.b.offers(other))
}

func (m *automaton) repeated(t *term, least, most int) *term {
	switch {
	case most == 0 || t == nil && least == 0:
		return m.term(shape{op: done})
	case t == nil || least == 1 && most == 1:
		return t
	}
	return m.term(shape{op: repeat, a: t, least: least, most: most})
}

func (m *automaton) start(p *particle) (t *term) {
	if m.starts == nil {
		m.terms, m.starts = map[shape]*term{}, map[*particle]*term{}
	} else if known, ok := m.starts[p]; ok {
		return known
	}
	switch {
	case p == nil:
		t, m.starts[p] = m.term(shape{op: done}), m.term(shape{op: done})
		return t
	case p.element != nil || p.wildcard != nil:
		t = m.term(shape{op: leaf, particle: p})
	case p.op != choice:
		t = m.term(shape{op: done})
	}
	for _, part := range slices.Backward(p.parts) {
		t = m.join(p.op, m.start(part), t)
	}
	m.starts[p] = m.repeated(t, p.least, p.most)
	return m.starts[p]
}

// follow gives where a child leads from t, and what declares it.
func (m *automaton) follow(t *term, name *scan.Name) edge {
	if t == nil {
		return edge{}
	}
	for i := range t.edges {
		if e := &t.edges[i]; e.name == name || e.name.Is(name.Space, name.Local) {
			return *e
		}
	}
	if len(m.terms) > maxTerms {
		for _, old := range m.terms {
			old.edges = nil
		}
		clear(m.terms)
		clear(m.starts)
	}
	e := edge{name: name}
	m.steps = 0
	if e.to = m.derive(t, &e); len(t.edges) < maxEdges {
		t.edges = append(t.edges, e)
	}
	return e
}

func (m *automaton) derive(t *term, e *edge) *term {
	if m.steps++; m.steps > maxSteps {
		tree.Fail("", "the schema's content model is too ambiguous to check")
	}
	switch t.op {
	case leaf:
		switch declared := t.particle.element; {
		case declared == nil && t.particle.wildcard.allows(e.name.Space):
			e.wildcard = t.particle.wildcard
		case declared != nil && declared.name == e.name.Key():
			e.element = declared
		case declared != nil && declared.substitutes[e.name.Key()] != nil:
			e.element = declared.substitutes[e.name.Key()]
		default:
			return nil
		}
		return m.term(shape{op: done})
	case sequence:
		first := m.join(sequence, m.derive(t.a, e), t.b)
		if !t.a.complete {
			return first
		}
		return m.join(choice, first, m.derive(t.b, e))
	case choice:
		return m.join(choice, m.derive(t.a, e), m.derive(t.b, e))
	case interleave:
		return m.join(choice, m.join(interleave, m.derive(t.a, e), t.b), m.join(interleave, t.a, m.derive(t.b, e)))
	case repeat:
		most := t.most
		if most != unbounded {
			most--
		}
		return m.join(sequence, m.derive(t.a, e), m.repeated(t.a, max(t.least-1, 0), most))
	}
	return nil
}

// expected lists the first few names that may come next.
func (t *term) expected(names []string, seen map[*term]bool) []string {
	if t == nil || seen[t] || len(names) >= 10 {
		return names
	}
	switch seen[t] = true; {
	case t.op == leaf && t.particle.element != nil:
		return append(names, t.particle.element.name.String())
	case t.op == leaf:
		return append(names, "an element of an allowed namespace")
	case t.op == sequence && !t.a.complete:
		return t.a.expected(names, seen)
	}
	return t.b.expected(t.a.expected(names, seen), seen)
}
