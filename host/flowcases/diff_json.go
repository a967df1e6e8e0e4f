package flowcases

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
)

func decodeJSON(data []byte) (value any, err error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// Unlike a Decoder, Unmarshal refuses text after the value.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// missing stands for a member or an item that one side lacks.
type missing struct{}

// jsonDiff adds a line for each value that differs, up to maxDiffLines.
func jsonDiff(lines []string, path string, expected, got any) []string {
	if len(lines) >= maxDiffLines {
		return lines
	}
	switch expected := expected.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			keys := slices.AppendSeq(slices.Collect(maps.Keys(expected)), maps.Keys(got))
			slices.Sort(keys)
			for _, key := range slices.Compact(keys) {
				lines = jsonDiff(lines, path+"."+key, member(expected, key), member(got, key))
			}
			return lines
		}
	case []any:
		if got, ok := got.([]any); ok {
			for i := range max(len(expected), len(got)) {
				lines = jsonDiff(lines, fmt.Sprintf("%s[%d]", path, i), item(expected, i), item(got, i))
			}
			return lines
		}
	case json.Number:
		if got, ok := got.(json.Number); ok && sameNumber(expected, got) {
			return lines
		}
	default:
		if expected == got {
			return lines
		}
	}
	return appendValue(appendValue(lines, "- "+path, expected), "+ "+path, got)
}

func member(object map[string]any, key string) any {
	if value, ok := object[key]; ok {
		return value
	}
	return missing{}
}

func item(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return missing{}
}

// sameNumber is exact, where float64 would take two long IDs for one.
func sameNumber(a, b json.Number) bool {
	if a == b {
		return true
	}
	x, okA := new(big.Rat).SetString(string(a))
	y, okB := new(big.Rat).SetString(string(b))
	return okA && okB && x.Cmp(y) == 0
}

func appendValue(lines []string, label string, value any) []string {
	if value == (missing{}) {
		return lines
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return append(lines, fmt.Sprintf("%s: %.*s", label, maxExcerpt, bytes.TrimSpace(text.Bytes())))
}
