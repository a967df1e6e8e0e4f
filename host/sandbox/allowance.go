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

// allowance is the time that a guest has for its present work.
type allowance struct {
	plugin         *Plugin
	ctx            context.Context
	allowed, spent time.Duration
	// waiting and traffic are the time and the bytes that are left for HTTP.
	waiting time.Duration
	traffic int64
	// grace is what is left, in the instance's life, for work after a stop.
	grace time.Duration
	// checked is when time was last charged, and yielded when others last had a turn.
	checked, yielded time.Time
	hostFuel         int
}

func (a *allowance) begin(ctx context.Context, allowed time.Duration) {
	a.ctx = ctx
	a.resume()
	a.renew(allowed)
}

func (a *allowance) renew(allowed time.Duration) {
	a.allowed, a.spent, a.waiting, a.traffic = allowed, 0, a.plugin.limits.Wait, a.plugin.limits.Traffic
}

// resume starts a slice, and forgets the time since the last was charged.
func (a *allowance) resume() {
	a.checked = time.Now()
	a.yielded = a.checked
}

func (a *allowance) left() time.Duration { return a.allowed - a.spent }

// charge pays for a host call, or for bytes that it moves.
func (a *allowance) charge(fuel int) {
	if a.hostFuel += fuel; a.hostFuel >= fuelPerSlice {
		a.check()
	}
}

func (a *allowance) account() { a.accountUpTo(longestSlice) }

func (a *allowance) accountUpTo(longest time.Duration) {
	elapsed := time.Since(a.checked)
	a.checked, a.hostFuel = a.checked.Add(elapsed), 0
	elapsed = min(elapsed, longest)
	a.plugin.usage.cpu.Add(int64(elapsed))
	if a.spent += elapsed; a.ctx.Err() != nil {
		a.grace -= elapsed
	}
}

// check ends a slice: it stops a guest that has had its time, and lets the
// scheduler and the garbage collector in.
func (a *allowance) check() {
	a.account()
	if a.grace < 0 && a.ctx.Err() != nil {
		panic(errInterrupted)
	}
	if a.left() < 0 {
		violate("it went over its time limit of %v", a.allowed.Round(time.Millisecond))
	}
	if a.checked.Sub(a.yielded) >= timeSlice {
		if pause := a.plugin.options.Pause; pause != nil {
			pause(a.ctx)
		} else {
			runtime.Gosched()
		}
		a.resume()
	}
}

// pulse is for the host's libraries to call during long work. It ends that by a
// violation's panic, and so gives no error.
func (a *allowance) pulse() error {
	a.accountInFull()
	return nil
}

// accountInFull follows host work that may be long without waiting for anything.
func (a *allowance) accountInFull() {
	a.accountUpTo(a.allowed)
	a.check()
}

// block runs a wait off the guest's clock, and says how long it took.
func (a *allowance) block(wait func()) time.Duration {
	a.check()
	defer a.resume()
	if blocked := a.plugin.options.Blocked; blocked != nil {
		defer blocked(a.ctx)()
	}
	start := time.Now()
	wait()
	return time.Since(start)
}

// sleep counts toward the time limit, though not as use of the CPU.
func (a *allowance) sleep(d time.Duration) {
	for d > 0 {
		stopped, longest := a.ctx.Done(), a.left()
		if a.ctx.Err() != nil {
			stopped, longest = nil, min(longest, a.grace)
		}
		slept := a.block(func() {
			select {
			case <-time.After(min(d, longest+time.Microsecond)):
			case <-stopped:
			}
		})
		if d, a.spent = d-slept, a.spent+slept; stopped == nil && a.ctx.Err() != nil {
			a.grace -= slept
		}
		a.check()
	}
}

// refuel is called by the code that the meter adds.
func refuel(in *instance, a arguments) int64 {
	if a.i64(0) < 0 {
		violate("it went over the limit of stack depth")
	}
	in.allowance.check()
	in.fuel.Set(fuelPerSlice)
	return 0
}
