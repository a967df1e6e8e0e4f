package javaregex

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

type runeRange struct{ lo, hi rune }

// runeSet holds sorted ranges that neither overlap nor touch.
type runeSet []runeRange

// between builds a set from pairs of first and last characters.
func between(bounds ...rune) runeSet {
	set := make(runeSet, 0, len(bounds)/2)
	for i := 0; i < len(bounds); i += 2 {
		set = append(set, runeRange{bounds[i], bounds[i+1]})
	}
	return set.normalised()
}

func oneOf(chars string) runeSet {
	var set runeSet
	for _, r := range chars {
		set = append(set, runeRange{r, r})
	}
	return set.normalised()
}

func fromTables(tables ...*unicode.RangeTable) runeSet {
	var set runeSet
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			set = append(set, runeRange{lo, hi})
			return
		}
		for r := lo; r <= hi; r += stride {
			set = append(set, runeRange{r, r})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return set.normalised()
}

func (s runeSet) normalised() runeSet {
	slices.SortFunc(s, func(a, b runeRange) int { return cmp.Compare(a.lo, b.lo) })
	merged := s[:0]
	for _, r := range s {
		if last := len(merged) - 1; last >= 0 && r.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, r.hi)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s runeSet) union(other runeSet) runeSet { return slices.Concat(s, other).normalised() }

func (s runeSet) minus(other runeSet) runeSet { return s.negated().union(other).negated() }

func (s runeSet) negated() runeSet {
	var gaps runeSet
	next := rune(0)
	for _, r := range s {
		if r.lo > next {
			gaps = append(gaps, runeRange{next, r.lo - 1})
		}
		next = r.hi + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, runeRange{next, unicode.MaxRune})
	}
	return gaps
}

func (s runeSet) contains(c rune) bool {
	for len(s) > 0 {
		switch mid := len(s) / 2; {
		case c < s[mid].lo:
			s = s[:mid]
		case c > s[mid].hi:
			s = s[mid+1:]
		default:
			return true
		}
	}
	return false
}

// foldedChar is what one pattern character matches under the flags.
func foldedChar(c rune, flags Flags) runeSet {
	if flags&CaseInsensitive == 0 || flags&UnicodeCase == 0 {
		return foldedRange(c, c, flags)
	}
	folded := func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }
	// Java joins the Turkish forms to i, which Unicode's simple folding does not.
	candidates := []rune{'i', 'I', 'İ', 'ı'}
	for r := unicode.SimpleFold(c); r != c; r = unicode.SimpleFold(r) {
		candidates = append(candidates, r)
	}
	set := runeSet{{c, c}}
	for _, r := range candidates {
		if folded(r) == folded(c) {
			set = append(set, runeRange{r, r})
		}
	}
	return set.normalised()
}

// foldedRange is what the class range lo-hi matches under the flags.
func foldedRange(lo, hi rune, flags Flags) runeSet {
	set := runeSet{{lo, hi}}
	if flags&CaseInsensitive == 0 {
		return set
	}
	for _, cased := range unicode.CaseRanges {
		if cased.Lo >= utf8.RuneSelf && flags&UnicodeCase == 0 {
			break
		}
		for r := rune(cased.Lo); r <= rune(cased.Hi); r++ {
			upper := unicode.ToUpper(r)
			if lower := unicode.ToLower(upper); lo <= upper && upper <= hi || lo <= lower && lower <= hi {
				set = append(set, runeRange{r, r})
			}
		}
	}
	return set.normalised()
}
