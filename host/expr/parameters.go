package expr

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/runnelhq/runnel/sdk"
)

// Parameter is what a parameter context holds under a name.
type Parameter struct {
	Value            string
	IsSet, Sensitive bool
}

// Bindings are a component's surroundings. A nil function finds nothing.
type Bindings struct {
	Parameter func(name string) (Parameter, bool)
	Variable  func(name string) (string, bool)
	// Sequence counts for nextInt, in place of the one that the cache's users share.
	Sequence *atomic.Int64
	// Sensitive says that the property is. It may then refer to one sensitive
	// parameter, as its whole value; any other property, only to plain ones.
	Sensitive bool
}

// Substitute fills in the #{…} references of a property or setting that has no
// expression support. A parameter with no value gives "".
func Substitute(text string, b Bindings) (string, error) {
	return substitute(text, false, b.resolveIn(text))
}

// References lists the parameters that a text names.
func References(text string) (names []string) {
	_, _ = substitute(text, false, func(_, name string) (string, error) { // it fails only on size
		names = append(names, name)
		return "", nil
	})
	return names
}

// SoleReference gives the parameter's name, if text is one reference and no more.
func SoleReference(text string) (name string, ok bool) {
	if !strings.HasPrefix(text, "#{") || strings.IndexByte(text, '}') != len(text)-1 {
		return "", false
	}
	return parameterName(text[2 : len(text)-1])
}

// FollowAliases makes a parameter whose whole value is #{other} stand for that
// other, if both or neither are sensitive. NiFi 2 goes one step, and 1.x none.
func FollowAliases(find func(string) (Parameter, bool), dialect sdk.Dialect) func(string) (Parameter, bool) {
	if dialect == sdk.NiFi1 {
		return find
	}
	return func(name string) (Parameter, bool) {
		parameter, found := find(name)
		if otherName, isAlias := SoleReference(parameter.Value); isAlias {
			if other, ok := find(otherName); ok && other.Sensitive == parameter.Sensitive {
				return other, true
			}
		}
		return parameter, found
	}
}

func (b Bindings) find(name string) (Parameter, error) {
	var parameter Parameter
	found := false
	if b.Parameter != nil {
		parameter, found = b.Parameter(name)
	}
	switch {
	case !found:
		return Parameter{}, fmt.Errorf("parameter %q is not defined", name)
	case parameter.Sensitive && !b.Sensitive:
		return Parameter{}, fmt.Errorf("parameter %q is sensitive, so only a sensitive property may refer to it", name)
	case !parameter.Sensitive && b.Sensitive:
		return Parameter{}, fmt.Errorf("parameter %q is not sensitive, so a sensitive property may not refer to it", name)
	case !parameter.IsSet:
		return Parameter{}, nil
	}
	return parameter, nil
}

// resolver gives the text that takes the place of a reference.
type resolver func(reference, name string) (string, error)

func (b Bindings) resolveIn(whole string) resolver {
	return func(reference, name string) (string, error) {
		if b.Sensitive && reference != whole {
			// Unnamed, because this "name" may be a piece of a password.
			return "", errors.New("a sensitive property may refer to a parameter only as its whole value; write ##{ for a literal #{")
		}
		parameter, err := b.find(name)
		return parameter.Value, err
	}
}

// substitute replaces the references in text and removes their escapes.
func substitute(text string, skipExpressions bool, resolve resolver) (string, error) {
	if !strings.Contains(text, "#{") {
		return text, nil
	}
	var out strings.Builder
	var expressions expressionTracker
	copied, closing := 0, 0
	lastClosing := strings.LastIndexByte(text, '}')
	for i := 0; i < lastClosing; i++ {
		if skipExpressions && expressions.inside(text, i) || text[i] != '{' || i == 0 || text[i-1] != '#' {
			continue
		}
		if closing < i {
			closing = i + strings.IndexByte(text[i:], '}')
		}
		start := len(strings.TrimRight(text[:i], "#"))
		hashes := i - start
		var replacement string
		if hashes%2 == 0 {
			replacement = strings.ReplaceAll(text[i:closing+1], "##", "#")
		} else {
			name, ok := parameterName(text[i+1 : closing])
			if !ok {
				continue
			}
			var err error
			if replacement, err = resolve(text[i-1:closing+1], name); err != nil {
				return "", err
			}
		}
		if out.Len()+len(replacement) > maxResult {
			return "", fmt.Errorf("with its parameters filled in, the value is over the limit of %d MiB", maxResult>>20)
		}
		out.WriteString(text[copied : start+hashes/2])
		out.WriteString(replacement)
		i, copied = closing, closing+1
	}
	out.WriteString(text[copied:])
	return out.String(), nil
}

// parameterName takes the single quotes off a name. Any other single quote means
// that the text is no reference.
func parameterName(inner string) (string, bool) {
	if len(inner) >= 2 && inner[0] == '\'' && inner[len(inner)-1] == '\'' {
		inner = inner[1 : len(inner)-1]
	}
	return inner, len(inner) <= maxParameterName && !strings.Contains(inner, "'")
}

// expressionTracker follows ${…} by its braces alone, as NiFi does when it looks
// for parameters.
type expressionTracker struct {
	depth      int
	oddDollars bool
}

// inside takes each position of text in turn.
func (t *expressionTracker) inside(text string, i int) bool {
	switch text[i] {
	case '$':
		// Only a run of dollars counts, so that "$5 ${#{p}}" is not read as an escape.
		t.oddDollars = i == 0 || text[i-1] != '$' || !t.oddDollars
	case '{':
		if t.depth > 0 || t.oddDollars && i > 0 && text[i-1] == '$' {
			t.depth++
		}
	case '}':
		t.depth = max(t.depth-1, 0)
	}
	return t.depth > 0
}
