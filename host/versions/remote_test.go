package versions_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/versions"
)

func TestARejectedPushIsRetriedOnlyIfAnotherFlowChanged(t *testing.T) {
	s := serve(t)
	mine, theirs := open(t, s.options()), open(t, s.options())
	a, b := commit(t, mine, "a", "", "a"), commit(t, mine, "b", "", "b")
	overtake := func(id, base string) {
		s.onPush.Store(new(func(w http.ResponseWriter, r *http.Request, backend http.Handler) {
			assert.NoError(t, errorOf(theirs.Commit(t.Context(), versions.Change{Location: at(id), Base: base, Flow: flowOf("theirs"), Comment: "theirs"})))
			backend.ServeHTTP(w, r)
		}))
	}
	overtake("b", b)
	a = commit(t, mine, "a", a, "mine")
	overtake("a", a)
	require.ErrorIs(t, errorOf(mine.Commit(t.Context(), versions.Change{Location: at("a"), Base: a, Flow: flowOf("late")})), versions.ErrConflict)
	require.Equal(t, "theirs\nmine\ntheirs\nb\na", git(t, s.dir, "log", "--format=%s"))
}

func TestAPushWhoseAnswerIsLostCountsOnce(t *testing.T) {
	s := serve(t)
	s.onPush.Store(new(func(w http.ResponseWriter, r *http.Request, backend http.Handler) {
		backend.ServeHTTP(httptest.NewRecorder(), r)
		http.Error(w, "", http.StatusBadGateway)
	}))
	require.Equal(t, commit(t, open(t, s.options()), "a", "", "a"), git(t, s.dir, "log", "--format=%H"))
}

func TestARefusedPushSaysWhyAndLeavesNoVersion(t *testing.T) {
	s := serve(t)
	r := open(t, s.options())
	first := commit(t, r, "a", "", "a")
	require.NoError(t, os.MkdirAll(filepath.Join(s.dir, "hooks"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "hooks", "pre-receive"), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	err := errorOf(r.Commit(t.Context(), versions.Change{Location: at("a"), Base: first, Flow: flowOf("b")}))
	require.ErrorIs(t, err, versions.ErrRemote)
	require.ErrorContains(t, err, "pre-receive hook declined")
	require.Equal(t, []string{first}, versionIDs(t, r, at("a")))
}

func TestTheCacheSparesTheRemote(t *testing.T) {
	s := serve(t)
	writer, options := open(t, s.options()), s.options()
	options.Dir = t.TempDir()
	reader := open(t, options)
	require.Zero(t, s.requests.Load())
	version := ""
	for _, name := range []string{"one", "two"} {
		version = commit(t, writer, "a", version, name)
		f, err := reader.Read(t.Context(), at("a"), version)
		require.NoError(t, err)
		require.Equal(t, name, f.Root.Processors[0].Name)
	}
	require.Contains(t, git(t, options.Dir, "count-objects", "-v"), "in-pack: 8\n", "each object is fetched once")
	requireSound(t, options.Dir)

	reader = open(t, options)
	s.requests.Store(0)
	require.NoError(t, errorOf(reader.Read(t.Context(), at("a"), version)))
	require.NoError(t, errorOf(reader.Latest(t.Context(), at("a"))))
	require.EqualValues(t, 1, s.requests.Load())

	git(t, s.dir, "update-ref", "refs/heads/main", version+"^")
	require.Len(t, versionIDs(t, reader, at("a")), 1, "a rewritten branch is followed")
}

func TestErrorsNeverShowThePassword(t *testing.T) {
	options := serve(t).options()
	options.Password = "wrong-secret"
	err := errorOf(open(t, options).Branches(t.Context()))
	require.ErrorIs(t, err, versions.ErrRemote)
	require.ErrorContains(t, err, "401 Unauthorized")
	require.NotRegexp(t, "secret|Basic", err.Error())

	for _, url := range []string{"http://ann:secret@localhost/a", "http://ann:secret/x@localhost/a", "http://localhost/a?token=secret", "file:///secret", "ssh://localhost/secret", "git@localhost:secret", "/secret"} {
		options.Dir, options.URL = t.TempDir(), url
		err := errorOf(versions.Open(options))
		require.ErrorIs(t, err, versions.ErrInvalid, url)
		require.NotContains(t, err.Error(), "secret")
	}
}

func TestEveryConnectionGoesThroughDial(t *testing.T) {
	s := serve(t)
	redirector := httptest.NewServer(http.RedirectHandler(s.url+"/info/refs?service=git-upload-pack", http.StatusFound))
	defer redirector.Close()
	options := s.options()
	options.URL, options.Dial = redirector.URL, func(ctx context.Context, network, addr string) (net.Conn, error) {
		if !strings.HasSuffix(redirector.URL, addr) {
			return nil, errors.New("not granted")
		}
		return new(net.Dialer).DialContext(ctx, network, addr)
	}
	require.ErrorContains(t, errorOf(open(t, options).Branches(t.Context())), "not granted")
	require.Zero(t, s.requests.Load())
}
