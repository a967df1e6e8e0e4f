package jsontext_test

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/jsontext"
)

// rewrite writes records by their inferred schema.
func rewrite(text string, options jsontext.ReadOptions) (string, error) {
	options.Times = record.NewTimeFormats(sdk.NiFi2)
	r, err := jsontext.NewReader(strings.NewReader(text), options)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	w := jsontext.NewWriter(&out, r.Schema(), jsontext.WriteOptions{Times: options.Times, SkipMissing: true, Exponents: true})
	for err == nil {
		var next *record.Record
		if next, err = r.Read(); err == nil {
			err = w.Write(next)
		}
	}
	if errors.Is(err, io.EOF) {
		_, err = w.Finish()
	}
	return out.String(), err
}

func TestNumbersStayExact(t *testing.T) {
	const text = `[{"a":9007199254740993,"b":0.1234567890123456789012,"c":123456789012345678901234567890},{"a":0.5,"b":1,"c":-1}]`
	got, err := rewrite(text, jsontext.ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, text, got)
}

func TestARecordReadsAlikeWhereverAChunkEnds(t *testing.T) {
	const chunk, rest = 128 << 10, `{"n":12,"rows":[/*c*/{"a":"\ud83d\ude00é","b":[true,-1.5e1]} , //c` + "\n" + `{c:null},]}`
	for shift := range len(rest) + 1 {
		got, err := rewrite(strings.Repeat(" ", chunk-shift)+rest, jsontext.ReadOptions{Syntax: jsontext.Syntax{Lenient: true}, StartField: "rows"})
		require.NoError(t, err)
		require.Equal(t, `[{"a":"😀é","b":[true,-15.0]},{"c":null}]`, got, shift)
	}
}

// FuzzReader compares with encoding/json, in what is accepted and in what it means.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{`{"a":[1,2.5,"x",null,{"b":[]}],"c":{"d":"\u00e9\n"}}`, `[[1],[true,{"a":1},{"a":"1"}]]`, `-0.10e-7`, `{a:'b',}`, `01`} {
		f.Add(seed)
	}
	longExponent := regexp.MustCompile(`[eE][-+]?[0-9]{3}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = rewrite(text, jsontext.ReadOptions{Syntax: jsontext.Syntax{Lenient: true}, StartField: "a"})
		if !utf8.ValidString(text) || len(text) > 300 || longExponent.MatchString(text) {
			return
		}
		_, err := jsontext.Parse(text, jsontext.Syntax{})
		require.Equal(t, json.Valid([]byte(text)), err == nil, err)
		if err == nil {
			got, err := rewrite(`{"v":`+text+`}`, jsontext.ReadOptions{})
			require.NoError(t, err)
			require.JSONEq(t, `[{"v":`+text+`}]`, got)
		}
	})
}
