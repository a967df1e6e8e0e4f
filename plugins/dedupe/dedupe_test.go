package main

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/sandbox/sandboxtest"
	"github.com/runnelhq/runnel/sdk"
)

func plugin(t testing.TB) sdk.ProcessorType {
	module, err := sandboxtest.Build(".")
	require.NoError(t, err)
	loaded, err := sandbox.Load(t.Context(), module, sandbox.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, loaded.Close()) })
	return loaded.Processors()[0]
}

// routes gives the initials of where each of some contents went.
func routes(test *flowtest.Test, contents ...string) (initials string) {
	for _, content := range contents {
		test.Enqueue(content, "id", content[:min(len(content), 1)])
	}
	for _, result := range test.Process() {
		initials += result.Relationship[:1]
	}
	return initials
}

func TestDeduplicate(t *testing.T) {
	dedupe := plugin(t)
	with := func(name, value string) *flowtest.Test {
		return flowtest.New(t, flowtest.Setup{Type: dedupe, Properties: map[string]string{name: value}})
	}
	two, large := with(entriesProperty, "2"), strings.Repeat("x", 1<<20)
	require.Equal(t, "udud", routes(two, large+"a", large+"a", large+"b", large+"a"))
	require.NoError(t, two.Restart())
	require.Equal(t, "dudu", routes(two, large+"b", "", "", large+"a"), "it remembers two, through a restart")

	byKey := with(keyProperty, "${id}")
	require.Equal(t, "udffu", routes(byKey, "a1", "a2", "", "", "b1"))
	first, err := time.Parse(time.RFC3339, byKey.Enqueue("", "id", "a").Process()[0].Attributes[firstSeenAttribute])
	require.NoError(t, err)
	require.WithinDuration(t, time.Now(), first, time.Hour)

	require.Equal(t, "uu", routes(with(ageProperty, "0 sec"), "a", "a"))
	require.Equal(t, "ud", routes(with(ageProperty, "1 hour"), "a", "a"))
	_, err = flowtest.Open(flowtest.Setup{Type: dedupe, Properties: map[string]string{entriesProperty: "300001"}})
	require.ErrorContains(t, err, "over the limit of 300000")
}

type mapState map[string]string

func (m mapState) Get(key string) (string, bool)  { value, ok := m[key]; return value, ok }
func (m mapState) Set(key, value string)          { m[key] = value }
func (m mapState) Delete(key string)              { delete(m, key) }
func (m mapState) All() iter.Seq2[string, string] { return maps.All(m) }

func TestHistoryHasExactlyTheLatest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state, size := mapState{}, rapid.IntRange(1, 5).Draw(t, "size")
		var added []string
		for _, digest := range rapid.SliceOf(rapid.StringMatching("[a-h]")).Draw(t, "digests") {
			h := openHistory(state, size)
			_, found := h.find(digest)
			require.Equal(t, slices.Contains(added[max(0, len(added)-size):], digest), found)
			h.add(digest, time.Now())
			added = append(added, digest)
			require.LessOrEqual(t, len(state), 2*size+1)
		}
	})
}
