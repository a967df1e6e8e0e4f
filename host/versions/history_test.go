package versions_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/versions"
)

// script is input for `git fast-import`, which numbers its commits from 1.
type script struct {
	strings.Builder
	commits int
}

func (s *script) commit(message string, files map[string]string, parents ...int) {
	s.commits++
	fmt.Fprintf(s, "commit refs/heads/main\nmark :%d\ncommitter Git <git@example.com> %d +0000\ndata %d\n%s\n", s.commits, 1_000_000_000+s.commits, len(message), message)
	for i, parent := range parents {
		fmt.Fprintf(s, "%s :%d\n", []string{"from", "merge"}[i], parent)
	}
	for path, content := range files {
		fmt.Fprintf(s, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
	}
}

func (s *script) open(t testing.TB) (r *versions.Registry, dir string) {
	dir = t.TempDir()
	r = open(t, versions.Options{Dir: dir})
	gitWith(t, dir, s.String(), "fast-import", "--quiet", "--force")
	return r, dir
}

func TestHistoryIsGitsOwnAcrossMerges(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		var s script
		states := []map[string]string{nil, {"default/a.json": "", "default/b.json": "", "default/c.json": ""}}
		s.commit("start", states[1])
		for n := 2; n <= 40; n++ {
			parents := []int{max(1, n-1-random.IntN(3))}
			state := maps.Clone(states[parents[0]])
			if other := max(1, n-1-random.IntN(3)); other != parents[0] {
				parents = append(parents, other)
			}
			for _, id := range []string{"a", "b", "c"} {
				path := "default/" + id + ".json"
				if state[path] = states[parents[random.IntN(len(parents))]][path]; random.IntN(3) == 0 {
					state[path] = fmt.Sprint(n)
				}
			}
			s.commit("step", state, parents...)
			states = append(states, state)
		}
		r, dir := s.open(t)
		flows, err := r.Flows(t.Context(), "", "default")
		require.NoError(t, err)
		require.Len(t, flows, 3)
		for _, f := range flows {
			logged := strings.Fields(git(t, dir, "log", "--format=%H", "--", "default/"+f.ID+".json"))
			require.Equal(t, logged, versionIDs(t, r, at(f.ID)), "seed %d", seed)
			require.Len(t, logged, f.Versions)
			latest, err := r.Latest(t.Context(), at(f.ID))
			require.NoError(t, err)
			require.Equal(t, logged[0], latest)
		}
	}
}

func TestARepositoryThatNiFiWrote(t *testing.T) {
	const described = `"flow" : {"createdTimestamp" : 1700000000000, "description" : "From NiFi", "name" : "The flow", "versionCount" : 0}`
	var s script
	s.commit("Creating default bucket", map[string]string{"default/.keep": "Do Not Delete", ".github/a.json": "{}", "README.md": "", "default/broken.json": "{"})
	s.commit("Registering Flow [saved]", map[string]string{"default/saved.json": "{" + described + "}"})
	s.commit("Registering Flow [new]", map[string]string{"default/new.json": "{" + described + "}"})
	s.commit("Registering Flow is my comment", map[string]string{"default/saved.json": "\ufeff{" + described + `, "flowContents" : {"name" : "G"}, "snapshotMetadata" : {"author" : "a"}}`})
	r, dir := s.open(t)
	ctx := t.Context()

	buckets, err := r.Buckets(ctx, "")
	require.NoError(t, err)
	require.Equal(t, []string{"default"}, buckets)
	flows, err := r.Flows(ctx, "", "default")
	require.NoError(t, err)
	var listed []string
	for _, f := range flows {
		listed = append(listed, fmt.Sprint(f.ID, ": ", f.Name, " ", f.Versions))
	}
	require.Equal(t, []string{"broken: broken 1", "new: The flow 0", "saved: The flow 1"}, listed)
	require.ErrorIs(t, errorOf(r.Latest(ctx, at("new"))), versions.ErrNotFound)
	require.ErrorContains(t, errorOf(r.Read(ctx, at("broken"), "")), "default/broken.json cannot be read: line 1")
	f, err := r.Read(ctx, at("saved"), git(t, dir, "rev-parse", "main"))
	require.NoError(t, err)
	require.Equal(t, "G", f.Root.Name)
	require.Nil(t, f.Extra)

	require.Equal(t, []string{commit(t, r, "new", "", "first")}, versionIDs(t, r, at("new")))
	require.Contains(t, git(t, dir, "show", "main:default/new.json"), `"description": "From NiFi"`)
	require.ErrorIs(t, r.CreateBucket(ctx, "", "README.md", ""), versions.ErrConflict)
	requireSound(t, dir)
}

func BenchmarkListing(b *testing.B) {
	for _, commits := range []int{1000, 10_000} {
		var s script
		s.commit("oldest", map[string]string{"default/oldest.json": "{}"})
		for i := range commits {
			s.commit("step", map[string]string{fmt.Sprintf("default/%d.json", i%(commits/10)): fmt.Sprintf(`{"flow": {"name": "%d"}, "flowContents": {}}`, i)})
		}
		r, dir := s.open(b)
		for _, step := range []struct {
			name string
			call func() error
		}{
			{"Flows after Open", func() error { return errorOf(open(b, versions.Options{Dir: dir}).Flows(b.Context(), "", "default")) }},
			{"Flows", func() error { return errorOf(r.Flows(b.Context(), "", "default")) }},
			{"Latest of the oldest", func() error { return errorOf(r.Latest(b.Context(), at("oldest"))) }},
			{"Commit", func() error {
				return errorOf(r.Commit(b.Context(), versions.Change{Location: at("0"), Base: "any", Force: true, Flow: flowOf("a")}))
			}},
		} {
			b.Run(fmt.Sprint(commits, " ", step.name), func(b *testing.B) {
				require.NoError(b, step.call())
				for b.Loop() {
					require.NoError(b, step.call())
				}
			})
		}
	}
}
