// Package refusal has the errors that are the caller's doing and not the server's.
package refusal

import (
	"errors"
	"fmt"
)

// Kind is the sort of mistake.
type Kind int

// The kinds of refusal. None is that of any other error.
const (
	None Kind = iota
	Invalid
	Unauthenticated
	Forbidden
	NotFound
	Conflict
	TooLarge
	Throttled
	Unsupported
	Unavailable
)

type refused struct {
	error
	kind Kind
}

func (r refused) Unwrap() error { return r.error }

// Errorf makes an error of this kind.
func (k Kind) Errorf(format string, args ...any) error { return k.Wrap(fmt.Errorf(format, args...)) }

// Wrap gives an error this kind, and leaves nil as it is.
func (k Kind) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return refused{err, k}
}

// KindOf gives an error's kind.
func KindOf(err error) Kind {
	r, _ := errors.AsType[refused](err)
	return r.kind
}
