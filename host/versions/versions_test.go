package versions_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/versions"
)

func TestAFlowsLife(t *testing.T) {
	eachKind(t, func(t *testing.T, dir string, options versions.Options) {
		options.Path = "nifi/flows"
		r, ctx := open(t, options), t.Context()
		branches, err := r.Branches(ctx)
		require.NoError(t, err)
		require.Equal(t, []string{"main"}, branches)
		flows, err := r.Flows(ctx, "", "default")
		require.NoError(t, err)
		require.Empty(t, flows)

		require.NoError(t, r.CreateBucket(ctx, "", "Équipe A", "ann"))
		require.ErrorIs(t, r.CreateBucket(ctx, "", "Équipe A", "ann"), versions.ErrConflict)
		change := versions.Change{
			Location: versions.Location{Bucket: "Équipe A"}, Name: " My  flow (é) ", Description: "Does things",
			Comment: "First\n\nin detail", Author: "ann <x>\nparent 0", Flow: flowOf("one"),
		}
		first, err := r.Commit(ctx, change)
		require.NoError(t, err)
		require.Equal(t, "My-flow-", first.FlowID)
		require.Equal(t, flowOf("one"), change.Flow, "the caller's flow is left alone")
		_, err = r.Commit(ctx, change)
		require.ErrorIs(t, err, versions.ErrConflict)

		l := versions.Location{Bucket: "Équipe A", FlowID: first.FlowID}
		change = versions.Change{Location: l, Base: first.ID, Flow: flowOf("two")}
		second, err := r.Commit(ctx, change)
		require.NoError(t, err)
		_, err = r.Commit(ctx, change)
		require.ErrorIs(t, err, versions.ErrConflict)
		change.Force = true
		third, err := r.Commit(ctx, change)
		require.NoError(t, err)
		other := commit(t, r, "other", "", "other")

		for _, r := range []*versions.Registry{r, open(t, options)} {
			all, err := r.Versions(ctx, l)
			require.NoError(t, err)
			require.Equal(t, []versions.Version{third, second, first}, all)
			latest, err := r.Latest(ctx, l)
			require.NoError(t, err)
			require.Equal(t, third.ID, latest)
			buckets, err := r.Buckets(ctx, "main")
			require.NoError(t, err)
			require.Equal(t, []string{"default", "Équipe A"}, buckets)
			flows, err := r.Flows(ctx, "", l.Bucket)
			require.NoError(t, err)
			require.Equal(t, []versions.Flow{{
				ID: l.FlowID, Bucket: l.Bucket, Name: " My  flow (é) ", Description: "Does things", Created: first.Time, Modified: third.Time, Versions: 3,
			}}, flows)
			f, err := r.Read(ctx, l, first.ID)
			require.NoError(t, err)
			want := flowOf("one")
			want.Root.ID, want.Root.Position.X = "flow-contents-group", 0
			require.Equal(t, want, f)
		}
		require.Equal(t, "ann xparent 0|First\n\nin detail", git(t, dir, "log", "-1", "--format=%an|%B", first.ID))
		require.Equal(t, strings.Join([]string{third.ID, second.ID, first.ID}, "\n"), git(t, dir, "log", "--format=%H", "--", "nifi/flows/Équipe A/My-flow-.json"))
		require.Contains(t, git(t, dir, "show", other+":nifi/flows/default/other.json"), `"flowIdentifier": "other"`)
	})
}

func errorOf[T any](_ T, err error) error { return err }

