package jolt

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// toNumber reads a string as Java's parseLong does, or else its parseDouble.
func toNumber(v value) value {
	if v.IsNumber() {
		return v
	}
	if v.Kind != jsontree.String {
		return value{}
	}
	if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return jsontree.NewInteger(n)
	}
	if f, ok := javatext.ParseDouble(v.Text); ok {
		return jsontree.NewDouble(f)
	}
	return value{}
}

func toWhole(as func(int64) value) func(value) value {
	return func(v value) value {
		if n, ok := toNumber(v).Whole(); ok {
			return as(n)
		}
		return value{}
	}
}

func toDouble(v value) value {
	if v = toNumber(v); v.IsNumber() && v.Kind != jsontree.Double {
		return jsontree.NewDouble(v.Float())
	}
	return v
}

func abs(v value) value {
	v = toNumber(v)
	v.Text = strings.TrimPrefix(v.Text, "-")
	return v
}

func numbers(list []value) (found []value) {
	for _, v := range list {
		if v = toNumber(v); v.IsNumber() {
			found = append(found, v)
		}
	}
	return found
}

func compareNumbers(a, b value) int {
	if m, ok := a.Whole(); ok && a.Kind != jsontree.Double && b.Kind != jsontree.Double {
		if n, ok := b.Whole(); ok {
			return cmp.Compare(m, n)
		}
	}
	return cmp.Compare(a.Float(), b.Float())
}

// extreme gives the least number for a sign of -1, or the greatest for 1. Of equals it prefers an integer.
func extreme(sign int) function {
	return func(_ call, arguments []value) (best value) {
		list, isList := spread(arguments)
		if !isList && (len(list) == 0 || !list[0].IsNumber()) {
			return value{}
		}
		for i, v := range numbers(list) {
			if i == 0 || cmp.Or(sign*compareNumbers(v, best), cmp.Compare(best.Kind, v.Kind)) > 0 {
				best = v
			}
		}
		return best
	}
}

func doubleSum(_ call, list []value) value {
	sum := 0.0
	for _, v := range numbers(list) {
		sum += v.Float()
	}
	return jsontree.NewDouble(sum)
}

func average(c call, list []value) value {
	if list = numbers(list); len(list) == 0 {
		return value{}
	}
	return jsontree.NewDouble(doubleSum(c, list).Float() / float64(len(list)))
}

// bigOf drops a double's fraction, and takes NaN and the infinities as zero.
func bigOf(v value) *big.Int {
	if n, ok := v.Whole(); ok {
		return big.NewInt(n)
	}
	if r, ok := new(big.Rat).SetString(v.Text); ok {
		return new(big.Int).Quo(r.Num(), r.Denom())
	}
	return new(big.Int)
}

// fromBig never wraps round, as Java's integers would.
func fromBig(n *big.Int, as func(int64) value) value {
	if n.IsInt64() {
		return as(n.Int64())
	}
	return value{Kind: jsontree.BigInt, Text: n.String()}
}

func wholeSum(as func(int64) value) function {
	return func(_ call, list []value) value {
		sum := new(big.Int)
		for _, v := range numbers(list) {
			sum.Add(sum, bigOf(v))
		}
		return fromBig(sum, as)
	}
}

func subtract(kind jsontree.Kind) function {
	return func(_ call, list []value) value {
		switch {
		case !are(list, kind, kind):
			return value{}
		case kind == jsontree.Double:
			return jsontree.NewDouble(list[0].Float() - list[1].Float())
		}
		difference := new(big.Int).Sub(bigOf(list[0]), bigOf(list[1]))
		if kind == jsontree.Int {
			return fromBig(difference, jsontree.NewInteger)
		}
		return fromBig(difference, jsontree.NewLong)
	}
}

func divide(_ call, list []value) value {
	if pair := numbers(list); len(list) == 2 && len(pair) == 2 && pair[1].Float() != 0 {
		return jsontree.NewDouble(pair[0].Float() / pair[1].Float())
	}
	return value{}
}

func multiply(c call, list []value) value {
	pair := numbers(list)
	switch {
	case len(list) != 2 || len(pair) != 2:
		return value{}
	case pair[0].Kind == jsontree.Double || pair[1].Kind == jsontree.Double:
		return jsontree.NewDouble(pair[0].Float() * pair[1].Float())
	}
	c.Spend(len(pair[0].Text) * len(pair[1].Text))
	return fromBig(new(big.Int).Mul(bigOf(pair[0]), bigOf(pair[1])), jsontree.NewLong)
}

// Jolt rounds a quotient as the double that it is, and a product as it would be printed.
func exactly(double value) *big.Rat { return new(big.Rat).SetFloat64(double.Float()) }

func asPrinted(double value) *big.Rat {
	r, _ := new(big.Rat).SetString(double.Text)
	return r
}

// maxDigits is past those of any double.
const maxDigits = 1100

// rounded makes a function of the decimals, perhaps a RoundingMode, and then f's arguments.
func rounded(f function, read func(double value) *big.Rat) function {
	return func(c call, list []value) value {
		if len(list) < 3 || list[0].Kind != jsontree.Int {
			return value{}
		}
		digits, _ := list[0].Whole()
		list, mode := list[1:], "HALF_UP"
		if len(list) == 3 {
			mode, list = strings.ToUpper(list[0].Text), list[1:]
		}
		if _, known := round(new(big.Rat), 0, mode); !known {
			return value{}
		}
		result := f(c, list)
		if result.Kind != jsontree.Double {
			return result
		}
		exact := read(result)
		if exact == nil {
			return value{}
		}
		if f, ok := round(exact, max(min(digits, maxDigits), -maxDigits), mode); ok {
			return jsontree.NewDouble(f)
		}
		return value{}
	}
}

func round(r *big.Rat, digits int64, mode string) (f float64, ok bool) {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(max(digits, -digits)), nil))
	if digits < 0 {
		scale.Inv(scale)
	}
	r.Mul(r, scale)
	whole, rest := new(big.Int).QuoRem(r.Num(), r.Denom(), new(big.Int))
	sign := rest.Sign()
	half := rest.Lsh(rest, 1).CmpAbs(r.Denom())
	var away bool
	switch mode {
	case "UP", "DOWN":
		away = mode == "UP"
	case "CEILING", "FLOOR":
		away = (mode == "CEILING") == (sign > 0)
	case "HALF_UP", "HALF_DOWN", "HALF_EVEN":
		away = half > 0 || half == 0 && (mode == "HALF_UP" || mode == "HALF_EVEN" && whole.Bit(0) == 1)
	default:
		if mode != "UNNECESSARY" || sign != 0 {
			return 0, false
		}
	}
	if away {
		whole.Add(whole, big.NewInt(int64(sign)))
	}
	f, _ = r.Quo(r.SetInt(whole), scale).Float64()
	return f, true
}
