// Package rounded gives elementary functions rounded to the nearest float64.
//
// Go's are often off in the last digit (its Log10(1000) is 2.9999999999999996),
// Java's seldom are, and expressions print every digit. Zeros, infinities and
// extreme magnitudes are left to Go's.
package rounded

import "math"

func ordinary(x float64) bool { return math.Abs(x) > 1e-290 && math.Abs(x) < 1e290 }

// refine prefers the precise result where both it and Go's are ordinary numbers.
func refine(estimate float64, precise func() wide) float64 {
	if ordinary(estimate) {
		if result := precise().hi; ordinary(result) {
			return result
		}
	}
	return estimate
}

// Exp gives e to the power x.
func Exp(x float64) float64 { return refine(math.Exp(x), exact(x).exp) }

// Log gives the natural logarithm.
func Log(x float64) float64 { return refine(math.Log(x), func() wide { return log(x) }) }

// Log10 gives the decimal logarithm.
func Log10(x float64) float64 { return refine(math.Log10(x), func() wide { return log(x).div(ln10) }) }

// Pow gives x to the power y. As in Java, ±1 to an infinite or NaN power is NaN.
func Pow(x, y float64) float64 {
	if math.IsNaN(y) || math.Abs(x) == 1 && math.IsInf(y, 0) {
		return math.NaN()
	}
	estimate := math.Pow(x, y)
	if y == 0 || y == 2 || math.Abs(x) == 1 {
		return estimate
	}
	return math.Copysign(refine(estimate, func() wide { return log(math.Abs(x)).mul(exact(y)).exp() }), estimate)
}

// Hypot gives the length of the vector (x, y).
func Hypot(x, y float64) float64 {
	return refine(math.Hypot(x, y), func() wide { return exact(x).mul(exact(x)).add(exact(y).mul(exact(y))).sqrt() })
}

// maxAngle is where reducing by a 106-bit π stops being precise enough.
const maxAngle = 1e12

func circular(x, estimate float64, pick func(sin, cos wide) wide) float64 {
	if math.Abs(x) > maxAngle {
		return estimate
	}
	return refine(estimate, func() wide { return pick(sinCos(x)) })
}

// Sin gives the sine.
func Sin(x float64) float64 { return circular(x, math.Sin(x), func(sin, _ wide) wide { return sin }) }

// Cos gives the cosine.
func Cos(x float64) float64 { return circular(x, math.Cos(x), func(_, cos wide) wide { return cos }) }

// Tan gives the tangent.
func Tan(x float64) float64 { return circular(x, math.Tan(x), wide.div) }

func otherSide(x float64) wide { return exact(1).sub(exact(x).mul(exact(x))).sqrt() }

// Asin gives the arcsine.
func Asin(x float64) float64 {
	return refine(math.Asin(x), func() wide { return angle(exact(x), otherSide(x)) })
}

// Acos gives the arccosine.
func Acos(x float64) float64 {
	return refine(math.Acos(x), func() wide { return angle(otherSide(x), exact(x)) })
}

// Atan gives the arctangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 gives the angle of the vector (x, y).
func Atan2(y, x float64) float64 {
	return refine(math.Atan2(y, x), func() wide { return angle(exact(y), exact(x)) })
}

func hyperbolic(x, estimate float64, combine func(up, down wide) wide) float64 {
	if size := math.Abs(x); size < 1e-8 || size > 600 {
		return estimate
	}
	return refine(estimate, func() wide { return combine(exact(x).exp(), exact(-x).exp()) })
}

// Sinh gives the hyperbolic sine.
func Sinh(x float64) float64 {
	return hyperbolic(x, math.Sinh(x), func(up, down wide) wide { return up.sub(down).div(exact(2)) })
}

// Cosh gives the hyperbolic cosine.
func Cosh(x float64) float64 {
	return hyperbolic(x, math.Cosh(x), func(up, down wide) wide { return up.add(down).div(exact(2)) })
}

// Tanh gives the hyperbolic tangent.
func Tanh(x float64) float64 {
	return hyperbolic(x, math.Tanh(x), func(up, down wide) wide { return up.sub(down).div(up.add(down)) })
}
