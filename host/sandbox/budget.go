package sandbox

import (
	"context"
	"fmt"
	"runtime"
	"time"
)

const (
	// fuelPerSlice is at most about a millisecond of a guest's own work. Fuel says
	// only when to look at the clock.
	fuelPerSlice = 2_000_000
	// fuelPerHostCall is far more than most cost, since some cost far more than most.
	fuelPerHostCall = fuelPerSlice / 32
	timeSlice       = time.Millisecond
	// longestSlice is the most that one slice is charged. One that took longer was
	// waiting: for the disk, for another session's state, or for a core.
	longestSlice = 100 * time.Millisecond
)

var errInterrupted = fmt.Errorf("the plugin was interrupted: %w", context.Canceled)

// budget is the time that a guest has for its present work.
type budget struct {
	ctx            context.Context
	allowed, spent time.Duration
	// grace is what is left, in the instance's life, for work after a stop.
	grace time.Duration
	// checked is when time was last charged, and yielded when others last had a turn.
	checked, yielded time.Time
	hostFuel         int
}

func (b *budget) begin(ctx context.Context, allowed time.Duration) {
	now := time.Now()
	b.ctx, b.checked, b.yielded = ctx, now, now
	b.renew(allowed)
}

func (b *budget) renew(allowed time.Duration) { b.allowed, b.spent = allowed, 0 }

func (b *budget) left() time.Duration { return b.allowed - b.spent }

// charge pays for a host call, or for bytes that it moves.
func (b *budget) charge(fuel int) {
	if b.hostFuel += fuel; b.hostFuel >= fuelPerSlice {
		b.check()
	}
}

func (b *budget) account() { b.accountUpTo(longestSlice) }

func (b *budget) accountUpTo(longest time.Duration) {
	elapsed := time.Since(b.checked)
	b.checked, b.hostFuel = b.checked.Add(elapsed), 0
	b.spend(min(elapsed, longest))
}

func (b *budget) spend(d time.Duration) {
	if b.spent += d; b.ctx.Err() != nil {
		b.grace -= d
	}
}

// check ends a slice: it stops a guest that has had its time, and lets the
// scheduler and the garbage collector in.
func (b *budget) check() {
	b.account()
	if b.grace < 0 && b.ctx.Err() != nil {
		panic(errInterrupted)
	}
	if b.left() < 0 {
		violate("it went over its time limit of %v", b.allowed.Round(time.Millisecond))
	}
	if b.checked.Sub(b.yielded) >= timeSlice {
		runtime.Gosched()
		b.checked = time.Now()
		b.yielded = b.checked
	}
}

// accountInFull follows host work that may be long without waiting for anything.
func (b *budget) accountInFull() {
	b.accountUpTo(b.allowed)
	b.check()
}

// sleep counts as work. It goes in steps, to notice a stop.
func (b *budget) sleep(d time.Duration) {
	const step = 10 * time.Millisecond
	for until := time.Now().Add(d); time.Until(until) > 0; b.check() {
		time.Sleep(min(time.Until(until), step))
	}
}

// refuel is called by the code that the meter adds.
func refuel(in *instance, a arguments) int64 {
	if a.i64(0) < 0 {
		violate("it went over the limit of stack depth")
	}
	in.budget.check()
	in.fuel.Set(fuelPerSlice)
	return 0
}