func TestWhatIsMissingOrInvalid(t *testing.T) {
	r, ctx := open(t, versions.Options{}), t.Context()
	first := commit(t, r, "a", "", "a")
	commit(t, r, "b", "", "b")
	for i, err := range []error{
		errorOf(r.Buckets(ctx, "other")), errorOf(r.Flows(ctx, "", "other")), errorOf(r.Flow(ctx, at("c"))),
		errorOf(r.Versions(ctx, at("c"))), errorOf(r.Latest(ctx, at("c"))),
		errorOf(r.Read(ctx, at("b"), first)), errorOf(r.Read(ctx, at("a"), "1")), errorOf(r.Read(ctx, at("a"), strings.Repeat("0", 40))),
		errorOf(r.Commit(ctx, versions.Change{Location: at("c"), Base: first, Force: true, Flow: flowOf("c")})),
		errorOf(r.Commit(ctx, versions.Change{Location: versions.Location{Bucket: "other"}, Name: "c", Flow: flowOf("c")})),
	} {
		require.ErrorIs(t, err, versions.ErrNotFound, i)
	}
	for _, name := range []string{"", "..", "../a", "a/b", `a\b`, ".git", "GIT~1", "\u200c.git", "a\n", "a\x00", "\xff", "a ", strings.Repeat("a", 201)} {
		require.ErrorIs(t, r.CreateBucket(ctx, "", name, ""), versions.ErrInvalid, name)
		require.ErrorIs(t, errorOf(r.Commit(ctx, versions.Change{Location: at(name), Flow: flowOf("a")})), versions.ErrInvalid, name)
	}
	for i, err := range []error{
		errorOf(r.Buckets(ctx, "../../config")),
		errorOf(r.Commit(ctx, versions.Change{Location: at("c"), Comment: "\x00", Flow: flowOf("c")})),
		errorOf(r.Commit(ctx, versions.Change{Location: at("c"), Description: strings.Repeat("a", 65<<10), Flow: flowOf("c")})),
		errorOf(versions.Open(versions.Options{Dir: t.TempDir(), Path: "a/../b"})),
		errorOf(versions.Open(versions.Options{Dir: t.TempDir(), Path: ".Git"})),
	} {
		require.ErrorIs(t, err, versions.ErrInvalid, i)
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	require.ErrorIs(t, errorOf(r.Latest(cancelled, at("a"))), context.Canceled)
}

func TestWritersThatShareARepositoryLoseNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, dir string, options versions.Options) {
		registries := []*versions.Registry{open(t, options), open(t, options)}
		base := commit(t, registries[0], "contested", "", "base")
		var writers sync.WaitGroup
		contests := make([]error, 4)
		for i := range contests {
			writers.Go(func() {
				r := registries[i%2]
				_, contests[i] = r.Commit(t.Context(), versions.Change{Location: at("contested"), Base: base, Flow: flowOf("x")})
				assert.NoError(t, errorOf(r.Commit(t.Context(), versions.Change{Location: at(fmt.Sprint("own-", i)), Flow: flowOf("x")})))
				assert.NoError(t, errorOf(r.Flows(t.Context(), "", "default")))
			})
		}
		writers.Wait()
		for _, err := range contests {
			if err != nil {
				require.ErrorIs(t, err, versions.ErrConflict)
			}
		}
		require.Len(t, versionIDs(t, registries[1], at("contested")), 2)
		require.Equal(t, "6", git(t, dir, "rev-list", "--count", "main"))
	})
}

func TestGitMayLookAfterAnOpenRepository(t *testing.T) {
	dir := t.TempDir()
	r := open(t, versions.Options{Dir: dir})
	first := commit(t, r, "a", "", "one")
	git(t, dir, "branch", "team/dev")
	git(t, dir, "gc", "--quiet", "--prune=now")

	lock := filepath.Join(dir, "refs", "heads", "main.lock")
	require.NoError(t, os.WriteFile(lock, nil, 0o600))
	soon, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, errorOf(r.Commit(soon, versions.Change{Location: at("b"), Flow: flowOf("b")})), context.DeadlineExceeded)
	require.NoError(t, os.Chtimes(lock, time.Time{}, time.Now().Add(-time.Minute)), "as a crash leaves it")
	second := commit(t, r, "a", first, "two")

	branches, err := r.Branches(t.Context())
	require.NoError(t, err)
	require.Equal(t, []string{"main", "team/dev"}, branches)
	require.Equal(t, []string{second, first}, versionIDs(t, r, at("a")))
	require.Equal(t, []string{first}, versionIDs(t, r, versions.Location{Branch: "team/dev", Bucket: "default", FlowID: "a"}))
	requireSound(t, dir)
}
