package flowdiff

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

const (
	// maxShown is the most bytes of a text that a Description quotes.
	maxShown = 120
	// lead is how much of two long texts is shown ahead of where they part.
	lead = 30
)

// contrast shows two values. Long texts start near their first difference.
func contrast(a, b any) (from, to string) {
	textA, isTextA := textOf(a)
	textB, isTextB := textOf(b)
	if !isTextA || !isTextB || max(len(textA), len(textB)) <= maxShown {
		return show(a), show(b)
	}
	common := 0
	for common < min(len(textA), len(textB)) && textA[common] == textB[common] {
		common++
	}
	start := max(common-lead, 0)
	return strconv.Quote(shorten(textA, start)), strconv.Quote(shorten(textB, start))
}

func textOf(value any) (string, bool) {
	if v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() == reflect.String {
		return v.String(), true
	}
	return "", false
}

func show(value any) string {
	if text, ok := textOf(value); ok {
		return strconv.Quote(shorten(text, 0))
	}
	switch value := value.(type) {
	case nil, *string:
		return "no value"
	case flow.Position:
		return fmt.Sprintf("(%g, %g)", value.X, value.Y)
	case flow.Bundle:
		return strconv.Quote(value.Group + ":" + value.Artifact + ":" + value.Version)
	case sdk.Dialect:
		if value == sdk.NiFi1 {
			return "NiFi 1"
		}
		return "NiFi 2"
	case []string:
		return showList(value)
	case []flow.Position:
		return showList(value)
	case map[string]string:
		return showMap(value)
	case map[string]any:
		return showMap(value)
	case []any:
		return showList(value)
	}
	return fmt.Sprint(value)
}

func showList[T any](items []T) string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return "[" + strings.Join(shown, ", ") + "]"
}

func showMap[V any](entries map[string]V) string {
	var shown []string
	for _, key := range keys(entries, nil) {
		shown = append(shown, show(key)+": "+show(entries[key]))
	}
	return "{" + strings.Join(shown, ", ") + "}"
}

// shorten cuts a text to maxShown bytes from start, between characters.
func shorten(text string, start int) string {
	boundary := func(i int) int {
		for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
			i--
		}
		return min(i, len(text))
	}
	start, end := boundary(start), boundary(start+maxShown)
	short := text[start:end]
	if start > 0 {
		short = "…" + short
	}
	if end < len(text) {
		short += "…"
	}
	return short
}

func noun(kind flow.Kind) string { return strings.ToLower(strings.ReplaceAll(string(kind), "_", " ")) }
