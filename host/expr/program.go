package expr

import (
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
)

// Program is a compiled property value. It never changes, so tenants share it.
type Program struct {
	text    string
	dialect sdk.Dialect
	library library

	parts       []part
	tail        string    // the literal text after the last part
	whole       evaluator // the one part, when there is nothing else
	onlyName    string    // that part's, if it is a plain look-up
	parameters  []string  // those named inside ${}, by slot
	memos       int
	calls       int
	weight      int
	compiling   stopwatch
	watched     bool // its evaluation needs a stopwatch
	splitsPairs bool // a result may hold half of a surrogate pair

	names         []string // of the attributes or variables that it looks up
	computesNames bool
}

// part is one ${} and the literal text before it.
type part struct {
	before string
	node
}

func compile(functions library, text string, dialect sdk.Dialect) (program *Program, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			f := asFailure(recovered)
			program, err = nil, &SyntaxError{Column: f.column(text), Message: f.describe()}
		}
	}()
	c := compiler{Program: &Program{text: text, dialect: dialect, library: functions}}
	c.compileTemplate()
	return c.Program, nil
}

// IsPredicate tells whether the text is exactly one expression, of boolean type.
// A parameter can supply that expression, which only [Expression.IsPredicate] sees.
func (p *Program) IsPredicate() bool {
	return p.whole != nil && p.parts[0].kind == kindBoolean
}

// Names lists the attributes or variables that it looks up, and says whether it also
// works out names as it runs.
func (p *Program) Names() (names []string, computed bool) { return p.names, p.computesNames }

// Bind fills in the parameters, and ties the program to the variables.
//
// As in NiFi, a reference outside ${} is replaced first, so expressions in the
// parameter's value are evaluated. Inside ${}, the value is only text.
func (p *Program) Bind(b Bindings) (*Expression, error) {
	text, err := substitute(p.text, true, b.resolveIn(p.text))
	if err != nil {
		return nil, err
	}
	if text != p.text {
		// The text now holds a tenant's values, so it stays out of the cache.
		if p, err = compile(p.library, text, p.dialect); err != nil {
			if b.Sensitive {
				return nil, errors.New("with its parameter filled in, the value holds a ${…} that is not a valid expression")
			}
			return nil, fmt.Errorf("with its parameters filled in, the value is not valid: %w", err)
		}
	}
	e := &Expression{program: p, sensitive: b.Sensitive, frame: p.newFrame(b.Variable)}
	e.frame.sequence = b.Sequence
	for slot, name := range p.parameters {
		if b.Sensitive {
			return nil, errors.New("a sensitive property cannot refer to a parameter inside ${…}")
		}
		parameter, err := b.find(name)
		if err != nil {
			return nil, err
		}
		e.frame.parameters[slot] = optionalText(parameter.Value, parameter.IsSet)
	}
	return e, nil
}
