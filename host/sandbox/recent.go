package sandbox

// recent keeps an instance's compiled patterns, so that a guest needs no handles to them.
type recent[T any] struct {
	byText map[string]T
	weight int
}

const (
	// maxRecentWeight is about the bytes that one kind of pattern may keep.
	maxRecentWeight = 16 << 20
	weightPerEntry  = 4 << 10
)

// get compiles the pattern at argument i, unless it has lately. compile also gives
// the bytes that its result keeps.
func (r *recent[T]) get(in *instance, a arguments, i int, compile func(*instance, string) (T, int, error)) (T, error) {
	source := in.input(a, i, maxPatternBytes, "a pattern")
	if known, ok := r.byText[string(source)]; ok {
		return known, nil
	}
	text := string(source)
	compiled, weight, err := compile(in, text)
	if in.allowance.accountInFull(); err != nil {
		return compiled, err
	}
	weight += weightPerEntry
	if r.weight += weight; r.byText == nil || r.weight > maxRecentWeight {
		r.byText, r.weight = map[string]T{}, weight
	}
	r.byText[text] = compiled
	return compiled, nil
}
