package queue

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/store/flowfile"
)

// Order is a list of prioritizers, one letter each, of which the first decides
// first. Orders are joined with +. Ties, and the empty Order, go by arrival.
type Order string

// NiFi's prioritizers.
const (
	FirstIn     Order = "f"
	NewestFirst Order = "n"
	OldestFirst Order = "o"
	ByPriority  Order = "a"

	byPenalty Order = "p"
)

// arrivalOnly says whether a plain list keeps this order.
func (o Order) arrivalOnly() bool { return o == "" || o[0] == FirstIn[0] }

func (o Order) compare(a, b *flowfile.FlowFile) int {
	for i := range len(o) {
		result := 0
		switch o[i : i+1] {
		case FirstIn:
			result = cmp.Compare(a.Queued, b.Queued)
		case OldestFirst:
			result = byAge(a, b)
		case NewestFirst:
			result = byAge(b, a)
		case ByPriority:
			result = byPriority(a, b)
		case byPenalty:
			result = cmp.Compare(a.PenalizedUntil, b.PenalizedUntil)
		}
		if result != 0 {
			return result
		}
	}
	return cmp.Or(cmp.Compare(a.Queued, b.Queued), cmp.Compare(a.ID, b.ID))
}

func byAge(a, b *flowfile.FlowFile) int {
	return cmp.Or(cmp.Compare(a.LineageStart, b.LineageStart), cmp.Compare(a.ID, b.ID))
}

// byPriority puts integers first, in numeric order, then other values as text,
// then FlowFiles that have no priority.
func byPriority(a, b *flowfile.FlowFile) int {
	if a.Rank != 0 && b.Rank != 0 {
		return cmp.Compare(a.Rank, b.Rank)
	}
	kindA, numberA, textA := priority(a)
	kindB, numberB, textB := priority(b)
	return cmp.Or(cmp.Compare(kindA, kindB), cmp.Compare(numberA, numberB), strings.Compare(textA, textB))
}

// rank spares most comparisons from reading the priority. It leaves the Rank at
// zero unless that is missing, or is an integer in its plain spelling.
func (o Order) rank(f *flowfile.FlowFile) {
	const middle = 1 << 62
	if f.Rank = 0; !strings.Contains(string(o), string(ByPriority)) {
		return
	}
	var plain [20]byte
	switch kind, number, text := priority(f); {
	case kind == 2:
		f.Rank = math.MaxInt64
	case kind == 0 && number > -middle && number < middle-1 && string(strconv.AppendInt(plain[:0], number, 10)) == text:
		f.Rank = middle + number
	}
}

func priority(f *flowfile.FlowFile) (kind int, number int64, text string) {
	text, ok := f.Attributes.Lookup("priority")
	if !ok {
		return 2, 0, ""
	}
	// ParseInt allocates its error, so most text is turned away before it.
	if digits := strings.TrimSpace(text); digits != "" && digits[0] <= '9' && digits[0] != '+' {
		if number, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return 0, number, text
		}
	}
	return 1, 0, text
}
