package jolt_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/jolt"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// budget is far less than the arena allows, so that reaching it is quick.
const budget = 4 << 20

func transform(operation jolt.Operation, specification, input string) (output string, err error) {
	t, err := jolt.Compile(operation, specification)
	if err != nil {
		return "", err
	}
	var doc jsonpath.Document
	if err := doc.LoadAny(input); err != nil {
		return "", err
	}
	var arena jsontree.Arena
	err = arena.Run(0, func() {
		arena.Spend(256<<20 - budget)
		output = string(arena.AppendJSON(nil, t.Apply(&arena, arena.From(doc.Root()))))
	})
	return output, err
}

func resultOf(t *testing.T, call string) string {
	output, err := transform(jolt.ModifyOverwrite, fmt.Sprintf(`{"r":%q}`, call), `{"r":null}`)
	require.NoError(t, err)
	return strings.TrimSuffix(strings.TrimPrefix(output, `{"r":`), "}")
}

// The parity cases reach only the functions of Jolt 0.1.8. These answers are Jolt 1.2.0's.
func TestLaterFunctions(t *testing.T) {
	for call, want := range map[string]string{
		"=replace('a.b.c','.','-')":                                      `"a-b-c"`,
		"=replaceAll('a1b22','[0-9]+','<$0>')":                           `"a<1>b<22>"`,
		"=replaceAll('a','(','')":                                        `null`,
		"=multiply(6,'7')":                                               `42`,
		"=multiply(2.5,2)":                                               `5.0`,
		"=multiplyAndRound(1,0.35,1)":                                    `0.4`,
		"=divideAndRound(1,0.35,1)":                                      `0.3`,
		"=divideAndRound(0,'half_even',5,2)":                             `2.0`,
		"=divideAndRound(-1,'FLOOR',-11,1)":                              `-20.0`,
		"=divideAndRound(0,'UNNECESSARY',1,2)":                           `null`,
		"=fromEpochMilli(5000)":                                          `"1970-01-01T00:00:05Z"`,
		"=fromEpochMilli(1798761600000,'d MMM yyyy HH:mm','Asia/Tokyo')": `"1 Jan 2027 09:00"`,
		"=toEpochMilli('2027-01-04','yyyy-MM-dd','Europe/Paris')":        `1799017200000`,
		"=formatDate('2027-01-04 23:00','yyyy-MM-dd HH:mm','dd.MM. HH:mm','UTC','Asia/Tokyo')": `"05.01. 08:00"`,
		"=dateAdd('2027-01-31','yyyy-MM-dd','P1M','UTC')":                                      `"2027-02-28"`,
		"=dateAdd('2027-03-27 02:30','yyyy-MM-dd HH:mm','PT24H','Europe/Paris')":               `"2027-03-28 03:30"`,
		"=dateSubstract('2027-01-01 00:00','yyyy-MM-dd HH:mm','P1WT30M','UTC')":                `"2026-12-24 23:30"`,
		"=dateAdd('soon','yyyy-MM-dd','P1D','UTC')":                                            `null`,
	} {
		require.Equal(t, want, resultOf(t, call), call)
	}
}

func TestFunctionsThatDifferEachTime(t *testing.T) {
	require.NoError(t, uuid.Validate(strings.Trim(resultOf(t, "=uuid"), `"`)))
	require.NotEqual(t, resultOf(t, "=uuid"), resultOf(t, "=uuid"))
	var written time.Time
	var milliseconds int64
	require.NoError(t, json.Unmarshal([]byte(resultOf(t, "=now('yyyy-MM-dd'T'HH:mm:ssXXX','Asia/Tokyo')")), &written))
	require.NoError(t, json.Unmarshal([]byte(resultOf(t, "=nowEpochMillis")), &milliseconds))
	require.WithinDuration(t, time.Now(), written, time.Minute)
	require.WithinDuration(t, time.Now(), time.UnixMilli(milliseconds), time.Minute)
}

func TestNumbersAreNotCutShort(t *testing.T) {
	for call, want := range map[string]string{
		"=longSum(9223372036854775807,1)": "9223372036854775808", "=min('a',5000000000)": "5000000000", "=min(-1,-1.5)": "-1.5", "=abs(-2147483648)": "2147483648",
	} {
		require.Equal(t, want, resultOf(t, call), call)
	}
}

