package flowyaml

import (
	"fmt"
	"slices"
	"strings"
)

const maxListed = 24

// suggest names the candidate that a word is a slip for, or else lists them.
func suggest(word string, candidates []string) string {
	candidates = slices.Compact(slices.Sorted(slices.Values(candidates)))
	best, least := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		if d := distance(word, candidate); d < least {
			best, least = candidate, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("; did you mean %q?", best)
	case len(candidates) == 0 || len(candidates) > maxListed:
		return ""
	}
	return "; expected one of: " + strings.Join(candidates, ", ")
}

// distance is the edit distance between the starts of two words, ignoring case.
func distance(a, b string) int {
	const compared = 64
	a, b = strings.ToLower(a[:min(len(a), compared)]), strings.ToLower(b[:min(len(b), compared)])
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
