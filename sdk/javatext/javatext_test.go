package javatext_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/javatext"
)

func TestDoublesAreJavas(t *testing.T) {
	for want, f := range map[string]float64{"0.0": 0, "0.001": 1e-3, "1.0E7": 1e7, "-1.25E-4": -1.25e-4, "4.9E-324": math.SmallestNonzeroFloat64, "-Infinity": math.Inf(-1)} {
		require.Equal(t, want, string(javatext.AppendFloat(nil, f, 64)))
	}
	require.Equal(t, "1.4E-45", string(javatext.AppendFloat(nil, math.SmallestNonzeroFloat32, 32)))
}

func TestQuotedTextIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([a-zé ]{0,20}["\\\x00-\x1f]?){0,3}`).Draw(t, "text")
		var got string
		require.NoError(t, json.Unmarshal(javatext.AppendQuoted(nil, text), &got))
		require.Equal(t, text, got)
	})
}
