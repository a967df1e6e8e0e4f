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

// Cbrt gives the cube root.
func Cbrt(x float64) float64 {
	return math.Copysign(refine(math.Cbrt(x), func() wide { return log(math.Abs(x)).div(exact(3)).exp() }), x)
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
func Atan(x float64) float64 {
	return refine(math.Atan(x), func() wide { return angle(exact(x), exact(1)) })
}
