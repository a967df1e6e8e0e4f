package sandbox

// recent keeps an instance's compiled patterns, so that a guest needs no handles to them.
type recent[T any] struct {
	byText map[string]T
	weight int
}

const (
	// maxRecentWeight is about the bytes that one kind of pattern may keep.
	maxRecentWeight = 8 << 20
	weightPerEntry  = 4 << 10
	weightPerByte   = 64
)

// get compiles the pattern at argument i, unless it has lately.
func (r *recent[T]) get(in *instance, a arguments, i int, compile func(string) (T, error)) (T, error) {
	source := in.input(a, i, maxPatternBytes, "a pattern")
	if known, ok := r.byText[string(source)]; ok {
		return known, nil
	}
	text := string(source)
	compiled, err := compile(text)
	if in.allowance.accountInFull(); err != nil {
		return compiled, err
	}
	weight := weightPerEntry + weightPerByte*len(text)
	if r.weight += weight; r.byText == nil || r.weight > maxRecentWeight {
		r.byText, r.weight = map[string]T{}, weight
	}
	r.byText[text] = compiled
	return compiled, nil
}
