package expr

import (
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/runnelhq/runnel/host/expr/internal/rounded"
)

func mathFunctions() family {
	return family{
		"math": {subject: kindNumber, args: []kind{kindText, kindNumber}, optional: 1, result: kindNumber, build: callMath},
	}
}

// The methods of java.lang.Math, by the types that they take. NiFi picks one by
// exact type, so sqrt needs a decimal.
var (
	ofDecimal = map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "rint": math.RoundToEven, "sqrt": math.Sqrt, "cbrt": rounded.Cbrt,
		"exp": rounded.Exp, "log": rounded.Log, "log10": rounded.Log10, "expm1": math.Expm1, "log1p": math.Log1p,
		"sin": rounded.Sin, "cos": rounded.Cos, "tan": rounded.Tan, "asin": rounded.Asin, "acos": rounded.Acos, "atan": rounded.Atan,
		"sinh": rounded.Sinh, "cosh": rounded.Cosh, "tanh": rounded.Tanh,
		"toRadians": func(x float64) float64 { return x * (math.Pi / 180) },
		"toDegrees": func(x float64) float64 { return x * (180 / math.Pi) },
		"nextUp":    func(x float64) float64 { return math.Nextafter(x, math.Inf(1)) },
		"nextDown":  func(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) },
		"signum":    signum,
		"ulp":       ulp,
	}
	wholeOfDecimal = map[string]func(float64) int64{"round": roundHalfUp, "getExponent": exponent}
	ofTwoDecimals  = map[string]func(a, b float64) float64{
		"pow": rounded.Pow, "atan2": rounded.Atan2, "hypot": rounded.Hypot, "IEEEremainder": math.Remainder,
		"copySign": math.Copysign, "nextAfter": math.Nextafter,
		"max": func(a, b float64) float64 { return max(a, b) },
		"min": func(a, b float64) float64 { return min(a, b) },
	}
)

func mathWithoutSubject(c *call) evaluator {
	return func(s scope) value {
		switch name := c.args[0].eval(s); {
		case name.isNull():
			return name
		case name.text != "random":
			c.fail("%.80q needs a subject, or is not a method of java.lang.Math", name.text)
		}
		return decimal(rand.Float64())
	}
}

func callMath(c *call) evaluator {
	return func(s scope) value {
		name := c.args[0].eval(s)
		if name.isNull() {
			return name
		}
		a := c.subject.eval(s)
		if a.isNull() {
			return a
		}
		if len(c.args) == 1 {
			return c.mathOfOne(name.text, a)
		}
		b := c.args[1].eval(s)
		if b.isNull() {
			return b
		}
		return c.mathOfTwo(name.text, a, b)
	}
}

func (c *call) mathOfOne(name string, a value) value {
	n := a.bits
	if a.kind == kindDecimal {
		if method, ok := ofDecimal[name]; ok {
			return decimal(method(a.float()))
		} else if method, ok := wholeOfDecimal[name]; ok {
			return whole(method(a.float()))
		}
	} else {
		switch name {
		case "abs":
			return whole(max(n, -n))
		case "absExact":
			return c.exactly(n != math.MinInt64, max(n, -n))
		case "negateExact":
			return c.exactly(n != math.MinInt64, -n)
		case "incrementExact":
			return c.exactly(n != math.MaxInt64, n+1)
		case "decrementExact":
			return c.exactly(n != math.MinInt64, n-1)
		case "toIntExact":
			return c.exactly(n == int64(a.int()), n)
		}
	}
	c.fail("java.lang.Math has no method %.80q that takes %v; toDecimal or toNumber may help", name, a.kind)
	return value{}
}

func (c *call) mathOfTwo(name string, a, b value) value {
	method, known := ofTwoDecimals[name]
	switch {
	case a.kind == kindDecimal && b.kind == kindDecimal && known:
		return decimal(method(a.float(), b.float()))
	case a.kind == kindDecimal && b.kind == kindWhole && name == "scalb":
		return decimal(math.Ldexp(a.float(), b.int()))
	case a.kind == kindWhole && b.kind == kindWhole:
		if result := c.mathOfWholes(name, a.bits, b.bits); !result.isNull() {
			return result
		}
	}
	c.fail("java.lang.Math has no method %.80q that takes %v and %v; toDecimal or toNumber may help", name, a.kind, b.kind)
	return value{}
}

// mathOfWholes gives null for an unknown method.
func (c *call) mathOfWholes(name string, a, b int64) value {
	x, y := big.NewInt(a), big.NewInt(b)
	switch name {
	case "max":
		return whole(max(a, b))
	case "min":
		return whole(min(a, b))
	case "addExact":
		x.Add(x, y)
	case "subtractExact":
		x.Sub(x, y)
	case "multiplyExact":
		x.Mul(x, y)
	case "multiplyHigh":
		x.Rsh(x.Mul(x, y), 64)
	case "unsignedMultiplyHigh":
		x.Rsh(x.Mul(x.SetUint64(uint64(a)), y.SetUint64(uint64(b))), 64)
		return whole(int64(x.Uint64()))
	case "floorDiv", "floorMod", "floorDivExact", "ceilDiv", "ceilMod", "ceilDivExact", "divideExact":
		return c.divideRounding(name, a, b)
	default:
		return value{}
	}
	return c.exactly(x.IsInt64(), x.Int64())
}

func (c *call) divideRounding(name string, a, b int64) value {
	if b == 0 {
		c.fail("division by zero")
	}
	q := a / b
	if negative := a^b < 0; a%b != 0 && negative && name[0] == 'f' {
		q--
	} else if a%b != 0 && !negative && name[0] == 'c' {
		q++
	}
	switch name {
	case "floorMod", "ceilMod":
		return whole(a - q*b)
	case "floorDiv", "ceilDiv":
		return whole(q)
	}
	return c.exactly(a != math.MinInt64 || b != -1, q)
}

func (c *call) exactly(fits bool, n int64) value {
	if !fits {
		c.fail("the result overflows")
	}
	return whole(n)
}

func roundHalfUp(x float64) int64 {
	below := math.Floor(x)
	if x-below >= 0.5 {
		below++
	}
	return truncate(below)
}

func exponent(x float64) int64 { return int64(math.Float64bits(x)>>52&0x7FF) - 1023 }

func signum(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

func ulp(x float64) float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return math.Abs(x)
	}
	return math.Ldexp(1, int(max(exponent(x), -1022))-52)
}
