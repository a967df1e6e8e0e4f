// Package jolt transforms JSON by Jolt's specifications, as Jolt 0.1.8 and its community
// successor 1.2 do.
package jolt

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// Operation is a kind of transform, under its name in a chain.
type Operation string

// The operations.
const (
	Chain           Operation = "chain"
	Shift           Operation = "shift"
	Default         Operation = "default"
	Remove          Operation = "remove"
	Cardinality     Operation = "cardinality"
	Sort            Operation = "sort"
	ModifyOverwrite Operation = "modify-overwrite"
	ModifyDefault   Operation = "modify-default"
	ModifyDefine    Operation = "modify-define"
)

// ErrCustom is wrapped by the error for a chain that names a Java class which is not Jolt's own.
var ErrCustom = errors.New("custom transforms are Java classes, which cannot run here")

// maxAlternatives bounds the rules of a specification, which "|" multiplies at each level.
const maxAlternatives = 200_000

type value = jsontree.Value

// stage is one operation. It may change its input.
type stage func(w *walk, input value) value

// Transform is a compiled specification, safe for concurrent use.
type Transform struct {
	stages []stage
	walks  sync.Pool
}

// compiler fails with [jsontree.Fail].
type compiler struct {
	// functions is nil until a call needs it.
	functions map[string]function
	rules     int
}

// Compile reads a specification, which is JSON that may have comments. Sort needs none.
func Compile(operation Operation, specification string) (*Transform, error) {
	return new(compiler).compile(operation, specification)
}

func (c *compiler) compile(operation Operation, specification string) (*Transform, error) {
	doc, t := new(jsonpath.Document), new(Transform)
	if operation != Sort {
		if err := doc.LoadCommented(specification); err != nil {
			return nil, err
		}
	}
	err := new(jsontree.Arena).Run(0, func() {
		if operation == Chain {
			t.stages = c.chain(doc.Root())
		} else {
			t.stages = []stage{c.stage(string(operation), doc.Root())}
		}
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (c *compiler) chain(spec jsonpath.Value) (stages []stage) {
	if spec.Kind() != jsonpath.Array || spec.Len() == 0 {
		jsontree.Fail("a chain is an array of one or more operations")
	}
	for entry := range spec.Elements() {
		var operation, inner jsonpath.Value
		for key, v := range entry.Members() {
			switch key {
			case "operation":
				operation = v
			case "spec":
				inner = v
			}
		}
		if operation.Kind() != jsonpath.String {
			jsontree.Fail("entry %d of the chain is not an object with an \"operation\"", len(stages)+1)
		}
		stages = append(stages, c.stage(operation.Text(), inner))
	}
	return stages
}

func (c *compiler) stage(name string, spec jsonpath.Value) stage {
	operation := operationNamed(name)
	if operation == Sort {
		return sortKeys
	}
	if spec.Kind() != jsonpath.Object {
		jsontree.Fail("the specification of %s is not an object", name)
	}
	switch operation {
	case Shift:
		return c.shift(spec)
	case Default:
		return c.defaults(spec)
	case Remove:
		return c.remove(spec)
	case Cardinality:
		return c.cardinality(spec)
	case ModifyOverwrite:
		return c.modify(spec, overwrite)
	case ModifyDefault:
		return c.modify(spec, ifNil)
	}
	return c.modify(spec, ifAbsent)
}

// operationNamed also knows the names of Jolt's classes, which a chain may use.
func operationNamed(name string) Operation {
	for operation, class := range map[Operation]string{
		Shift: "Shiftr", Default: "Defaultr", Remove: "Removr", Cardinality: "CardinalityTransform", Sort: "Sortr",
		ModifyOverwrite: "Modifier$Overwritr", ModifyDefault: "Modifier$Defaultr", ModifyDefine: "Modifier$Definr",
	} {
		switch name {
		case string(operation), "com.bazaarvoice.jolt." + class, "io.joltcommunity.jolt." + class, "io.joltcommunity.jolt.removr." + class:
			return operation
		}
		if name == string(operation)+"-beta" && strings.HasPrefix(name, "modify") {
			return operation
		}
	}
	if strings.Contains(name, ".") {
		jsontree.Fail("%s: %w", name, ErrCustom)
	}
	jsontree.Fail("%q is not an operation", name)
	return ""
}

// alternatives splits a key at "|", and like Java drops empty ones at its end.
func (c *compiler) alternatives(key string) []string {
	all := strings.Split(strings.TrimRight(key, "|"), "|")
	if c.rules += len(all); c.rules > maxAlternatives {
		jsontree.Fail("the specification has more than %d rules", maxAlternatives)
	}
	return all
}

// Apply transforms input, which it may change. Call it within the arena's Run, which reports its failure.
func (t *Transform) Apply(arena *jsontree.Arena, input jsontree.Value) jsontree.Value {
	return t.apply(arena, input, arena.New(jsontree.Object))
}

func (t *Transform) apply(arena *jsontree.Arena, input, context value) value {
	w, ok := t.walks.Get().(*walk)
	if !ok {
		w = new(walk)
	}
	w.Arena, w.context = arena, context
	for _, stage := range t.stages {
		input = stage(w, input).OrNull()
	}
	w.forget()
	t.walks.Put(w)
	return input
}

func badKey(key, format string, args ...any) {
	jsontree.Fail("%q: %s", key, fmt.Sprintf(format, args...))
}