func TestConstantsAreNotSharedBetweenRuns(t *testing.T) {
	chain, err := jolt.Compile(jolt.Chain, `[{"operation":"default","spec":{"a":[1]}},{"operation":"shift","spec":{"a":"x","b":"x"}}]`)
	require.NoError(t, err)
	var doc jsonpath.Document
	require.NoError(t, doc.Load(`{"b":2}`))
	var arena jsontree.Arena
	for range 2 {
		require.NoError(t, arena.Run(0, func() {
			require.Equal(t, `{"x":[1,2]}`, string(arena.AppendJSON(nil, chain.Apply(&arena, arena.From(doc.Root())))))
		}))
	}
}

func TestRunawayResultsFail(t *testing.T) {
	repeated := func(entry string) string { return "[" + strings.Repeat(entry+",", 60) + entry + "]" }
	for specification, cause := range map[string]string{
		`[{"operation":"shift","spec":{"@":["a","a.b"]}}]`:                                                     "contains itself",
		`[{"operation":"shift","spec":{"@":["a","a.b"]}},{"operation":"sort"}]`:                                "contains itself",
		`[{"operation":"shift","spec":{"*":"[&]"}}]`:                                                           "takes more than",
		repeated(`{"operation":"shift","spec":{"@":["a","b"]}}`):                                               "takes more than",
		repeated(`{"operation":"modify-overwrite","spec":{"*":"=concat(@(1,&),@(1,&))"}}`):                     "takes more than",
		repeated(`{"operation":"modify-overwrite","spec":{"*":"=multiply(@(1,&),@(1,&))"}}`):                   "takes more than",
		`[{"operation":"shift","spec":` + strings.Repeat(`{"a|b":`, 30) + `""` + strings.Repeat("}", 31) + "]": "more than 200000 rules",
	} {
		_, err := transform(jolt.Chain, specification, `{"2000000000":7}`)
		require.ErrorContains(t, err, cause, specification)
	}
}

func TestObjectsOfAnySizeKeepTheirMembers(t *testing.T) {
	const thereAndBack = `[{"operation":"shift","spec":{"*":{"$":"[#2].k","@":"[#2].v"}}},{"operation":"shift","spec":{"*":{"v":"@(1,k)"}}},
		{"operation":"default","spec":{"extra key":1}},{"operation":"remove","spec":{"extra*":""}},{"operation":"sort"}]`
	rapid.Check(t, func(t *rapid.T) {
		input, err := json.Marshal(rapid.MapOfN(rapid.StringMatching(`[a-cé.*]{0,4}`), rapid.Int(), 1, 100).Draw(t, "object"))
		require.NoError(t, err)
		output, err := transform(jolt.Chain, thereAndBack, string(input))
		require.NoError(t, err)
		require.Equal(t, string(input), output)
	})
}

func FuzzSpecifications(f *testing.F) {
	f.Add(`a*|$(0,1)`, `@(1,b[0])`, `x\.y[#2].&(1,1)-&.@a.[]`)
	f.Add(`~a?`, `[1]`, `=divideAndRound(2,'UP',@(2,b.&),^c)`)
	f.Add(`*`, `*`, `=dateAdd('2027','yyyy','P1Y','Z')`)
	f.Add(`b[]`, `@`, `MANY`)
	f.Fuzz(func(t *testing.T, outer, inner, leaf string) {
		specification, err := json.Marshal(map[string]any{outer: map[string]string{inner: leaf}})
		require.NoError(t, err)
		for _, operation := range []jolt.Operation{jolt.Shift, jolt.Default, jolt.Remove, jolt.Cardinality, jolt.ModifyOverwrite, jolt.ModifyDefine} {
			if output, err := transform(operation, string(specification), `{"a":{"ab":[1,null,"2.5"],"b":"x"},"ab":7,"b":[{"a":true},[]],"":null}`); err == nil {
				require.True(t, json.Valid([]byte(output)), output)
			}
		}
	})
}
