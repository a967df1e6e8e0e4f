package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Budget is the memory that all of a tenant's instances share. When it runs short,
// idle instances are released before any other is refused. A nil Budget has no limit.
type Budget struct {
	limit func() int64

	mu      sync.Mutex
	used    int64
	running map[*processor]bool
}

// NewBudget gives a Budget that asks for its limit, in bytes, whenever it is drawn on.
// A limit of 0 is none.
func NewBudget(limit func() int64) *Budget {
	return &Budget{limit: limit, running: map[*processor]bool{}}
}

// Used is the bytes that instances have now.
func (b *Budget) Used() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

func (b *Budget) draw(bytes int64, overdraw bool) error {
	if b == nil {
		return nil
	}
	for limit := b.limit(); ; {
		b.mu.Lock()
		if overdraw || limit <= 0 || b.used+bytes <= limit {
			b.used += bytes
			b.mu.Unlock()
			return nil
		}
		running := slices.Collect(maps.Keys(b.running))
		b.mu.Unlock()
		if bytes > limit || !slices.ContainsFunc(running, func(p *processor) bool { return p.retireOne(0) }) {
			return fmt.Errorf("the tenant's quota of plugin memory, %s, is used up", sizeText(limit))
		}
	}
}

func (b *Budget) update(change func()) {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		change()
	}
}

func (b *Budget) refund(bytes int64) { b.update(func() { b.used -= bytes }) }
func (b *Budget) join(p *processor)  { b.update(func() { b.running[p] = true }) }
func (b *Budget) leave(p *processor) { b.update(func() { delete(b.running, p) }) }

// Usage is what a plugin has used since it was loaded, and holds now.
type Usage struct {
	// CPU is the time in guests and in the host's work for them, without pauses,
	// sleeps and waits on HTTP.
	CPU time.Duration
	// Memory is the bytes that its instances have.
	Memory    int64
	Instances int
	// Traps counts the instances that crashed or broke a limit.
	Traps int64
}

type usage struct{ cpu, memory, instances, traps atomic.Int64 }

// Usage may be called at any time.
func (p *Plugin) Usage() Usage {
	u := p.usage
	return Usage{time.Duration(u.cpu.Load()), u.memory.Load(), int(u.instances.Load()), u.traps.Load()}
}
