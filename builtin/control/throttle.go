package control

import (
	"math"
	"time"
)

// throttle sums what has passed in a span, by the second, as NiFi's does.
type throttle struct {
	seconds []second
	sum     int64
	// closedUntil makes up for an overshoot.
	closedUntil time.Time
}

// second counts until a span after its last FlowFile.
type second struct {
	last time.Time
	sum  int64
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (t *throttle) forget(now time.Time, span time.Duration) {
	for len(t.seconds) > 0 && now.Sub(t.seconds[0].last) >= span {
		t.sum, t.seconds = t.sum-t.seconds[0].sum, t.seconds[1:]
	}
}

func (t *throttle) idle(now time.Time, span time.Duration) bool {
	t.forget(now, span)
	return len(t.seconds) == 0 && !t.closedUntil.After(now)
}

// opens gives the time from which more may pass.
func (t *throttle) opens(now time.Time, span time.Duration, limit int64) (at time.Time) {
	t.forget(now, span)
	for i, sum := 0, t.sum; i < len(t.seconds) && sum >= limit; i++ {
		sum, at = sum-t.seconds[i].sum, t.seconds[i].last.Add(span)
	}
	return later(at, t.closedUntil)
}

func (t *throttle) add(now time.Time, span time.Duration, amount, limit int64) {
	if limit == 0 {
		return
	}
	if n := len(t.seconds); n == 0 || t.seconds[n-1].last.Unix() != now.Unix() {
		t.seconds = append(t.seconds, second{})
	}
	amount = min(amount, math.MaxInt64-t.sum)
	current := &t.seconds[len(t.seconds)-1]
	current.last, current.sum, t.sum = now, current.sum+amount, t.sum+amount
	if current.sum > limit {
		const century = float64(100 * 365 * 24 * time.Hour)
		t.closedUntil = now.Add(time.Duration(min(float64(span)*float64(current.sum)/float64(limit), century)))
	}
}
