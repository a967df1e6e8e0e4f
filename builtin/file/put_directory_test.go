//go:build unix

package file_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func TestADirectoryThatStartsWithAnExpression(t *testing.T) {
	for _, c := range []struct{ directory, attributes, want, reason string }{
		{directory: "${base}/inbox", want: "safe/inbox/f"},
		{directory: "${base}/inbox", attributes: "base TOP/safe", want: "safe/inbox/f"},
		{directory: "${ base:append('}') }/${sub}", attributes: "sub a", want: "safe}/a/f"},
		{directory: "${base:append(${sub})}", attributes: "sub /a", want: "safe/a/f"},
		{directory: "${upward}/inbox", want: "inbox/f"},
		{directory: "${directory}", attributes: "directory TOP/chosen", want: "chosen/f"},
		{directory: "${tmp:replaceEmpty('TOP/default')}/failed/${feed}/", attributes: "feed a", want: "default/failed/a/f"},
		{directory: "${tmp:replaceEmpty('TOP/default')}/failed/${feed}/", attributes: "tmp TOP/chosen", want: "chosen/failed/f"},

		{directory: "${base}/inbox", attributes: "base TOP/other", reason: `attribute "base" may not override`},
		{directory: "${'base':trim()}", attributes: "base TOP/other", reason: `attribute "base" may not override`},
		{directory: "${${which}}", attributes: "which base base TOP/other", reason: `attribute "base" may not override`},
		{directory: "${allMatchingAttributes('ba.e'):join('')}", attributes: "base TOP/other", reason: `attribute "base" may not override`},
		{directory: "${base:append(${sub})}", attributes: "sub /../other", reason: `may not hold ".."`},
		{directory: "${base}/${sub}", attributes: "sub ../other", reason: "leads out"},
		{directory: "${unset}TOP/inbox", reason: "${unset}, which is empty"},
		{directory: "${literal('')}TOP/inbox", reason: "which is empty"},
		{directory: "${unset}${sub}", attributes: "sub TOP/other", reason: "${unset}, which is empty"},
	} {
		t.Run("", func(t *testing.T) {
			top := t.TempDir()
			require.NoError(t, os.Mkdir(top+"/safe", 0o755))
			attributes := []string{"filename", "f"}
			for field := range strings.FieldsSeq(c.attributes) {
				attributes = append(attributes, strings.ReplaceAll(field, "TOP", top))
			}
			result := flowtest.New(t, flowtest.Setup{
				Type: file.PutFile(), Variables: settings{"base": top + "/safe", "upward": top + "/safe/.."},
				Properties: settings{"Directory": strings.ReplaceAll(c.directory, "TOP", top)},
			}).Enqueue("x", attributes...).Process()[0]
			if c.want != "" {
				require.Equal(t, settings{c.want: "x"}, tree(t, top), "%s: %s", c.directory, result.Attributes[sdk.ErrorAttribute])
			} else {
				require.Contains(t, result.Attributes[sdk.ErrorAttribute], c.reason, c.directory)
				require.Empty(t, tree(t, top))
			}
		})
	}
}

func TestNoAttributesLeadOutOfAVariablesDirectory(t *testing.T) {
	top := t.TempDir()
	base := top + "/1/2/3/4/5/6/7/8/safe" // deeper than the attributes can climb
	require.NoError(t, errors.Join(os.MkdirAll(base, 0o755), os.Symlink(top, base+"/link")))
	test := flowtest.New(t, flowtest.Setup{
		Type: file.PutFile(), Variables: settings{"base": base}, Properties: settings{"Directory": "${base}/${a}${b}"},
	})
	parts := rapid.SliceOfN(rapid.SampledFrom([]string{"..", ".", "/", "../", "x", "link", top + "/"}), 0, 4)
	for seed := range 300 {
		attributes := []string{"a", strings.Join(parts.Example(seed), ""), "b", strings.Join(parts.Example(seed+1000), "")}
		if seed%10 == 0 {
			attributes = append(attributes, "base", filepath.Dir(base))
		}
		test.Enqueue("", attributes...)
	}
	test.Process()
	require.NotEmpty(t, tree(t, base))
	require.Len(t, tree(t, top), len(tree(t, base)))
}

func TestLinksToDirectoriesAreFollowedWhileTheyStayInside(t *testing.T) {
	top := t.TempDir()
	require.NoError(t, errors.Join(
		os.MkdirAll(top+"/real/a", 0o755), os.Symlink("real", top+"/out"),
		os.Symlink("a", top+"/real/relative"), os.Symlink(top+"/out/a", top+"/real/absolute"), os.Symlink(top, top+"/real/away")))
	results := putter(t, settings{"Directory": top + "/out/${sub}"}).
		Enqueue("1", "filename", "1", "sub", "relative").Enqueue("2", "filename", "2", "sub", "absolute/new").
		Enqueue("3", "filename", "3", "sub", "away/new").Process()
	require.Equal(t, settings{"real/a/1": "1", "real/a/new/2": "2"}, tree(t, top))
	require.Contains(t, results[2].Attributes[sdk.ErrorAttribute], `"away" leads out of `+top+"/out, by a symbolic link")
	require.NoDirExists(t, top+"/new")
}
