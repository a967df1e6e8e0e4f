package attribute_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestRouting(t *testing.T) {
	for strategy, want := range map[string][]string{
		"Route to Property name":            {"1 unmatched", "2 even", "12 even", "12 large"},
		"Route to 'match' if all match":     {"1 unmatched", "2 unmatched", "12 matched"},
		"Route to 'matched' if any matches": {"1 unmatched", "2 matched", "12 matched"},
	} {
		test := flowtest.New(t, flowtest.Setup{Type: attribute.RouteOnAttribute(), Properties: settings{
			"Routing Strategy": strategy, "even": "${n:mod(2):equals(0)}", "large": "${n:gt(10)}",
		}})
		var got []string
		for _, r := range test.Enqueue("1", "n", "1").Enqueue("2", "n", "2").Enqueue("12", "n", "12").Process() {
			require.Equal(t, r.Relationship, r.Attributes["RouteOnAttribute.Route"])
			got = append(got, r.Content+" "+r.Relationship)
		}
		require.ElementsMatch(t, want, got, strategy)
	}
}
