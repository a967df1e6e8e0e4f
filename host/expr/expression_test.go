package expr_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

type state map[string]string

func (s state) Get(key string) (string, bool) { return flowFile(s).Lookup(key) }

func TestInputs(t *testing.T) {
	t.Setenv("FROM_ENVIRONMENT", "leaked")
	cache := newCache(t)
	b := expr.Bindings{Variable: flowFile{"a": "variable", "b": "variable", "c": "variable"}.Lookup}
	in := sdk.Inputs{
		Extra:    map[string]string{"a": "extra"},
		FlowFile: flowFile{"a": "attribute", "b": "attribute", "fileSize": "attribute"},
		State:    state{"k": "kept"},
		Escape:   func(s string) string { return "<" + s + ">" },
	}
	for text, want := range map[string]string{
		"${a} ${b} ${c} ${FROM_ENVIRONMENT}.":                                     "<extra> <attribute> <variable> .",
		"${flowFileId}${fileSize}${entryDate}${lineageStartDate}${lastQueueDate}": "<1><2><3><4><5>",
		"${getStateValue('k')}${getStateValue('none')}":                           "<kept>",
		"${allMatchingAttributes('[abc]'):join(',')}":                             "<extra,attribute>",
	} {
		got, err := evaluate(cache, text, b, in)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestSyntaxErrorsPointAtTheColumn(t *testing.T) {
	cache := newCache(t)
	for text, want := range map[string]expr.SyntaxError{
		"é ${a:toupper()}":           {Column: 7, Message: `unknown function "toupper"; did you mean "toUpper"?`},
		"${a:substring()}":           {Column: 5, Message: "substring: takes 1 to 2 arguments, not 0"},
		"${a:plus(true)}":            {Column: 10, Message: "plus: a boolean cannot be used as a number"},
		"${a:append('x${b:zzz()}')}": {Column: 18, Message: `unknown function "zzz"`},
		"${count}":                   {Column: 3, Message: "count cannot start an expression; for the attribute, write ${'count'}"},
	} {
		_, err := cache.Compile(text, sdk.NiFi2)
		require.Equal(t, &want, err, text)
	}
}

func TestLimits(t *testing.T) {
	cache := newCache(t)
	attributes := flowFile{"a": `\`, "self": "${self:evaluateELString()}", "f0": "", "list": strings.Repeat("x,", 2000)}
	for i := range 10 {
		attributes[fmt.Sprint("f", i+1)] = strings.Repeat(fmt.Sprintf("${f%d:evaluateELString()}", i), 10)
	}
	for _, text := range []string{
		"${a:repeat(2000000000)}",
		"${a:padLeft(2000000000)}",
		"${literal(1):toRadix(2, 2000000000)}",
		"${a:repeat(100000):replace(${a}, ${a:repeat(100000)})}",
		"${a:repeat(100000):replace('', ${a:repeat(100000)})}",
		"${a:repeat(100000):replaceAll('.', ${a:repeat(100000)})}",
		"${a:repeat(100000):replaceFirst('.*', ${literal('$0'):repeat(100000)})}",
		"${a:repeat(40000000):append(${a:repeat(40000000)})}",
		"${self:evaluateELString()}",
		"${f10:evaluateELString()}",
		"${allDelineatedValues(${list}, ','):equals(${allDelineatedValues(${list}, ','):count()}):count()}",
		strings.Repeat("${", 101) + "a" + strings.Repeat("}", 101),
		"${a" + strings.Repeat(":trim()", 10_000) + "}",
	} {
		_, err := evaluate(cache, text, expr.Bindings{}, sdk.Inputs{FlowFile: attributes})
		require.ErrorContains(t, err, "limit", "%.80s", text)
	}
}

func TestLookupsAndComparisonsDoNotAllocate(t *testing.T) {
	cache := newCache(t)
	for _, text := range []string{
		"${filename}", "${filename:equals('x')}", "${size:equals(1024)}", "${size:gt(5):and(${path:startsWith('.')})}",
	} {
		e, err := bind(cache, text, expr.Bindings{})
		require.NoError(t, err)
		require.Zero(t, testing.AllocsPerRun(10, func() { _, err = e.Eval(sdk.Inputs{FlowFile: typical}) }), text)
		require.NoError(t, err)
	}
}

func TestTenantsShareAProgramButNoValues(t *testing.T) {
	program, err := newCache(t).Compile("${allDelineatedValues(${list}, ','):replaceAll(#{digit}, ${v}):join('')}", sdk.NiFi2)
	require.NoError(t, err)
	var wg sync.WaitGroup
	var got [4][4]string
	for tenant := range got {
		e, err := program.Bind(expr.Bindings{
			Parameter: func(string) (expr.Parameter, bool) {
				return expr.Parameter{Value: strconv.Itoa(tenant), IsSet: true}, true
			},
			Variable: flowFile{"v": "abcd"[tenant : tenant+1]}.Lookup,
		})
		require.NoError(t, err)
		for worker := range got[tenant] {
			wg.Go(func() {
				for range 200 {
					got[tenant][worker], _ = e.Eval(sdk.Inputs{FlowFile: flowFile{"list": "0,1,2,3"}})
				}
			})
		}
	}
	wg.Wait()
	for tenant, want := range []string{"a123", "0b23", "01c3", "012d"} {
		require.Equal(t, [4]string{want, want, want, want}, got[tenant])
	}
}

func TestRoundTrips(t *testing.T) {
	cache := newCache(t)
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.String().Draw(t, "v")
		cut := rapid.IntRange(0, len(utf16.Encode([]rune(v)))).Draw(t, "cut")
		for _, text := range []string{
			"${v:urlEncode():urlDecode()}", "${v:base64Encode():base64Decode()}", "${v:escapeJson():unescapeJson()}",
			"${v:escapeCsv():unescapeCsv()}", "${v:escapeHtml4():unescapeHtml4()}",
			"${v:substring(0, ${cut}):append(${v:substring(${cut})})}",
		} {
			got, err := evaluate(cache, text, expr.Bindings{}, sdk.Inputs{FlowFile: flowFile{"v": v, "cut": strconv.Itoa(cut)}})
			require.NoError(t, err)
			require.Equal(t, v, got, text)
		}
	})
}

func FuzzEval(f *testing.F) {
	for i, c := range readCases(f, "testdata/cases.jsonl") {
		if i%4 == 0 {
			f.Add(c.Expression, c.Attributes["v"], false)
		}
	}
	cache := newCache(f)
	f.Fuzz(func(t *testing.T, text, v string, legacy bool) {
		program, err := cache.Compile(text, map[bool]sdk.Dialect{false: sdk.NiFi2, true: sdk.NiFi1}[legacy])
		if err != nil {
			var syntax *expr.SyntaxError
			require.ErrorAs(t, err, &syntax)
			require.LessOrEqual(t, syntax.Column, len(text)+1)
			return
		}
		var result string
		e, err := program.Bind(withParameters(false))
		if err == nil {
			result, err = e.Eval(sdk.Inputs{FlowFile: flowFile{"v": v}})
		}
		if !strings.Contains(text+v, "hunter") {
			require.NotContains(t, fmt.Sprint(result, err), "hunter2")
		}
	})
}

func TestChangingCaseAgreesWithTheLibraryOnASCII(t *testing.T) {
	e, err := bind(newCache(t), "${v:toUpper()}${v:toLower()}", expr.Bindings{})
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		v := string(rapid.SliceOfN(rapid.ByteRange(0, 0x7f), 0, 100).Draw(t, "v"))
		got, err := e.Eval(sdk.Inputs{Extra: map[string]string{"v": v}})
		require.NoError(t, err)
		require.Equal(t, strings.ToUpper(v)+strings.ToLower(v), got)
	})
}

func TestTheFormattedTimeMovesOn(t *testing.T) {
	e, err := bind(newCache(t), "${now():format('ss.SSS')}", expr.Bindings{})
	require.NoError(t, err)
	first, _ := e.Eval(sdk.Inputs{})
	time.Sleep(2 * time.Millisecond)
	second, _ := e.Eval(sdk.Inputs{})
	require.NotEqual(t, first, second)
}
