package attribute

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
)

// actions is what UpdateAttribute does to one FlowFile.
type actions struct {
	sets     []sdk.Value
	deletion *pattern.Property
}

func (a actions) overriddenBy(later actions) actions {
	sets := slices.DeleteFunc(slices.Clone(a.sets), func(set sdk.Value) bool {
		return slices.ContainsFunc(later.sets, func(other sdk.Value) bool { return other.Name == set.Name })
	})
	return actions{append(sets, later.sets...), cmp.Or(later.deletion, a.deletion)}
}

// evaluate adds the value of each of the sets.
func (a *actions) evaluate(values []string, in sdk.Inputs) ([]string, error) {
	for i := range a.sets {
		value, err := a.sets[i].EvalWith(in)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// apply makes the changes, given the values of the sets. state may be nil.
func (a *actions) apply(s sdk.Session, ff sdk.FlowFile, values []string, state sdk.State) (err error) {
	var deleted []string
	if a.deletion != nil {
		if deleted, err = a.namesToDelete(ff); err != nil {
			return err
		}
	}
	for _, name := range deleted {
		ff.Delete(name)
	}
	for i, value := range values {
		name := a.sets[i].Name
		if state != nil && name != matchedRule {
			state.Set(name, value)
		}
		if slices.Contains(deleted, name) {
			continue
		}
		ff.Set(name, value)
		if name == "alternate.identifier" && isAbsoluteURI(value) {
			s.Report(ff, sdk.Event{Type: sdk.AddInfo, TransitURI: value})
		}
	}
	return nil
}

func (a *actions) namesToDelete(ff sdk.FlowFile) (names []string, _ error) {
	re, err := a.deletion.For(ff)
	if err != nil {
		return nil, err
	}
	for name := range ff.Attributes() {
		if ok, err := re.Matches(name); err != nil {
			return nil, err
		} else if ok {
			names = append(names, name)
		}
	}
	return names, nil
}

func isAbsoluteURI(text string) bool {
	uri, err := url.Parse(text)
	return err == nil && uri.IsAbs()
}
