package plan

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func TestConditionsThatBranchOrCircle(t *testing.T) {
	const depth = 100
	d, values := &sdk.Descriptor{}, map[string]sdk.Value{}
	var earlier []sdk.Condition
	for i := range depth {
		name := strconv.Itoa(i)
		d.Properties = append(d.Properties, sdk.Property{Name: name, When: earlier})
		values[name], earlier = sdk.Value{IsSet: true}, []sdk.Condition{{Property: name}, {Property: name}}
	}
	require.True(t, holds(earlier, d, values))
	d.Properties[0].When = earlier
	require.False(t, holds(earlier, d, values))
	d.Properties[0].When, values["0"] = nil, sdk.Value{}
	require.False(t, holds(earlier, d, values))
}
