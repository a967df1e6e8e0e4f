package json

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzFlatKeysAndLayouts(f *testing.F) {
	f.Add(`{"a.b[1][\"c\"]":[{"d[ 2 ]":"é\\"}],"[":{},"]x[\"":[[]]} /* c */`)
	f.Fuzz(func(t *testing.T, text string) {
		w := workspace{syntax: syntax{maxString: maxContent, comments: true}}
		if len(text) > 200 || w.load(text) != nil {
			return
		}
		for _, reverse := range []bool{false, true} {
			for _, mode := range []string{"normal", dotNotation} {
				if w.arena.Run(0, func() {
					w.arena.Spend(255 << 20)
					(&flattenJSON{reverse: reverse}).write(notation{mode: mode, separator: "."}, &w)
					for _, l := range []layout{jacksonLayout, flattenerLayout} {
						var compact bytes.Buffer
						require.NoError(t, json.Compact(&compact, l.indent(&w.arena, nil, w.out)))
						require.Equal(t, string(w.out), compact.String())
					}
				}) != nil {
					return
				}
			}
		}
	})
}
