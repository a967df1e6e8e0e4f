package jsontree

import (
	"errors"
	"fmt"
	"math"
	"unsafe"
)

// What work on a document may allocate, and write: a fixed amount, and more for each of its bytes, up to a ceiling.
const (
	baseBudget    = 256 << 20
	budgetPerByte = 100
	maxBudget     = min(4<<30, math.MaxInt)
	maxDepth      = 1000
	maxSlab       = 1 << 14
)

// Arena makes the arrays and objects of one document at a time. Its zero value is ready.
type Arena struct {
	members      slabs[Member]
	boxes        slabs[box]
	scratch      []Member
	budget, left int
}

// slabs hands out zeroed memory, and the same again after a reset.
type slabs[T any] struct {
	all     [][]T
	current int
}

func (s *slabs[T]) take(n int) []T {
	for s.current < len(s.all) && cap(s.all[s.current])-len(s.all[s.current]) < n {
		s.current++
	}
	if s.current == len(s.all) {
		s.all = append(s.all, make([]T, 0, max(n, min(32<<min(len(s.all), 16), maxSlab))))
	}
	slab := &s.all[s.current]
	start := len(*slab)
	*slab = (*slab)[:start+n]
	return (*slab)[start : start+n : start+n]
}

func (s *slabs[T]) reset() {
	used := min(s.current+1, len(s.all))
	for i := range used {
		clear(s.all[i])
		s.all[i] = s.all[i][:0]
	}
	clear(s.all[used:]) // only what the last document needed is kept
	s.all, s.current = s.all[:used], 0
}

type failure struct{ error }

// Fail ends the work that [Arena.Run] runs.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// CheckDepth fails recursion that has gone too deep, as it does on a value that contains itself.
func CheckDepth(depth int) {
	if depth > maxDepth {
		panic(failure{errors.New("the result nests deeper than 1,000 levels, or contains itself")})
	}
}

// Run does work on a document of the given size. The values of the last Run become invalid.
func (a *Arena) Run(size int, work func()) (err error) {
	a.members.reset()
	a.boxes.reset()
	a.budget = min(baseBudget+budgetPerByte*size, maxBudget)
	a.left = a.budget
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// Spend charges for bytes that the work is about to take.
func (a *Arena) Spend(bytes int) {
	if a.left -= bytes; a.left < 0 {
		Fail("the result takes more than the %d MB that this input allows", a.budget>>20)
	}
}

func (a *Arena) room(n int) []Member {
	a.Spend(n * int(unsafe.Sizeof(Member{})))
	if n > maxSlab/8 {
		return make([]Member, 0, n)
	}
	return a.members.take(n)[:0]
}

func (a *Arena) container(kind Kind, capacity int) Value {
	a.Spend(int(unsafe.Sizeof(box{})))
	b := &a.boxes.take(1)[0]
	if b.arena = a; capacity > 0 {
		b.members = a.room(capacity)
	}
	return Value{Kind: kind, box: b}
}

// New makes an empty Array or Object.
func (a *Arena) New(kind Kind) Value { return a.container(kind, 0) }

// NewArray makes an array of the values.
func (a *Arena) NewArray(values ...Value) Value {
	array := a.container(Array, len(values))
	for _, v := range values {
		array.Append(v)
	}
	return array
}
