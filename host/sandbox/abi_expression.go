package sandbox

import (
	"crypto/rand"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// expressions are those that a guest has handles to, for the instance's life.
// The ones that it compiled have the handles from 1, and its properties' follow.
type expressions struct {
	compiled, ofProperties []sdk.Expression
	byText                 map[string]int64
	bytes                  int
}

func (e *expressions) addProperty(expression sdk.Expression) (handle int64) {
	if expression == nil {
		return 0
	}
	e.ofProperties = append(e.ofProperties, expression)
	return int64(maxExpressions + len(e.ofProperties))
}

func (e *expressions) get(handle uint32) sdk.Expression {
	list, index := e.compiled, handle-1
	if handle > maxExpressions {
		list, index = e.ofProperties, index-maxExpressions
	}
	if int64(index) >= int64(len(list)) {
		violate("it used %d, which is not one of its expression handles", int32(handle))
	}
	return list[index]
}

func compileExpression(in *instance, a arguments) int64 {
	e, text := &in.expressions, string(in.input(a, 0, maxExpressionBytes, "an expression"))
	if handle, known := e.byText[text]; known {
		return handle
	}
	if in.config.CompileBare == nil {
		violate("it compiled an expression before it had settings")
	}
	if len(e.compiled) == maxExpressions || e.bytes+len(text) > maxExpressionBytes {
		violate("it went over the limit of %d expressions, or %s of them", maxExpressions, sizeText(maxExpressionBytes))
	}
	expression, err := in.config.CompileBare(text)
	if in.allowance.accountInFull(); err != nil {
		return in.status(err)
	}
	if e.byText == nil {
		e.byText = map[string]int64{}
	}
	e.compiled, e.bytes = append(e.compiled, expression), e.bytes+len(text)
	e.byText[text] = int64(len(e.compiled))
	return e.byText[text]
}

func isPredicate(in *instance, a arguments) int64 {
	return boolean(in.expressions.get(a.u32(0)).IsPredicate())
}

func evaluate(in *instance, a arguments) int64 {
	expression := in.expressions.get(a.u32(0))
	inputs, inPieces := in.readInputs(in.input(a, 2, maxValueBytes, "an expression's inputs"))
	if a.u32(1) != 0 {
		inputs.FlowFile = in.file(a, 1).FlowFile
	}
	// The host cannot call the guest's Escape, so it marks where that would apply.
	var mark string
	if inPieces {
		unguessable := rand.Text()
		mark, inputs.Escape = unguessable, func(result string) string { return unguessable + result + unguessable }
	}
	inputs.Pulse = in.pulse
	result, err := expression.Eval(inputs)
	if in.allowance.accountInFull(); err != nil {
		return in.status(err)
	}
	if !inPieces {
		return give(in, a, 4, result)
	}
	pieces := strings.Split(result, mark)
	r := in.record().Number(int64(len(pieces)))
	for _, piece := range pieces {
		r = r.Text(piece)
	}
	return give(in, a, 4, r)
}

func (in *instance) readInputs(r wire.Reader) (inputs sdk.Inputs, inPieces bool) {
	if len(r) == 0 {
		return inputs, false
	}
	flags := r.Number()
	if flags&^(wire.WithNodeState|wire.WithClusterState|wire.WithMetadata|wire.InPieces) != 0 {
		violate("it gave an expression the unknown flags %#x", flags)
	}
	inputs.Extra = readPairs(&r)
	if flags&wire.WithMetadata != 0 {
		inputs.FlowFile = metadata{r.Info(), readPairs(&r)}
	}
	if flags&wire.WithNodeState != 0 {
		inputs.State = in.state(0)
	} else if flags&wire.WithClusterState != 0 {
		inputs.State = in.state(1)
	}
	return inputs, flags&wire.InPieces != 0
}

func readPairs(r *wire.Reader) map[string]string {
	pairs := map[string]string{}
	for name, value := range r.Pairs() {
		if pairs[name] = value; len(pairs) > maxInputPairs {
			violate("an expression's inputs are over the limit of %d names", maxInputPairs)
		}
	}
	return pairs
}

// metadata stands for a FlowFile that the guest made up.
type metadata struct {
	info       sdk.Info
	attributes map[string]string
}

func (m metadata) Info() sdk.Info { return m.info }

func (m metadata) Lookup(name string) (string, bool) {
	value, ok := m.attributes[name]
	return value, ok
}

func (m metadata) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, name := range slices.Sorted(maps.Keys(m.attributes)) {
			if !yield(name, m.attributes[name]) {
				return
			}
		}
	}
}
