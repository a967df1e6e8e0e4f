package attribute_test

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestAnyAttributesAreReadBack(t *testing.T) {
	toJSON := flowtest.New(t, flowtest.Setup{Type: attribute.ToJSON(), Properties: settings{
		"Destination": "flowfile-content", "Include Core Attributes": "false", "Pretty Print": "true"}})
	toCSV := flowtest.New(t, flowtest.Setup{Type: attribute.ToCSV(), Properties: settings{
		"Destination": "flowfile-content", "Include Core Attributes": "false", "Include Schema": "true"}})
	text := rapid.StringMatching(`[ab é😀"\\,:{}\[\]\n\x01]{1,8}`)
	for seed := range 30 {
		want := rapid.MapOfN(text, text, 1, 5).Example(seed)
		var pairs []string
		for name, value := range want {
			pairs = append(pairs, name, value)
		}
		var got map[string]string
		require.NoError(t, json.Unmarshal([]byte(toJSON.Enqueue("", pairs...).Process()[0].Content), &got))
		require.Equal(t, want, got)

		rows, err := csv.NewReader(strings.NewReader(toCSV.Enqueue("", pairs...).Process()[0].Content)).ReadAll()
		require.NoError(t, err)
		clear(got)
		for i, name := range rows[0] {
			got[name] = rows[1][i]
		}
		require.Equal(t, want, got)
	}
}
