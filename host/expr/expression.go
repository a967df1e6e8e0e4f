package expr

import (
	"fmt"

	"github.com/runnelhq/runnel/sdk"
)

// Expression is a program with its parameters and variables. It is safe for
// concurrent use.
type Expression struct {
	program   *Program
	frame     frame
	sensitive bool
}

var _ sdk.Expression = (*Expression)(nil)

// Constant gives the text, with parameters filled in and escapes removed, when
// there is no ${} to evaluate.
func (e *Expression) Constant() (string, bool) {
	if len(e.program.parts) > 0 {
		return "", false
	}
	return e.program.tail, true
}

// IsPredicate is [Program.IsPredicate] with the parameters filled in.
func (e *Expression) IsPredicate() bool { return e.program.IsPredicate() }

// Names is [Program.Names], with the expressions that parameters supply.
func (e *Expression) Names() (names []string, computed bool) { return e.program.Names() }

// Eval gives the result, which is "" where NiFi's is null.
func (e *Expression) Eval(in sdk.Inputs) (string, error) {
	// The commonest value of all is one attribute, which cannot fail.
	if name := e.program.onlyName; name != "" && in.Extra == nil && in.FlowFile != nil && in.Escape == nil {
		if found, ok := in.FlowFile.Lookup(name); ok {
			return found, nil
		}
	}
	return e.evaluate(&in)
}

func (e *Expression) evaluate(in *sdk.Inputs) (result string, err error) {
	finished := false // saves calling recover, which costs as much as a look-up
	defer func() {
		if !finished {
			result, err = "", e.explain(asFailure(recover()))
		}
	}()
	s := scope{flowFile: in.FlowFile, extra: in.Extra, frame: &e.frame}
	if e.program.watched || in.Pulse != nil || in.State != nil {
		own := &struct {
			frame
			watch stopwatch
		}{e.frame, stopwatch{pulse: in.Pulse}}
		own.state, own.stopwatch = in.State, &own.watch
		s.frame = &own.frame
	}
	if whole := e.program.whole; whole != nil && in.Escape == nil {
		result = whole(s).String()
	} else {
		result = e.program.run(s, in.Escape)
	}
	if e.program.splitsPairs {
		result = wellFormed(result)
	}
	finished = true
	return result, nil
}

func (e *Expression) explain(f *failure) error {
	column := f.column(e.program.text)
	if e.sensitive {
		return fmt.Errorf("column %d: the expression failed; the reason is withheld because the property is sensitive", column)
	}
	return fmt.Errorf("column %d: %s", column, f.describe())
}

func (p *Program) run(s scope, escape func(string) string) string {
	var buffer [128]byte
	out := buffer[:0]
	for i := range p.parts {
		part := &p.parts[i]
		out = append(out, part.before...)
		result := part.eval(s)
		if result.isNull() {
			continue
		}
		text := result.String()
		if escape != nil {
			text = escape(text)
		}
		part.fits(int64(len(out) + len(text)))
		out = append(out, text...)
	}
	return string(append(out, p.tail...))
}
