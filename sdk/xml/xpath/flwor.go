package xpath

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// clause runs what follows it once for each binding of its variables.
type clause func(next func(*Context)) func(*Context)

// tuple is one binding of a FLWOR's variables, kept to be sorted or grouped.
type tuple struct {
	variables []Seq
	keys      []atom.Value
}

func chain(clauses []clause, last func(*Context)) func(*Context) {
	if len(clauses) > 10*maxNesting {
		tree.Fail("", "a FLWOR has more than %d clauses", 10*maxNesting)
	}
	for _, each := range slices.Backward(clauses) {
		last = each(last)
	}
	return func(c *Context) {
		c.depth += len(clauses)
		last(c)
		c.depth -= len(clauses)
	}
}

func letClause(slot int, value *Expr) clause {
	return func(next func(*Context)) func(*Context) {
		return func(c *Context) {
			mark := c.Mark()
			c.Set(slot, value.Seq(c))
			top := c.Mark()
			next(c)
			c.Drop(mark, top)
		}
	}
}

func (p *parser) declaredType() *SeqType {
	if p.xquery && p.take("as") {
		return p.seqType()
	}
	return nil
}

func (p *parser) flwor() *Expr {
	height := p.Height()
	defer p.Forget(height)
	var clauses []clause
	for !p.take("return") {
		switch {
		case p.take("for"):
			for more := true; more; more = p.take(",") {
				clauses = append(clauses, p.forClause())
			}
		case p.take("let"):
			for more := true; more; more = p.take(",") {
				name, t := p.variableName(), p.declaredType()
				p.expect(":=")
				value := t.checked(p.single(), "XPTY0004")
				clauses = append(clauses, letClause(p.Declare(name), Deferred(name, value)))
			}
		case !p.xquery:
			p.expect("return")
		case p.take("where"):
			clauses = append(clauses, whereClause(p.single()))
		case p.take("order", "by"), p.take("stable", "order", "by"):
			clauses = []clause{p.orderClause(clauses, height)}
		case p.take("group", "by"):
			clauses = []clause{p.groupClause(clauses, height)}
		case p.take("count"):
			clauses = []clause{p.countClause(clauses, height)}
		default:
			p.expect("return")
		}
	}
	return Writer(chain(clauses, p.single().Write))
}

func whereClause(condition *Expr) clause {
	return func(next func(*Context)) func(*Context) {
		return func(c *Context) {
			if condition.Test(c) {
				next(c)
			}
		}
	}
}

func (p *parser) forClause() clause {
	name, t, counter := p.variableName(), p.declaredType(), scan.Key{}
	allowsEmpty := p.xquery && p.take("allowing", "empty")
	if p.xquery && p.take("at") {
		counter = p.variableName()
	}
	p.expect("in")
	source := p.single()
	slot, counterSlot := p.Declare(name), p.Declare(counter)
	return func(next func(*Context)) func(*Context) {
		bind := func(c *Context, value Seq, position int) {
			if c.Set(slot, value); t != nil {
				t.require(value, "XPTY0004")
			}
			if counter.Local != "" {
				c.Set(counterSlot, Seq{int64(position)})
			}
			next(c)
		}
		return func(c *Context) {
			mark := c.Mark()
			items := source.Seq(c)
			top := c.Mark()
			for i := range items {
				bind(c, items[i:i+1], i+1)
			}
			if allowsEmpty && len(items) == 0 {
				bind(c, nil, 0)
			}
			c.Drop(mark, top)
		}
	}
}

// barrier gathers all the tuples of the clauses so far, and passes on those that arrange gives.
func (p *parser) barrier(before []clause, height int, keys []*Expr, arrange func(*Context, []tuple) []tuple) clause {
	width := p.Height() - height
	gather := chain(before, func(c *Context) {
		c.Spend(64 + 24*width)
		t := tuple{make([]Seq, width), make([]atom.Value, len(keys))}
		for i := range t.variables {
			t.variables[i] = c.Keep(c.locals[c.frame+height+i])
		}
		for i, key := range keys {
			t.keys[i] = c.Atomize(key.One(c, false))
		}
		c.tuples = append(c.tuples, t)
	})
	return func(next func(*Context)) func(*Context) {
		return func(c *Context) {
			outer := c.tuples
			c.tuples = nil
			c.enter()
			gather(c)
			c.depth--
			tuples := c.tuples
			c.tuples = outer
			for _, t := range arrange(c, tuples) {
				copy(c.locals[c.frame+height:], t.variables)
				next(c)
			}
		}
	}
}

