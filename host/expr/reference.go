package expr

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
)

// helpText has a line for each function: its name, its arguments' names, and a sentence.
//
//go:embed help.txt
var helpText string

// Function tells users of one function.
type Function struct {
	Name, Help string
	Arguments  []string
	// Optional counts the last arguments that may be left out. With Repeats, the last may recur.
	Optional int
	Repeats  bool
	// Subject is empty for a function that starts an expression.
	Subject, Result string
}

// Functions lists the library by name. A function that works with a subject and
// without is there twice.
func (c *Cache) Functions() (all []Function) {
	help := map[string]Function{}
	for line := range strings.Lines(helpText) {
		signature, sentence, _ := strings.Cut(strings.TrimSpace(line), ") ")
		name, arguments, _ := strings.Cut(signature, "(")
		help[name] = Function{Name: name, Help: sentence, Arguments: strings.Fields(strings.ReplaceAll(arguments, ",", ""))}
	}
	describe := func(name string, f function) Function {
		told := help[name]
		told.Name, told.Optional, told.Repeats, told.Result = name, f.optional, f.variadic, cmp.Or(f.result, f.subject).String()
		told.Arguments = told.Arguments[:min(len(f.args), len(told.Arguments))]
		return told
	}
	for name, f := range c.library.chained {
		told := describe(name, f)
		told.Subject = f.subject.String()
		all = append(all, told)
	}
	for name, f := range c.library.standalone {
		all = append(all, describe(name, f))
	}
	for name := range c.library.selectors {
		count := len(help[name].Arguments)
		all = append(all, describe(name, function{args: make([]kind, count), variadic: count == 1, result: kindText}))
	}
	slices.SortFunc(all, func(a, b Function) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Subject, b.Subject)) })
	return all
}
