package text_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestRouteTextKeepsEveryLineOfLargeGroups(t *testing.T) {
	for name, encode := range map[string]func(string) string{"UTF-8": strings.Clone, "ISO-8859-1": strings.NewReplacer("é", "\xe9").Replace} {
		var content strings.Builder
		groups := make([]strings.Builder, 3)
		for i := range 30_000 {
			line := encode(fmt.Sprintf("%d,café %d\r\n", i%3, i))
			content.WriteString(line)
			groups[i%3].WriteString(line)
		}
		results := flowtest.New(t, flowtest.Setup{Type: text.RouteText(), Properties: settings{
			"Character Set": name, "Matching Strategy": "Contains", "x": "é", "Grouping Regular Expression": `(\d),.*`,
		}}).Enqueue(content.String()).Process()
		require.Len(t, results, 4)
		for _, r := range results {
			want := content.String()
			if group, err := strconv.Atoi(r.Attributes["RouteText.Group"]); err == nil {
				want = groups[group].String()
			}
			require.True(t, want == r.Content, "%s: %v", name, r.Attributes)
		}
	}
}
