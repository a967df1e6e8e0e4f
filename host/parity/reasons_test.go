package parity_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func TestDeliberateDifferencesAreInTheManual(t *testing.T) {
	var manual string
	for _, page := range []string{"nifi.md", "parity.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		manual += string(text)
	}
	forEachSuite(t, func(t *testing.T, r release, _ sdk.ProcessorType, s suite) {
		all := slices.Collect(maps.Values(s.Declaration))
		for _, c := range s.Cases {
			all = append(all, c.Differs)
		}
		for _, byRelease := range all {
			reason := byRelease[r.name]
			assert.True(t, strings.Contains(manual, reason), "docs/nifi.md does not say %q", reason)
		}
	})
}
