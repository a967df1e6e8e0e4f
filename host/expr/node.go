package expr

// evaluator is a compiled piece's code. Helpers that make one are marked noinline:
// Go inlines nothing into the closures of a function that was itself inlined.
type evaluator func(scope) value

// node is a compiled piece of an expression, with what the compiler knows of it.
type node struct {
	site
	eval evaluator
	kind kind
	// cased is set for toUpper and toLower.
	cased *casedText
	// name is set for the look-up of a constant name that is none of the facts.
	name string

	isConstant  bool
	isClock     bool // now()
	isUnquoted  bool // an argument written as ${…}
	isAttribute bool // a bare lookup, before which NiFi treats $$ differently
	isReduction bool // a join or a count
	isReduced   bool // a whole all… expression that ends in one
}

func constant(v value, k kind, offset int) node {
	return node{site: site{offset: offset}, kind: k, isConstant: true, eval: func(scope) value { return v }}
}

// operand is an argument that costs no call when it is constant, as most are.
type operand struct {
	eval  evaluator
	fixed value
}

func (n node) operand() *operand {
	if n.isConstant {
		return &operand{fixed: n.eval(scope{})}
	}
	return &operand{eval: n.eval}
}

func (o *operand) get(s scope) value {
	if o.eval == nil {
		return o.fixed
	}
	return o.eval(s)
}

// attribute looks up the name that a node gives.
func (p *Program) attribute(name node) node {
	n := node{site: name.site, kind: kindText, isAttribute: true}
	if name.isConstant {
		if key := name.eval(scope{}).text; trim(key) != "" {
			p.names = append(p.names, key)
			if fact := facts[key]; fact != nil {
				n.eval = func(s scope) value { return s.lookup(key, fact) }
			} else {
				n.name, n.eval = key, plainLookup(key)
			}
			return n
		}
	}
	p.computesNames = true
	n.eval = func(s scope) value {
		key := name.eval(s)
		if key.isNull() {
			return key
		}
		found := s.lookup(key.text, facts[key.text])
		if found.isNull() && trim(key.text) == "" {
			name.fail("the attribute's name is blank")
		}
		return found
	}
	return n
}

// plainLookup spares a call where the FlowFile has the name, as it mostly does.
//
//go:noinline
func plainLookup(name string) evaluator {
	return func(s scope) value {
		if s.extra == nil && s.flowFile != nil {
			if found, ok := s.flowFile.Lookup(name); ok {
				return text(found)
			}
			s.flowFile = nil
		}
		return s.lookup(name, nil)
	}
}

func (c *compiler) parameter(t token) node {
	slot := len(c.parameters)
	c.parameters = append(c.parameters, t.text)
	return node{site: site{offset: t.offset}, kind: kindText, eval: func(s scope) value { return s.frame.parameters[slot] }}
}