// Ordering is how one sort key compares.
type Ordering struct{ Descending, EmptyGreatest bool }

// Compare orders two keys, either of which may be nil.
func (o Ordering) Compare(a, b atom.Value) int {
	rank := func(v atom.Value) int {
		if v == nil {
			return 0
		} else if atom.IsNaN(v) {
			return 1
		}
		return 2
	}
	ra, rb := rank(a), rank(b)
	sign := cmp.Compare(ra, rb)
	if ra == 2 && rb == 2 {
		sign = cmp.Compare(order(a, b, true), atom.Equal)
	} else if o.EmptyGreatest {
		sign = -sign
	}
	if o.Descending {
		return -sign
	}
	return sign
}

// SortedIndexes gives the numbers below count in the order of compare, with equal ones as they were.
func (c *Context) SortedIndexes(count int, compare func(a, b int) int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortFunc(indexes, func(a, b int) int {
		c.Work(1)
		return cmp.Or(compare(a, b), a-b)
	})
	return indexes
}

func (p *parser) orderClause(before []clause, height int) clause {
	var keys []*Expr
	var orderings []Ordering
	for more := true; more; more = p.take(",") {
		keys = append(keys, p.single())
		o := Ordering{Descending: !p.take("ascending") && p.take("descending")}
		o.EmptyGreatest = p.take("empty", "greatest") || !p.take("empty", "least") && p.emptyGreatest
		if orderings = append(orderings, o); p.take("collation") {
			RequireCodepoints(p.stringLiteral())
		}
	}
	return p.barrier(before, height, keys, func(c *Context, tuples []tuple) []tuple {
		sorted := make([]tuple, len(tuples))
		for to, from := range c.SortedIndexes(len(tuples), func(a, b int) (sign int) {
			for i := 0; i < len(keys) && sign == 0; i++ {
				sign = orderings[i].Compare(tuples[a].keys[i], tuples[b].keys[i])
			}
			return sign
		}) {
			sorted[to] = tuples[from]
		}
		return sorted
	})
}

func (p *parser) countClause(before []clause, height int) clause {
	own := p.Declare(p.variableName()) - height
	return p.barrier(before, height, nil, func(_ *Context, tuples []tuple) []tuple {
		for i, t := range tuples {
			t.variables[own] = Seq{int64(i + 1)}
		}
		return tuples
	})
}

func (p *parser) groupClause(before []clause, height int) clause {
	var keys []*Expr
	var grouping []int
	for more := true; more; more = p.take(",") {
		name := p.variableName()
		value := p.variable
		if p.take(":=") {
			given := p.single()
			value = func(scan.Key) *Expr { return given }
		}
		atomized := p.builtin("data", []*Expr{value(name)})
		slot := p.Declare(name)
		before, keys, grouping = append(before, letClause(slot, atomized)), append(keys, p.variable(name)), append(grouping, slot-height)
	}
	return p.barrier(before, height, keys, func(_ *Context, tuples []tuple) (groups []tuple) {
		known, identity := map[string]int{}, []byte(nil)
		for _, t := range tuples {
			identity = identity[:0]
			for _, key := range t.keys {
				identity = atom.KeyOf(key).AppendTo(append(identity, byte(min(atom.TypeOf(key), 1))))
			}
			at, found := known[string(identity)]
			if !found {
				known[string(identity)], groups = len(groups), append(groups, t)
				continue
			}
			for i, value := range t.variables {
				if all := &groups[at].variables[i]; failureOf(value) != nil {
					*all = value
				} else if !slices.Contains(grouping, i) && failureOf(*all) == nil {
					*all = append(*all, value...)
				}
			}
		}
		return groups
	})
}
