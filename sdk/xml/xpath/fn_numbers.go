package xpath

import (
	"math"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func roundHalfUp(f float64) float64 {
	rounded := math.Floor(f)
	if f-rounded >= 0.5 {
		rounded++
	}
	return math.Copysign(rounded, f)
}

// rounding is a function that keeps its argument's type, and may take a number of places.
func rounding(most int, inexact func(float64) float64, exact func(decimal.Decimal) decimal.Decimal) builtin {
	return scalar(1, most, func(c *Context, a *call) Item {
		v, places := a.number(c, 0), int32(0)
		if a.has(1) {
			places = int32(max(-atom.MaxDigits, min(a.integer(c, 1), atom.MaxDigits)))
		}
		if v == nil {
			return nil
		}
		t := atom.TypeOf(v)
		if f := atom.ToDouble(v); t >= atom.FloatType && (places == 0 || f == 0 || math.IsNaN(f) || math.IsInf(f, 0)) {
			return atom.Cast(inexact(f), t)
		}
		return c.countedValue(atom.Cast(atom.Decimal{Decimal: exact(atom.ToDecimal(v).Shift(places)).Shift(-places)}, t))
	})
}

func numberFunctions() library {
	return library{
		"number":             scalar(1, 1, func(c *Context, a *call) Item { return c.Number(a.one(c, 0)) }).orContext(),
		"abs":                rounding(1, math.Abs, decimal.Decimal.Abs),
		"floor":              rounding(1, math.Floor, decimal.Decimal.Floor),
		"ceiling":            rounding(1, math.Ceil, decimal.Decimal.Ceil),
		"round":              rounding(2, roundHalfUp, func(d decimal.Decimal) decimal.Decimal { return d.Add(decimal.New(5, -1)).Floor() }),
		"round-half-to-even": rounding(2, math.RoundToEven, func(d decimal.Decimal) decimal.Decimal { return d.RoundBank(0) }),
		"sum": scalar(1, 2, func(c *Context, a *call) Item {
			if s := a.seq(c, 0); len(s) > 0 {
				return c.sum(s)
			} else if a.has(1) {
				return c.Atomize(a.one(c, 1))
			}
			return int64(0)
		}),
		"avg": scalar(1, 1, func(c *Context, a *call) Item {
			if s := a.seq(c, 0); len(s) > 0 {
				return atom.Divide.Apply(c.sum(s), int64(len(s)))
			}
			return nil
		}),
		"min":           extreme(atom.Less),
		"max":           extreme(atom.Greater),
		"format-number": {least: 2, most: 3, compile: formatNumber},
		"format-integer": textual(2, 3, func(c *Context, a *call) string {
			if a.requireEnglish(c, 2); a.one(c, 0) == nil {
				return ""
			}
			return c.counted(formatInteger(int64(a.integer(c, 0)), a.str(c, 1)))
		}),
	}
}

func (c *Context) summand(item Item) atom.Value {
	if isLoose(atom.TypeOf(item)) {
		return strictNumber(c.StringOf(item))
	}
	return item
}

func (c *Context) sum(s Seq) atom.Value {
	total := c.summand(s[0])
	if t := atom.TypeOf(total); !t.IsNumeric() && !t.IsDuration() {
		tree.Fail("FORG0006", "an %v cannot be summed", t)
	}
	for _, item := range s[1:] {
		total = c.countedValue(atom.Add.Apply(total, c.summand(item)))
	}
	return total
}

func extreme(wanted atom.Order) builtin {
	return scalar(1, 1, func(c *Context, a *call) (best Item) {
		widest := atom.DecimalType
		for _, item := range a.seq(c, 0) {
			v := c.summand(item)
			if t := atom.TypeOf(v); t.IsNumeric() {
				widest = max(widest, t)
			}
			if best == nil || order(v, best, true) == wanted || atom.IsNaN(v) {
				best = v
			}
		}
		if widest > atom.DecimalType {
			return atom.Cast(best, widest)
		}
		return best
	}).withCollation()
}

func mathFunctions() library {
	all := library{"math:pi": scalar(0, 0, func(*Context, *call) Item { return math.Pi })}
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "exp": math.Exp, "exp10": func(x float64) float64 { return math.Pow(10, x) }, "log": math.Log, "log10": math.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	} {
		all["math:"+name] = scalar(1, 1, func(c *Context, a *call) Item {
			if v := a.number(c, 0); v != nil {
				return f(atom.ToDouble(v))
			}
			return nil
		})
	}
	for name, f := range map[string]func(x, y float64) float64{"pow": math.Pow, "atan2": math.Atan2} {
		all["math:"+name] = scalar(2, 2, func(c *Context, a *call) Item {
			if v := a.number(c, 0); v != nil {
				return f(atom.ToDouble(v), a.double(c, 1))
			}
			return nil
		})
	}
	return all
}
