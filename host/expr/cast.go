package expr

import (
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// as converts a node to the kind that a function wants, or fails at the given
// site where NiFi has no such conversion.
func (n node) as(wanted kind, at site, dialect sdk.Dialect) node {
	if n.isReduced && n.kind == kindText && (wanted == kindText || wanted == kindBoolean) {
		at.fail("the result of join cannot be used here; wrap it in ${literal(…)}")
	}
	if wanted == kindAny || wanted == n.kind {
		return n
	}
	if wanted == kindNumber && (n.kind == kindWhole || n.kind == kindDecimal) {
		return node{site: n.site, kind: wanted, eval: n.eval, isConstant: n.isConstant}
	}
	convert := at.conversion(n.kind, wanted, dialect)
	if convert == nil {
		at.fail("%v cannot be used as %v", n.kind, wanted)
	}
	if n.isConstant && n.kind != kindText {
		return constant(convert(n.eval(scope{})), wanted, n.offset)
	}
	source := n.eval
	return node{site: n.site, kind: wanted, eval: func(s scope) value {
		v := source(s)
		if v.isNull() {
			return v
		}
		return convert(v)
	}}
}

func (at *site) conversion(from, to kind, dialect sdk.Dialect) func(value) value {
	switch {
	case to == kindText:
		return func(v value) value { return text(v.String()) }
	case to == kindBoolean && from == kindText:
		return func(v value) value { return boolean(strings.EqualFold(trim(v.text), "true")) }
	case to == kindBoolean, from == kindBoolean, from == kindInstant && to == kindDecimal:
		return nil
	case to == kindNumber:
		return at.toNumber
	case to == kindWhole:
		return at.toWhole
	case to == kindDate:
		return at.toDate(dialect)
	case to == kindInstant:
		return at.toInstant
	}
	return func(v value) value {
		if v = at.toNumber(v); v.isNull() {
			return v
		}
		return decimal(v.float())
	}
}

func (at *site) toNumber(v value) value {
	switch v.kind {
	case kindText:
		return at.parseNumber(v.text)
	case kindDate:
		return whole(v.bits)
	case kindInstant:
		return whole(at.sinceEpoch(v.time(), time.Millisecond))
	default:
		return v
	}
}

func (at *site) toWhole(v value) value {
	if v = at.toNumber(v); v.kind == kindDecimal {
		return whole(truncate(v.float()))
	}
	return v
}
