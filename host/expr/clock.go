package expr

import (
	"sync/atomic"
	"time"
)

// clock tells the time in milliseconds. time.Now reads two of the system's clocks;
// this reads only the monotonic one until the millisecond is over.
type clock struct {
	start  time.Time
	latest atomic.Pointer[millisecond]
}

type millisecond struct {
	unixMilli int64
	ends      time.Duration // since the clock's start
}

func newClock() *clock { return &clock{start: time.Now()} }

func (c *clock) unixMilli() int64 {
	elapsed := time.Since(c.start)
	if latest := c.latest.Load(); latest != nil && elapsed < latest.ends {
		return latest.unixMilli
	}
	// As elapsed was read first, the end errs early.
	now := time.Now()
	c.latest.Store(&millisecond{now.UnixMilli(), elapsed + time.Millisecond - time.Duration(now.Nanosecond())%time.Millisecond})
	return now.UnixMilli()
}
