package expr

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHelpAgreesWithTheLibrary(t *testing.T) {
	cache := Cache{library: newLibrary()}
	names := map[string]bool{}
	for _, f := range cache.Functions() {
		names[f.Name] = true
		require.True(t, strings.HasSuffix(f.Help, "."), "%s has no help", f.Name)
		declared, isFunction := cache.library.standalone[f.Name]
		if f.Subject != "" {
			declared, isFunction = cache.library.chained[f.Name]
		}
		if isFunction {
			require.Len(t, f.Arguments, len(declared.args), f.Name)
		}
	}
	require.Len(t, names, strings.Count(helpText, "\n"), "a line of help is for no function")
}
