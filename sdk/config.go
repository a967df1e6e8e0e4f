package sdk

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk/units"
)

// Dialect is the NiFi line whose meaning a component's settings have.
type Dialect uint8

// The dialects.
const (
	NiFi2 Dialect = iota
	NiFi1
)

// Config is a component's checked settings, and its way to the host.
type Config struct {
	// ID is the component's own. It is empty in a plugin.
	ID      string
	Dialect Dialect
	// Values holds every declared property under its current name.
	Values map[string]Value
	// Dynamic holds the properties that the user added, in name order.
	Dynamic []Value
	// Annotation is NiFi's annotation data, such as UpdateAttribute's rules.
	Annotation string
	// Compile prepares an expression that is not a property's whole value, with
	// the component's parameters and variables.
	Compile func(text string) (Expression, error)
	// CompileBare is Compile with no parameters, variables or environment: the
	// expression sees only its [Inputs]. In a plugin, Compile is bare too.
	CompileBare func(text string) (Expression, error)

	// Seen has the services of [ServiceType.Sees]. They are never started.
	Seen []any

	// Host may be kept by New, and used from Start on.
	Host Host
}

// Get gives a declared property's value. It panics on any other name.
func (c Config) Get(name string) Value {
	value, ok := c.Values[name]
	if !ok {
		panic(fmt.Sprintf("property %q is not declared", name))
	}
	return value
}

// Value is a property's setting, or its default.
//
// Int, Bool, Duration and Size read Text, whose [Kind] the host has checked, and
// give zero when it is unset. For [FlowFileScope], parse the result of Eval.
type Value struct {
	Name  string
	IsSet bool
	// Text has its parameters filled in. In [EnvironmentScope] its expressions
	// are evaluated too, unless it is Lazy; otherwise they stand as written.
	Text string
	// Expression is nil when Text holds no expression to evaluate.
	Expression Expression
	// Service is the instance that a service property refers to.
	Service any
}

// Eval gives the value for a FlowFile, which may be nil.
func (v Value) Eval(ff Metadata) (string, error) { return v.EvalWith(Inputs{FlowFile: ff}) }

// EvalWith gives the value for the inputs.
func (v Value) EvalWith(in Inputs) (string, error) {
	if v.Expression == nil {
		return v.Text, nil
	}
	result, err := v.Expression.Eval(in)
	if err != nil {
		return "", fmt.Errorf("property %q: %w", v.Name, err)
	}
	return result, nil
}

// EvalInt gives the value for a FlowFile as a whole number.
func (v Value) EvalInt(ff Metadata) (int64, error) {
	text, err := v.Eval(ff)
	if err != nil {
		return 0, err
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("property %q: %q is not a whole number", v.Name, text)
	}
	return n, nil
}

// Int reads an integer or a port.
func (v Value) Int() int {
	n, _ := strconv.Atoi(strings.TrimSpace(v.Text))
	return n
}

// Bool reads a [Boolean].
func (v Value) Bool() bool { return strings.EqualFold(strings.TrimSpace(v.Text), "true") }

// Duration reads a [Duration].
func (v Value) Duration() time.Duration {
	d, _ := units.ParseDuration(v.Text)
	return d
}

// Size reads a [DataSize], in bytes.
func (v Value) Size() int64 {
	n, _ := units.ParseSize(v.Text)
	return n
}

// Expression is compiled Expression Language, safe for concurrent use.
type Expression interface {
	// Eval gives the result, which is "" where NiFi's is null.
	Eval(in Inputs) (string, error)
	// IsPredicate says whether it is one expression that gives true or false.
	IsPredicate() bool
}

// Inputs is what an expression is evaluated against. All of it is optional.
type Inputs struct {
	FlowFile Metadata
	// Extra holds more names, such as a regex's groups.
	Extra map[string]string
	// State answers getStateValue.
	State interface {
		Get(key string) (string, bool)
	}
	// Escape is applied to each expression's result, and not to the literal
	// text around it.
	Escape func(string) string
	// Pulse, if set, takes the place of the time limit: it is called often during
	// long work, and ends that with its error. A plugin's is not called.
	Pulse func() error
}
