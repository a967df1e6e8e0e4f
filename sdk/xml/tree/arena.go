package tree

import (
	"fmt"
	"unsafe"
)

// Error is a failure while a tree is built or queried. Builders panic with it,
// and [Catch] turns that into an error.
type Error struct {
	// Code is the W3C's name for it, and empty for a broken limit.
	Code   string
	Reason string
	// Unsupported marks a construct that is correct, and that Runnel lacks.
	Unsupported bool
	Cause       error
}

func (e *Error) Error() string {
	if e.Code == "" {
		return e.Reason
	}
	return e.Reason + " (" + e.Code + ")"
}

func (e *Error) Unwrap() error { return e.Cause }

// Fail panics with an [*Error].
func Fail(code, format string, args ...any) {
	panic(&Error{Code: code, Reason: fmt.Sprintf(format, args...)})
}

// Lack panics with an [*Error] that names an unsupported construct.
func Lack(format string, args ...any) {
	panic(&Error{Reason: fmt.Sprintf(format, args...) + " is not supported", Unsupported: true})
}

// Catch is deferred to store the [*Error] of a panic in err.
func Catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *Error:
		*err = failure
	default:
		panic(failure)
	}
}

const (
	slabNodes = 256
	chunkSize = 16 << 10
	// NodeSize is what a node costs of an Arena's budget.
	NodeSize = int(unsafe.Sizeof(Node{}))
)

// Arena is the memory of all the trees of one job, under one budget. It is for
// one goroutine, and needs a Reset before use.
type Arena struct {
	slabs  [][]Node
	chunks [][]byte
	// The slabs and chunks in use are the first of each list.
	usedSlabs, usedChunks int

	free          []Node
	text          []byte
	trees         uint64
	budget, spent int
}

// Reset starts a job that may use budget bytes. All nodes of the job before, and
// all strings from them, become invalid.
func (a *Arena) Reset(budget int) {
	*a = Arena{slabs: a.slabs, chunks: a.chunks, budget: budget}
}

// Spend counts bytes against the budget.
func (a *Arena) Spend(size int) {
	if a.spent += size; a.spent > a.budget {
		a.overspent()
	}
}

// Afford fails unless the budget has room for size bytes.
func (a *Arena) Afford(size int) {
	if size > a.budget-a.spent {
		a.overspent()
	}
}

func (a *Arena) overspent() {
	Fail("", "the document and what is made from it need more than %d MB of memory", a.budget>>20)
}

func (a *Arena) node() *Node {
	if len(a.free) == 0 {
		a.Spend(slabNodes * NodeSize)
		if a.usedSlabs == len(a.slabs) {
			a.slabs = append(a.slabs, make([]Node, slabNodes))
		}
		a.free = a.slabs[a.usedSlabs]
		a.usedSlabs++
	}
	n := &a.free[0]
	a.free = a.free[1:]
	return n
}

// keep copies text into the arena.
func (a *Arena) keep(text []byte) string {
	a.Spend(len(text))
	if len(text) == 0 || len(text) > chunkSize/4 {
		return string(text)
	}
	if len(text) > len(a.text) {
		if a.usedChunks == len(a.chunks) {
			a.chunks = append(a.chunks, make([]byte, chunkSize))
		}
		a.text = a.chunks[a.usedChunks]
		a.usedChunks++
	}
	kept := unsafe.String(&a.text[0], copy(a.text, text))
	a.text = a.text[len(text):]
	return kept
}
