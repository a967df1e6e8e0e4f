package parity_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func TestDeliberateDifferencesAreInTheManual(t *testing.T) {
	var manual string
	pages, err := filepath.Glob("../../docs/differences/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "../../docs/nifi.md", "../../docs/parity.md") {
		text, err := os.ReadFile(page)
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
			assert.True(t, strings.Contains(manual, reason), "the manual does not say %q", reason)
		}
	})
}
