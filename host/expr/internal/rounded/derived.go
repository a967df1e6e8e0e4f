package rounded

import "math"

// Java derives these from other functions in float64 arithmetic. Taking the same
// steps gives the same last digit.

// saturated is where e to the -x no longer shows beside e to the x.
const saturated = 22

// Atan2 gives the angle of the vector (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	}
	acute := Atan(math.Abs(y / x))
	if x < 0 {
		return math.Copysign(math.Pi-(acute-2*halfPi.lo), y)
	}
	return math.Copysign(acute, y)
}

// Sinh gives the hyperbolic sine.
func Sinh(x float64) float64 {
	t := math.Expm1(math.Abs(x))
	switch size := math.Abs(x); {
	case size < 1:
		return math.Copysign((2*t-t*t/(t+1))/2, x)
	case size < saturated:
		return math.Copysign((t+t/(t+1))/2, x)
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh gives the hyperbolic cosine.
func Cosh(x float64) float64 {
	if x = math.Abs(x); x < math.Ln2/2 {
		t := math.Expm1(x)
		return 1 + t*t/(2*(1+t))
	}
	t := Exp(x)
	if math.IsInf(t, 0) {
		return Exp(x/2) / 2 * Exp(x/2)
	}
	return t/2 + 0.5/t
}

// Tanh gives the hyperbolic tangent.
func Tanh(x float64) float64 {
	if size := math.Abs(x); size >= 1 {
		return math.Copysign(1-2/(math.Expm1(2*size)+2), x)
	}
	t := math.Expm1(-2 * math.Abs(x))
	return math.Copysign(t/(t+2), x)
}
