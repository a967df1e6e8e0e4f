package expr_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

func withParameters(sensitive bool) expr.Bindings {
	parameters := map[string]expr.Parameter{
		"p":         {Value: "one", IsSet: true},
		"two words": {Value: "two", IsSet: true},
		"unset":     {},
		"formula":   {Value: "${a:toUpper()}", IsSet: true},
		"predicate": {Value: "${a:equals('x')}", IsSet: true},
		"pointer":   {Value: "#{secret}", IsSet: true},
		"smuggler":  {Value: "${#{secret}}", IsSet: true},
		"secret":    {Value: "hunter2", IsSet: true, Sensitive: true},
		"broken":    {Value: "${a:matches('hunter2(')}", IsSet: true, Sensitive: true},
		"failing":   {Value: "${literal('hunter2'):toDate('yyyy')}", IsSet: true, Sensitive: true},
	}
	return expr.Bindings{Sensitive: sensitive, Parameter: func(name string) (expr.Parameter, bool) {
		p, ok := parameters[name]
		return p, ok
	}}
}

func TestParameters(t *testing.T) {
	cache := newCache(t)
	for text, want := range map[string]string{
		"#{p}, #{two words}, #{'two words'}": "one, two, two",
		"a ##{p} ###{p} ####{p} ## #{":       "a #{p} #one ##{p} ## #{",
		"[#{unset}]${#{unset}:isNull()}":     "[]true",
		"${#{p}:append(#{'two words'})}":     "onetwo",
		`${#{"two words"}:length()}`:         "3",
		"${a:append('#{p}')}":                "x#{p}",
		"#{formula}":                         "X",
		"${#{formula}}":                      "${a:toUpper()}",
		"${#{formula}:evaluateELString()}":   "X",
		"#{pointer}":                         "#{secret}",
		"$5 ${#{p}}":                         "$5 one",
		"${attack:evaluateELString()}":       "[][][]",
	} {
		got, err := evaluate(cache, text, withParameters(false), sdk.Inputs{FlowFile: flowFile{"a": "x", "attack": "[#{secret}][${#{secret}}][${#{p}}]"}})
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
}

func TestParameterErrorsHideSecrets(t *testing.T) {
	cache := newCache(t)
	for _, c := range []struct {
		text      string
		sensitive bool
		message   string
	}{
		{"#{nope}", false, `"nope" is not defined`},
		{"${a:append(#{nope})}", false, `"nope" is not defined`},
		{"#{secret}", false, `"secret" is sensitive`},
		{"${#{secret}}", false, `"secret" is sensitive`},
		{"#{smuggler}", false, `"secret" is sensitive`},
		{"#{p}", true, `"p" is not sensitive`},
		{"x#{hunter2}", true, "whole value"},
		{"${#{secret}}", true, "inside ${"},
		{"#{broken}", true, "not a valid expression"},
		{"#{failing}", true, "withheld"},
	} {
		_, err := evaluate(cache, c.text, withParameters(c.sensitive), sdk.Inputs{})
		require.ErrorContains(t, err, c.message, c.text)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func TestConstantAndPredicate(t *testing.T) {
	cache := newCache(t)
	e, err := bind(cache, "#{secret}", withParameters(true))
	require.NoError(t, err)
	text, constant := e.Constant()
	require.True(t, constant)
	require.Equal(t, "hunter2", text)

	e, err = bind(cache, "#{predicate}", withParameters(false))
	require.NoError(t, err)
	_, constant = e.Constant()
	require.False(t, constant)
	require.True(t, e.IsPredicate())

	for text, want := range map[string]bool{
		"${a:isNull()}": true, "${anyAttribute('a'):isNull()}": true,
		"${a}": false, "x${a:isNull()}": false, "${a:isNull()}${a:isNull()}": false, "true": false,
	} {
		program, err := cache.Compile(text, sdk.NiFi2)
		require.NoError(t, err)
		require.Equal(t, want, program.IsPredicate(), text)
	}
}

func TestSubstituteTreatsExpressionsAsText(t *testing.T) {
	got, err := expr.Substitute("$${a} ${#{p}} ##{p} #{formula}", withParameters(false))
	require.NoError(t, err)
	require.Equal(t, "$${a} ${one} #{p} ${a:toUpper()}", got)
}

func TestSubstituteKeepsTheTextAroundReferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.StringMatching(`[a-z${}' é]*`)).Draw(t, "pieces")
		got, err := expr.Substitute(strings.Join(pieces, "#{p}"), withParameters(false))
		require.NoError(t, err)
		require.Equal(t, strings.Join(pieces, "one"), got)
	})
}
