// Package pattern compiles the regular expressions that properties hold.
package pattern

import (
	"fmt"
	"sync/atomic"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// Optional compiles a property without expressions. It gives nil if that is unset.
func Optional(value sdk.Value) (*javaregex.Regexp, error) {
	if !value.IsSet {
		return nil, nil
	}
	re, err := javaregex.Compile(value.Text)
	if err != nil {
		return nil, sdk.Invalid(value.Name, "%v", err)
	}
	return re, nil
}

// Property is a regular expression that may differ between FlowFiles. It is safe
// for concurrent use.
type Property struct {
	value  sdk.Value
	escape func(string) string
	flags  javaregex.Flags
	last   atomic.Pointer[javaregex.Regexp]
}

// New prepares a property that is set. escape, which may be nil, is applied to
// what its expressions give.
func New(value sdk.Value, escape func(string) string) (*Property, error) {
	return NewWithFlags(value, escape, 0)
}

// NewWithFlags is New with flags.
func NewWithFlags(value sdk.Value, escape func(string) string, flags javaregex.Flags) (*Property, error) {
	p := &Property{value: value, escape: escape, flags: flags}
	if value.Expression == nil {
		re, err := javaregex.CompileFlags(value.Text, flags)
		if err != nil {
			return nil, sdk.Invalid(value.Name, "%v", err)
		}
		p.last.Store(re)
	}
	return p, nil
}

// For gives the regular expression for a FlowFile.
func (p *Property) For(ff sdk.Metadata) (*javaregex.Regexp, error) {
	text, err := p.value.EvalWith(sdk.Inputs{FlowFile: ff, Escape: p.escape})
	if err != nil {
		return nil, err
	}
	re := p.last.Load()
	if re == nil || re.String() != text {
		if re, err = javaregex.CompileFlags(text, p.flags); err != nil {
			return nil, fmt.Errorf("property %q: %w", p.value.Name, err)
		}
		p.last.Store(re)
	}
	return re, nil
}
