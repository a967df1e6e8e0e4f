package flow

import "slices"

// CommandLineContext is the context that SetParameter gives to groups with none.
const CommandLineContext = "Command line"

// Parameter finds a parameter in a context or, failing that, in each context that
// it inherits, in order and depth first.
func (f *Flow) Parameter(context, name string) (*Parameter, bool) {
	p := findParameter(f.contextsByName(), context, name)
	return p, p != nil
}

// SetParameter sets a parameter wherever it is declared, and declares it for
// every group that would not see it.
func (f *Flow) SetParameter(name, value string) {
	sensitive := false
	for _, context := range f.ParameterContexts {
		for _, p := range context.Parameters {
			if p.Name == name {
				p.Value = new(value)
				sensitive = sensitive || p.Sensitive
			}
		}
	}
	contexts, done := f.contextsByName(), map[string]bool{}
	for g := range f.Root.Walk() {
		if g.ParameterContext == "" {
			g.ParameterContext = CommandLineContext
		}
		if done[g.ParameterContext] {
			continue
		}
		done[g.ParameterContext] = true
		context := contexts[g.ParameterContext]
		if context == nil {
			context = &ParameterContext{Name: g.ParameterContext}
			contexts[context.Name] = context
			f.ParameterContexts = append(f.ParameterContexts, context)
		}
		if findParameter(contexts, context.Name, name) == nil {
			context.Parameters = append(context.Parameters, &Parameter{Name: name, Value: new(value), Sensitive: sensitive})
		}
	}
}

func (f *Flow) contextsByName() map[string]*ParameterContext {
	contexts := make(map[string]*ParameterContext, len(f.ParameterContexts))
	for _, context := range f.ParameterContexts {
		contexts[context.Name] = context
	}
	return contexts
}

func findParameter(contexts map[string]*ParameterContext, start, name string) *Parameter {
	seen := map[*ParameterContext]bool{}
	for stack := []string{start}; len(stack) > 0; {
		context := contexts[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		if context == nil || seen[context] {
			continue
		}
		seen[context] = true
		for _, p := range context.Parameters {
			if p.Name == name {
				return p
			}
		}
		for _, inherited := range slices.Backward(context.Inherits) {
			stack = append(stack, inherited)
		}
	}
	return nil
}
