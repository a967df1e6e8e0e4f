package text_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/host/flowtest"
)

func dictionaryOf(t *testing.T, terms string) settings {
	path := filepath.Join(t.TempDir(), "terms")
	require.NoError(t, os.WriteFile(path, []byte(terms), 0o600))
	return settings{"Dictionary File": path}
}

func TestADictionaryIsReadAgainWhenItChanges(t *testing.T) {
	t.Parallel()
	properties := dictionaryOf(t, "old")
	test := flowtest.New(t, flowtest.Setup{Type: text.ScanAttribute(), Properties: properties})
	require.NoError(t, test.Start())
	var routes []string
	await := func(relationship string) {
		for deadline := time.Now().Add(20 * time.Second); !slices.Contains(routes, relationship); time.Sleep(50 * time.Millisecond) {
			require.True(t, time.Now().Before(deadline), "nothing went to %s", relationship)
			for _, r := range test.Enqueue("", "k", "newer").Results() {
				routes = append(routes, r.Relationship)
			}
		}
	}
	await("unmatched")
	require.NoError(t, os.WriteFile(properties["Dictionary File"], []byte("newer"), 0o600))
	await("matched")
}

func TestADictionaryOfAttributesMustBeText(t *testing.T) {
	test := flowtest.New(t, flowtest.Setup{Type: text.ScanAttribute(), Properties: dictionaryOf(t, "caf\xe9")}).Enqueue("")
	require.ErrorContains(t, test.Run(t.Context()), "save it as UTF-8")
}
