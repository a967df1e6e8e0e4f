package plan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// configure fills in the component's Config from its properties.
func (s *settings) configure(e *flow.Extension, d *sdk.Descriptor) {
	dialect := e.Dialect
	config := &s.component.Config
	*config = sdk.Config{ID: s.component.ID, Dialect: dialect, Annotation: e.Annotation, Values: map[string]sdk.Value{}}
	config.Compile, config.CompileBare = s.compilerWith(s.bindings(false)), s.compilerWith(expr.Bindings{})

	undeclared, problems := maps.Clone(e.Properties), map[string]error{}
	for i := range d.Properties {
		p := &d.Properties[i]
		var given *string
		for _, name := range p.Names() {
			given = cmp.Or(given, undeclared[name])
			delete(undeclared, name)
		}
		config.Values[p.Name], problems[p.Name] = s.resolve(p, given)
	}
	for i := range d.Properties {
		switch p := &d.Properties[i]; {
		case p.Ignored || !holds(p.When, d, config.Values):
			config.Values[p.Name], _ = s.resolve(p, nil)
		case problems[p.Name] != nil:
			s.reject(problems[p.Name])
		case p.Service != "" && config.Values[p.Name].IsSet:
			s.reject(s.useService(p, config.Values[p.Name].Text))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(undeclared)) {
		if given := undeclared[name]; given != nil {
			s.reject(s.addDynamic(d, name, given, slices.Contains(e.SensitiveProperties, name)))
		}
	}
}

func (s *settings) compilerWith(bindings expr.Bindings) func(string) (sdk.Expression, error) {
	hasRules := s.component.Config.Annotation != ""
	return func(text string) (sdk.Expression, error) {
		expression, err := s.compile(text, bindings)
		if err != nil {
			return nil, err
		}
		if bindings.Variable != nil {
			// Apart from its rules, a type compiles only parts of properties and probes of its own.
			names, computed := expression.Names()
			s.noteLookups(names, computed && hasRules)
		}
		return expression, nil
	}
}

func (s *settings) addDynamic(d *sdk.Descriptor, name string, given *string, marked bool) error {
	if d.Dynamic == nil {
		var declared []string
		for _, p := range d.Properties {
			declared = append(declared, p.Name)
		}
		return sdk.Invalid(name, "%s has no such property%s", d.Name(), suggest.Hint(name, declared))
	}
	value, err := s.resolve(new(d.Dynamic.Named(name, marked)), given)
	if value.IsSet || err != nil {
		s.component.Config.Dynamic = append(s.component.Config.Dynamic, value)
	}
	return err
}

// holds says whether all the conditions do. A property that does not count
// satisfies none.
func holds(conditions []sdk.Condition, d *sdk.Descriptor, values map[string]sdk.Value) bool {
	if len(conditions) == 0 {
		return true
	}
	// Each property is judged once. Until then it does not count, which ends a circle.
	counts := map[string]bool{}
	var met func(sdk.Condition) bool
	unmet := func(c sdk.Condition) bool { return !met(c) }
	met = func(c sdk.Condition) bool {
		value := values[c.Property]
		if !value.IsSet || len(c.Values) > 0 && !slices.Contains(c.Values, value.Text) {
			return false
		}
		if _, judged := counts[c.Property]; !judged {
			counts[c.Property] = false
			i := slices.IndexFunc(d.Properties, func(p sdk.Property) bool { return p.Name == c.Property })
			counts[c.Property] = !slices.ContainsFunc(d.Properties[i].When, unmet)
		}
		return counts[c.Property]
	}
	return !slices.ContainsFunc(conditions, unmet)
}

func (s *settings) compile(text string, bindings expr.Bindings) (*expr.Expression, error) {
	program, err := s.Expressions.Compile(text, s.component.Config.Dialect)
	if err != nil {
		return nil, err
	}
	return program.Bind(bindings)
}

// resolve gives a property's value, or its default if given is nil.
func (s *settings) resolve(p *sdk.Property, given *string) (sdk.Value, error) {
	fallback := p.Default
	if s.component.Config.Dialect == sdk.NiFi1 {
		fallback = cmp.Or(p.NiFi1Default, fallback)
	}
	value := sdk.Value{Name: p.Name}
	if given == nil && fallback == "" {
		if p.Required {
			return value, sdk.Invalid(p.Name, "is required")
		}
		return value, nil
	}
	text := *cmp.Or(given, &fallback)
	if p.Sensitive && isEncrypted(text) {
		return value, sdk.Invalid(p.Name, "is encrypted with a NiFi instance's key, so it must be set again")
	}

	known, err := s.evaluate(p, text, &value)
	switch {
	case errors.Is(err, errUnsetParameter) && given != nil:
		return s.resolve(p, nil)
	case err == nil && known:
		value.Text, err = checkValue(p, value.Text)
	}
	if err != nil {
		return sdk.Value{Name: p.Name}, sdk.Invalid(p.Name, "%v", err)
	}
	if value.IsSet = true; p.Unsupported != "" && value.Text != fallback {
		return value, sdk.Unsupported(p.Name, "%s", p.Unsupported)
	}
	return value, nil
}

// errUnsetParameter stands for a value that is only a parameter with no value,
// which is no value at all.
var errUnsetParameter = errors.New("its parameter has no value")

// evaluate sets the value's Text and Expression, and says whether Text is the result.
func (s *settings) evaluate(p *sdk.Property, text string, value *sdk.Value) (known bool, err error) {
	bindings := s.bindings(p.Sensitive)
	if p.Expressions == sdk.NoExpressions {
		value.Text, err = expr.Substitute(text, bindings)
		return true, cmp.Or(err, s.checkParametersSet(text, value.Text, bindings))
	}
	expression, err := s.compile(text, bindings)
	if syntax, ok := errors.AsType[*expr.SyntaxError](err); ok && p.Sensitive {
		return false, fmt.Errorf("has a syntax error at column %d", syntax.Column) // the rest may quote it
	} else if err != nil {
		return false, err
	}
	s.noteLookups(expression.Names())
	if p.Kind == sdk.Predicate && !expression.IsPredicate() {
		return false, errors.New("must be a single expression that gives true or false, such as ${size:gt(10)}")
	}
	if value.Text, known = expression.Constant(); known {
		return true, s.checkParametersSet(text, value.Text, bindings)
	}
	value.Text, value.Expression = text, expression
	if p.Expressions == sdk.FlowFileScope || p.Lazy {
		return false, nil
	}
	value.Text, err = expression.Eval(sdk.Inputs{})
	return true, err
}

func (s *settings) checkParametersSet(text, result string, bindings expr.Bindings) (err error) {
	if result != "" {
		return nil
	}
	find := bindings.Parameter
	bindings.Parameter = func(name string) (expr.Parameter, bool) {
		p, ok := find(name)
		if !p.IsSet {
			err = errUnsetParameter
		}
		return p, ok
	}
	_, _ = expr.Substitute(text, bindings) // only to see which parameters it asks for
	return err
}
