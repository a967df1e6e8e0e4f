package flowdiff_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
)

// filler gives every field of the model a value, so that a new field is covered too.
type filler struct {
	*rapid.T
	texts int
}

func (f *filler) fill(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.String:
		f.texts++
		v.SetString(fmt.Sprint("text-", f.texts))
	case reflect.Interface:
		v.Set(reflect.ValueOf("extra"))
	case reflect.Bool:
		v.SetBool(rapid.Bool().Draw(f.T, "bool"))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), depth)
	case reflect.Struct:
		for _, field := range v.Fields() {
			f.fill(field, depth)
		}
		if e, ok := v.Addr().Interface().(*flow.Extension); ok {
			for _, name := range e.ServiceProperties { // the mark means nothing without a value
				e.Properties[name] = new("service")
			}
		}
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]*flow.Group]() {
			if depth++; depth > 1 {
				return
			}
		}
		n := rapid.IntRange(1, 2).Draw(f.T, "length")
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			f.fill(v.Index(i), depth)
		}
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key, depth)
		f.fill(value, depth)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	default:
		v.Set(reflect.ValueOf(rapid.IntRange(1, 3).Draw(f.T, "number")).Convert(v.Type()))
	}
}

// alter makes each single change below v in turn, and undoes it after check.
func alter(v reflect.Value, path string, check func(path string)) {
	try := func(value reflect.Value) {
		original := reflect.New(v.Type()).Elem()
		original.Set(v)
		v.Set(value.Convert(v.Type()))
		check(path)
		v.Set(original)
	}
	switch v.Kind() {
	case reflect.String, reflect.Interface:
		try(reflect.ValueOf("other"))
	case reflect.Bool:
		try(reflect.ValueOf(!v.Bool()))
	case reflect.Pointer:
		if alter(v.Elem(), path, check); v.Elem().Kind() == reflect.String {
			try(reflect.Zero(v.Type()))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			alter(value, path+"."+field.Name, check)
		}
	case reflect.Slice:
		if v.Len() > 0 {
			alter(v.Index(v.Len()-1), path, check)
			try(v.Slice(1, v.Len()))
		}
	case reflect.Map:
		for key, original := range v.Seq2() {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(original)
			alter(value, path, func(path string) {
				v.SetMapIndex(key, value)
				check(path)
			})
			v.SetMapIndex(key, original)
		}
		try(reflect.Zero(v.Type()))
	default:
		try(reflect.ValueOf(9))
	}
}

func TestEveryFieldIsCompared(t *testing.T) {
	ignored := map[string]bool{".Root.Component.ID": true, ".ParameterContexts.ID": true}
	for seed := range 5 {
		before := rapid.Custom(func(t *rapid.T) (f *flow.Flow) {
			(&filler{T: t}).fill(reflect.ValueOf(&f).Elem(), 0)
			return f
		}).Example(seed)
		after, changes := flow.Clone(before), 0
		alter(reflect.ValueOf(after), "", func(path string) {
			changes++
			forth, back := flowdiff.Compare(before, after, nil), flowdiff.Compare(after, before, nil)
			require.Equal(t, ignored[path], len(forth) == 0, "%s: %v", path, forth)
			require.Len(t, back, len(forth), path)
		})
		require.Greater(t, changes, 300)
		require.Empty(t, flowdiff.Compare(before, after, nil))
	}
}

func TestSharingComponentsChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pool []*flow.Processor
		for i := range 6 {
			pool = append(pool, flow.NewProcessor(fmt.Sprint(i), fmt.Sprint("P", i), "T"))
			pool[i].Position.X = 1
		}
		build := func() *flow.Flow {
			root, inner := flow.NewGroup("root", ""), flow.NewGroup("inner", "Inner")
			root.Groups, inner.Position.X = []*flow.Group{inner}, 1
			for _, p := range rapid.Permutation(pool).Draw(t, "order") {
				switch rapid.IntRange(0, 6).Draw(t, "fate") {
				case 0:
				case 1:
					inner.Processors = append(inner.Processors, p)
				case 2:
					p = flow.Clone(p)
					p.Comments = "edited"
					fallthrough
				default:
					root.Processors = append(root.Processors, p)
				}
			}
			return &flow.Flow{Root: root}
		}
		before, after := build(), build()
		require.Equal(t, flowdiff.Compare(flow.Clone(before), after, nil), flowdiff.Compare(before, after, nil))
	})
}
