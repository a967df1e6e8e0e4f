package sandbox

const (
	slotBits = 19
	maxSlots = 1<<slotBits - 1
	// serials is how many handles pass before one can repeat. That only helps to
	// catch a guest's mistakes: a table never holds anything but its own things.
	serials = 1<<(31-slotBits) - 1
)

// table holds the things of one kind that a guest has handles to.
type table[T any] struct {
	kind   string
	limit  int
	slots  []slot[T]
	free   []uint32
	serial uint32
}

type slot[T any] struct {
	handle uint32
	value  T
}

func (t *table[T]) add(value T) (handle uint32) {
	index := uint32(len(t.slots))
	if last := len(t.free) - 1; last >= 0 {
		index, t.free = t.free[last], t.free[:last]
	} else if len(t.slots) < t.limit {
		t.slots = append(t.slots, slot[T]{})
	} else {
		violate("it went over the limit of %d %s handles", t.limit, t.kind)
	}
	t.serial = t.serial%serials + 1
	t.slots[index] = slot[T]{t.serial<<slotBits | index, value}
	return t.slots[index].handle
}

// find gives nil for a handle that is not in use. The pointer is valid until the
// next add.
func (t *table[T]) find(handle uint32) *T {
	if index := int(handle & maxSlots); handle != 0 && index < len(t.slots) && t.slots[index].handle == handle {
		return &t.slots[index].value
	}
	return nil
}

func (t *table[T]) get(handle uint32) *T {
	value := t.find(handle)
	if value == nil {
		violate("it used %d, which is not one of its %s handles", int32(handle), t.kind)
	}
	return value
}

// remove takes a handle that is in use.
func (t *table[T]) remove(handle uint32) {
	t.slots[handle&maxSlots] = slot[T]{}
	t.free = append(t.free, handle&maxSlots)
}

func (t *table[T]) clear() {
	clear(t.slots)
	t.slots, t.free = t.slots[:0], t.free[:0]
}
