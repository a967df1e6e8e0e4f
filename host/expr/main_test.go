package expr_test

import (
	"iter"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC // the zone in which NiFi's answers were recorded
	os.Exit(m.Run())
}

type flowFile map[string]string

func (f flowFile) Lookup(name string) (string, bool) {
	value, ok := f[name]
	return value, ok
}

func (f flowFile) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, name := range slices.Sorted(maps.Keys(f)) {
			if !yield(name, f[name]) {
				return
			}
		}
	}
}

func (flowFile) Info() sdk.Info {
	return sdk.Info{ID: 1, Size: 2, Entered: 3, LineageStart: 4, Queued: 5}
}

func newCache(t testing.TB) *expr.Cache {
	cache, err := expr.NewCache()
	require.NoError(t, err)
	t.Cleanup(cache.Close)
	return cache
}

func bind(cache *expr.Cache, text string, b expr.Bindings) (*expr.Expression, error) {
	program, err := cache.Compile(text, sdk.NiFi2)
	if err != nil {
		return nil, err
	}
	return program.Bind(b)
}

func evaluate(cache *expr.Cache, text string, b expr.Bindings, in sdk.Inputs) (string, error) {
	e, err := bind(cache, text, b)
	if err != nil {
		return "", err
	}
	return e.Eval(in)
}
