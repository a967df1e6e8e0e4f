package xpath

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// DecimalFormat holds the symbols of format-number.
type DecimalFormat struct {
	Point, Group, Minus, Percent, PerMille, Zero, Digit, Separator rune
	Infinity, NaN                                                  string
}

// DecimalFormat gives the format of a name, to be changed before any expression is compiled.
func (p *Program) DecimalFormat(name scan.Key) *DecimalFormat {
	if p.formats == nil {
		p.formats = map[scan.Key]*DecimalFormat{}
	}
	if p.formats[name] == nil {
		p.formats[name] = &DecimalFormat{'.', ',', '-', '%', '‰', '0', '#', ';', "Infinity", "NaN"}
	}
	return p.formats[name]
}

// numberPicture is the picture of the positive or of the negative numbers.
type numberPicture struct {
	prefix, suffix  string
	whole, fraction digitShape
	exponent, scale int
}

func (f *DecimalFormat) isDigit(r rune) bool { return r >= f.Zero && r <= f.Zero+9 }

func (f *DecimalFormat) parse(text string) (p numberPicture) {
	picture := []rune(text)
	isActive := func(r rune) bool { return f.isDigit(r) || r == f.Digit || r == f.Point || r == f.Group }
	from, to := slices.IndexFunc(picture, isActive), len(picture)
	if from < 0 || to > 1000 {
		tree.Fail("FODF1310", "%.80q is not a number's picture", text)
	}
	for !isActive(picture[to-1]) {
		to--
	}
	p.prefix, p.suffix = string(picture[:from]), string(picture[to:])
	if strings.ContainsRune(text, f.Percent) {
		p.scale = 2
	} else if strings.ContainsRune(text, f.PerMille) {
		p.scale = 3
	}
	mantissa, exponent, _ := strings.Cut(string(picture[from:to]), "e")
	whole, fraction, _ := strings.Cut(mantissa, string(f.Point))
	p.whole, p.fraction, p.exponent = parseDigits([]rune(whole), f.isDigit, f.Digit), parseDigits([]rune(fraction), f.isDigit, f.Digit), len([]rune(exponent))
	if p.whole.most+p.fraction.most == 0 || slices.ContainsFunc(p.whole.separators, func(r rune) bool { return r != f.Group }) ||
		slices.ContainsFunc(p.fraction.separators, func(r rune) bool { return r != f.Group }) ||
		strings.ContainsRune(strings.TrimLeft(whole, string([]rune{f.Digit, f.Group})), f.Digit) {
		tree.Fail("FODF1310", "%.80q is not a number's picture", text)
	} else if len(p.fraction.gaps) > 0 {
		tree.Lack("grouping after the decimal point")
	}
	if p.whole.least+p.fraction.least == 0 {
		p.fraction.least = min(1, p.fraction.most)
	}
	return p
}

// pictures gives those of positive and of negative numbers.
func (f *DecimalFormat) pictures(text string) (both [2]numberPicture) {
	positive, negative, twofold := strings.Cut(text, string(f.Separator))
	if both[0] = f.parse(positive); twofold {
		both[1] = f.parse(negative)
	} else {
		both[1] = both[0]
		both[1].prefix = string(f.Minus) + both[1].prefix
	}
	return both
}

func (f *DecimalFormat) format(v atom.Value, pictures *[2]numberPicture) string {
	if v == nil || atom.IsNaN(v) {
		return f.NaN
	}
	p, approximate := &pictures[0], atom.ToDouble(v)
	if math.Signbit(approximate) {
		p = &pictures[1]
	}
	if math.IsInf(approximate, 0) && atom.TypeOf(v) >= atom.FloatType {
		return p.prefix + f.Infinity + p.suffix
	}
	whole, fraction, power := p.digits(v)
	text := p.whole.apply(whole)
	if text == "" && fraction == "" {
		text = "0"
	} else if fraction != "" {
		text += string(f.Point) + fraction
	}
	if p.exponent > 0 {
		text += "e" + strings.Replace(Numeral(int64(power), strings.Repeat("0", p.exponent), false), "-", string(f.Minus), 1)
	}
	if f.Zero != '0' {
		text = strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return r - '0' + f.Zero
			}
			return r
		}, text)
	}
	return p.prefix + text + p.suffix
}

// digits rounds v's size, and gives its digits before and after the point.
func (p *numberPicture) digits(v atom.Value) (whole, fraction string, power int) {
	if f, ok := v.(float64); ok && p.scale == 0 {
		whole, fraction, _ = strings.Cut(strconv.FormatFloat(math.Abs(f), 'f', -1, 64), ".")
	}
	if whole == "" || len(fraction) > p.fraction.most || p.exponent > 0 {
		d := atom.Shortest(v).Abs().Shift(int32(p.scale))
		if p.exponent > 0 && !d.IsZero() {
			power = d.NumDigits() + int(d.Exponent()) - p.whole.least
		}
		whole, fraction, _ = strings.Cut(d.Shift(int32(-power)).RoundBank(int32(p.fraction.most)).String(), ".")
	}
	return strings.TrimLeft(whole, "0"), fraction + strings.Repeat("0", max(0, p.fraction.least-len(fraction))), power
}

func formatNumber(a *call) *Expr {
	standard := a.static.DecimalFormat(scan.Key{})
	if text, ok := a.args[1].Constant(); ok && !a.has(2) {
		pictures := standard.pictures(text)
		return Texter(func(c *Context) string { return c.counted(standard.format(a.number(c, 0), &pictures)) })
	}
	return Texter(func(c *Context) string {
		f := standard
		if name := a.str(c, 2); name != "" {
			if f = a.static.formats[a.static.Resolve(name, "").Key()]; f == nil {
				tree.Fail("FODF1280", "there is no decimal format %s", name)
			}
		}
		pictures := f.pictures(a.str(c, 1))
		return c.counted(f.format(a.number(c, 0), &pictures))
	})
}
