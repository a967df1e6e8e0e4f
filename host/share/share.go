// Package share divides the CPU between tenants by their weights.
//
// Work runs in seats, of which there is one for each core. A free seat goes to the
// waiting tenant that has had the least for its weight. While only one tenant is at
// work, and no guest runs long, nobody takes a seat at all.
package share

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// lease is how long work keeps its seat. Past that it may be waiting for the
	// disk or the network, so another takes the seat.
	lease = 20 * time.Millisecond
	// slice is about how long work runs between two pauses.
	slice = time.Millisecond
	// overdue is how long such work still counts against its own tenant's seats, if
	// it has nothing outside to wait for.
	overdue = time.Second
	// memory is how long it counts that another tenant was at work.
	memory = time.Second
	// credit is the most that a tenant can save up while it is idle.
	credit = 2 * lease
)

// Scheduler is safe for concurrent use.
type Scheduler struct {
	seats int
	start time.Time

	latest atomic.Pointer[Tenant]
	// contendedUntil is a time since the start.
	contendedUntil atomic.Int64

	mu      sync.Mutex
	seated  []*Task
	waiting []*Tenant
	// floor is the lowest use among the tenants at work, which never falls.
	floor float64
	timer *time.Timer
}

// New gives a scheduler for so many cores.
func New(cores int) *Scheduler {
	s := &Scheduler{seats: cores, start: time.Now()}
	s.timer = time.AfterFunc(time.Hour, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.dispatch()
	})
	s.timer.Stop()
	return s
}

// Tenant is one party to the sharing.
type Tenant struct {
	scheduler *Scheduler
	weight    func() int64

	// use is seconds in a seat, over the weight.
	use     float64
	waiting []*Task
	// late has its tasks that have outstayed their leases.
	late []*Task
}

// Tenant adds a party. Its weight must be positive.
func (s *Scheduler) Tenant(weight func() int64) *Tenant { return &Tenant{scheduler: s, weight: weight} }

// Task is one goroutine's claim to a seat. A nil Task does nothing.
type Task struct {
	tenant *Tenant
	// waits says that its work waits for the outside.
	waits bool
	turn  chan struct{}

	// holds is the task's own knowledge that it must give up a seat.
	holds bool
	since time.Time
}

type taskKey struct{}

// Task gives a new task, and a context through which [Tenant.Pause] and [Blocked] find it.
func (t *Tenant) Task(ctx context.Context, waits bool) (*Task, context.Context) {
	if t == nil {
		return nil, ctx
	}
	task := &Task{tenant: t, waits: waits, turn: make(chan struct{}, 1)}
	return task, context.WithValue(ctx, taskKey{}, task)
}

// contended notes that a tenant is at work, and says whether another was lately.
func (s *Scheduler) contended(t *Tenant) bool {
	now := time.Since(s.start)
	if earlier := s.latest.Load(); earlier != t {
		if s.latest.Store(t); earlier != nil {
			s.contendedUntil.Store(int64(now + memory))
		}
	}
	return int64(now) < s.contendedUntil.Load()
}

// Begin waits until a piece of work may start, or ctx ends.
func (t *Task) Begin(ctx context.Context) {
	if t != nil && t.tenant.scheduler.contended(t.tenant) {
		t.sit(ctx)
	}
}

// End follows each Begin.
func (t *Task) End() {
	if t == nil || !t.holds {
		return
	}
	s := t.tenant.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	t.rise()
	s.dispatch()
}

// Pause lets others run, after each slice of long work. It returns early if ctx ends.
func (t *Tenant) Pause(ctx context.Context) {
	t.scheduler.contended(t)
	task, known := ctx.Value(taskKey{}).(*Task)
	if !known {
		task, _ = t.Task(ctx, true)
	}
	if task.sit(ctx); !known {
		time.AfterFunc(slice, task.End) // such as a validation, of whose end nobody tells
	}
	runtime.Gosched()
}

// Blocked gives up the seat for a wait. Call resume after it.
func Blocked(ctx context.Context) (resume func()) {
	t, _ := ctx.Value(taskKey{}).(*Task)
	if t == nil || !t.holds {
		return func() {}
	}
	t.End()
	return func() { t.sit(ctx) }
}

// sit gives up any seat, and waits for one.
func (t *Task) sit(ctx context.Context) {
	tenant, s := t.tenant, t.tenant.scheduler
	s.mu.Lock()
	t.rise()
	if len(tenant.waiting) == 0 {
		tenant.use = max(tenant.use, s.floor-credit.Seconds()/float64(tenant.weight()))
		s.waiting = append(s.waiting, tenant)
	}
	tenant.waiting, t.holds = append(tenant.waiting, t), true
	s.dispatch()
	s.mu.Unlock()

	select {
	case <-t.turn:
	case <-ctx.Done():
		s.mu.Lock()
		defer s.mu.Unlock()
		if slices.Contains(tenant.waiting, t) {
			s.dequeue(t)
			t.holds = false
		} else {
			<-t.turn
		}
	}
}

func without[T comparable](all []T, one T) []T {
	return slices.DeleteFunc(all, func(other T) bool { return other == one })
}

func (s *Scheduler) dequeue(t *Task) {
	if t.tenant.waiting = without(t.tenant.waiting, t); len(t.tenant.waiting) == 0 {
		s.waiting = without(s.waiting, t.tenant)
	}
}

// rise leaves a seat, and pays for it.
func (t *Task) rise() {
	if !t.holds {
		return
	}
	tenant, s := t.tenant, t.tenant.scheduler
	used := time.Since(t.since)
	if t.waits {
		used = min(used, lease)
	}
	tenant.use += used.Seconds() / float64(tenant.weight())
	s.seated, tenant.late, t.holds = without(s.seated, t), without(tenant.late, t), false
}

// dispatch fills the free seats.
func (s *Scheduler) dispatch() {
	if len(s.waiting) == 0 {
		return
	}
	now := time.Now()
	s.seated = slices.DeleteFunc(s.seated, func(t *Task) bool {
		expired := now.Sub(t.since) >= lease
		if expired && !t.waits {
			t.tenant.late = append(t.tenant.late, t)
		}
		return expired
	})
	for len(s.seated) < s.seats {
		next := s.neediest(now)
		if next == nil {
			break
		}
		t := next.waiting[0]
		s.dequeue(t)
		s.floor, s.seated, t.since = max(s.floor, next.use), append(s.seated, t), now
		t.turn <- struct{}{}
	}
	if len(s.waiting) > 0 {
		s.timer.Reset(lease / 2)
	}
}

func (s *Scheduler) neediest(now time.Time) (best *Tenant) {
	var least float64
	for _, tenant := range s.waiting {
		tenant.late = slices.DeleteFunc(tenant.late, func(t *Task) bool { return now.Sub(t.since) >= overdue })
		running, unpaid := 0, time.Duration(0)
		for _, tasks := range [][]*Task{s.seated, tenant.late} {
			for _, t := range tasks {
				if t.tenant == tenant {
					running, unpaid = running+1, unpaid+now.Sub(t.since)
				}
			}
		}
		if use := tenant.use + unpaid.Seconds()/float64(tenant.weight()); running < s.seats && (best == nil || use < least) {
			best, least = tenant, use
		}
	}
	return best
}
