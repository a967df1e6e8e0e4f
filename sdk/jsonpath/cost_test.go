package jsonpath_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/jsonpath"
)

func TestLongReadsHaveAPulse(t *testing.T) {
	var doc jsonpath.Document
	require.NoError(t, doc.Load(`{"a": [`+strings.Repeat("1,", 1000)+"1]}"))
	enough := errors.New("enough")
	for _, text := range []string{"$.a[*]", "$.a[?(2 in $.a)]", "$[?(@.a subsetof $.a)]", "$[?(@.a =~ /x/)]"} {
		path, err := jsonpath.Compile(text)
		require.NoError(t, err)
		_, err = path.WithPulse(func() error { return enough }).Read(&doc)
		require.ErrorIs(t, err, enough, text)
	}
}

func TestAPathCannotBuildWithoutBound(t *testing.T) {
	deep := `{"a":` + strings.Repeat("[", 500) + `"` + strings.Repeat("x", 1<<20) + `"` + strings.Repeat("]", 500) + "}"
	for _, text := range []string{"$..*", "$.concat($..*)", "$.a.append($..*)", "$[" + strings.Repeat("'a',", 100) + "'a']"} {
		path, err := jsonpath.Compile(text)
		require.NoError(t, err)
		_, err = path.Eval(deep)
		require.ErrorContains(t, err, "it builds over 64 MiB", text)
	}
	_, err := jsonpath.Compile("$" + strings.Repeat("[?(@ =~ /a/)]", 101))
	require.ErrorContains(t, err, "more than 100 patterns")
}
