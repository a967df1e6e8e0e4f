package xpath

import (
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// failedValue is the only item of a variable that could not be evaluated.
type failedValue struct{ failure *tree.Error }

// Deferred makes a variable's value fail only where it is read, so that a test which
// follows the variable can guard it.
func Deferred(name scan.Key, value *Expr) *Expr {
	return Viewer(func(c *Context) (s Seq) {
		if failure := c.attempt(func() { s = value.Seq(c) }); failure != nil {
			named := *failure
			named.Reason = "$" + name.Local + ": " + failure.Reason
			return Seq{failedValue{&named}}
		}
		return s
	})
}

func failureOf(s Seq) *tree.Error {
	if len(s) != 1 {
		return nil
	}
	value, _ := s[0].(failedValue)
	return value.failure
}

func (c *Context) local(slot int) Seq {
	s := c.locals[c.frame+slot]
	if failure := failureOf(s); failure != nil {
		panic(failure)
	}
	return s
}
