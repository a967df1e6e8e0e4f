package expr

import "strings"

// loop evaluates the rest of an expression once for each of several values.
type loop struct {
	site
	any        bool
	values     func(scope) []value // never empty
	reductions int
}

// reduction is a join or a count in progress.
type reduction struct {
	count  int64
	joined strings.Builder
}

// around wraps the functions that follow the selector.
func (l *loop) around(body node) node {
	n := node{site: l.site, kind: body.kind}
	switch {
	case body.kind == kindBoolean:
		n.eval = func(s scope) value { return boolean(l.test(s, body.eval)) }
	case l.any:
		l.fail("the expression must end in a function that gives a boolean")
	case !body.isReduction:
		l.fail("the expression must end in join, count or a function that gives a boolean")
	default:
		n.isReduced = true
		n.eval = func(s scope) (result value) {
			items, inner := l.start(s)
			for _, inner.frame.item = range items {
				l.checkTime(inner)
				result = body.eval(inner)
			}
			return result
		}
	}
	return n
}

func (l *loop) start(s scope) ([]value, scope) {
	items, inner := l.values(s), s.nested()
	if inner.frame.spent.loopValues += len(items); inner.frame.spent.loopValues > maxLoopValues {
		l.fail("there are more values than the limit of %d", maxLoopValues)
	}
	inner.frame.reductions = make([]reduction, l.reductions)
	return items, inner
}

func (l *loop) test(s scope, predicate evaluator) bool {
	items, inner := l.start(s)
	for i, item := range items {
		inner.frame.item = item
		l.checkTime(inner)
		switch result := predicate(inner); {
		case result.isNull():
			// In NiFi only the first value's null decides.
			if i == 0 {
				return false
			}
		case result.isTrue() == l.any:
			return l.any
		}
	}
	return !l.any
}

func reducingFunctions() family {
	return family{
		"count": {subject: kindAny, result: kindWhole, reduces: true, build: count},
		"join":  {subject: kindText, args: []kind{kindText}, result: kindText, reduces: true, build: join},
	}
}

// reduction gives access to a call's running total. With no loop there is one
// value, so each evaluation starts afresh.
func (c *call) reduction() func(scope) *reduction {
	if c.loop == nil {
		return func(scope) *reduction { return new(reduction) }
	}
	slot := c.loop.reductions
	c.loop.reductions++
	return func(s scope) *reduction { return &s.frame.reductions[slot] }
}

func count(c *call) evaluator {
	total := c.reduction()
	return func(s scope) value {
		r := total(s)
		if v := c.subject.eval(s); !v.isNull() && !v.isFalse() {
			r.count++
		}
		return whole(r.count)
	}
}

func join(c *call) evaluator {
	total := c.reduction()
	return func(s scope) value {
		r, item, delimiter := total(s), c.subject.eval(s), c.args[0].eval(s)
		if r.count++; r.count > 1 {
			r.joined.WriteString(delimiter.orNullText())
		}
		r.joined.WriteString(item.text)
		c.fits(int64(r.joined.Len()))
		return text(r.joined.String())
	}
}

// orNullText spells null as Java's string conversion does.
func (v value) orNullText() string {
	if v.isNull() {
		return "null"
	}
	return v.String()
}
