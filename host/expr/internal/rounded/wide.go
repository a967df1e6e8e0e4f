package rounded

import "math"

// wide is a number of about 106 bits, held as an unevaluated sum.
type wide struct{ hi, lo float64 }

var (
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	ln10   = wide{math.Ln10, -2.1707562233822494e-16}
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
)

func exact(x float64) wide { return wide{hi: x} }

func twoSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) add(b wide) wide {
	high, low := twoSum(a.hi, b.hi), twoSum(a.lo, b.lo)
	high = twoSum(high.hi, high.lo+low.hi)
	return twoSum(high.hi, high.lo+low.lo)
}

func (a wide) neg() wide       { return wide{-a.hi, -a.lo} }
func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	product := float64(a.hi * b.hi) // the conversion forbids fusing
	return twoSum(product, math.FMA(a.hi, b.hi, -product)+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) div(b wide) wide {
	first := a.hi / b.hi
	return twoSum(first, a.sub(b.mul(exact(first))).hi/b.hi)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	return twoSum(root, a.sub(exact(root).mul(exact(root))).hi/(2*root))
}

// seriesTerms is enough for an argument up to π/4.
const seriesTerms = 24

func (a wide) exp() wide {
	doublings := math.Round(a.hi / math.Ln2)
	rest := a.sub(ln2.mul(exact(doublings)))
	sum, term := exact(1), exact(1)
	for n := 1.0; n < seriesTerms; n++ {
		term = term.mul(rest).div(exact(n))
		sum = sum.add(term)
	}
	return wide{math.Ldexp(sum.hi, int(doublings)), math.Ldexp(sum.lo, int(doublings))}
}

// log improves Go's result by one step of Newton's method.
func log(x float64) wide {
	fraction, doublings := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, doublings = fraction*2, doublings-1
	}
	guess := exact(math.Log(fraction))
	return guess.add(exact(fraction).mul(guess.neg().exp()).sub(exact(1))).add(ln2.mul(exact(float64(doublings))))
}

func sinCos(x float64) (sin, cos wide) {
	quarters := math.Round(x / halfPi.hi)
	rest := exact(x).sub(exact(halfPi.hi).mul(exact(quarters))).sub(exact(halfPi.lo).mul(exact(quarters)))
	var sums [4]wide
	term := exact(1)
	for n := range seriesTerms {
		sums[n%4] = sums[n%4].add(term)
		term = term.mul(rest).div(exact(float64(n + 1)))
	}
	sin, cos = sums[1].sub(sums[3]), sums[0].sub(sums[2])
	for range int64(quarters) & 3 {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// angle improves Go's atan2 by one step of Newton's method.
func angle(y, x wide) wide {
	guess := math.Atan2(y.hi, x.hi)
	sin, cos := sinCos(guess)
	return exact(guess).add(y.mul(cos).sub(x.mul(sin)).div(x.mul(cos).add(y.mul(sin))))
}
