package auth

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/refusal"
)

// allowance lets a burst of attempts fail, and then one in each interval.
type allowance struct {
	burst    int
	interval time.Duration
}

type throttleKey struct{ user, address string }

// throttle charges each attempt before it is checked, so that many at once gain nothing.
type throttle struct {
	mu sync.Mutex
	// repaid is when the failures under a key will have been forgotten.
	repaid  map[throttleKey]time.Time
	sweepAt int
}

func newThrottle() *throttle { return &throttle{repaid: map[throttleKey]time.Time{}} }

// attempt gives the function to call if the attempt succeeds.
func (t *throttle) attempt(user, address string) (refund func(), err error) {
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		address = netip.PrefixFrom(ip, 64).Masked().String() // one machine often has all of these
	}
	// The tightest is for the pair, so that a stranger cannot easily lock a user out.
	charges := map[throttleKey]allowance{
		{"=" + user, address}: {10, 10 * time.Second},
		{"", address}:         {100, time.Second},
		{"=" + user, ""}:      {100, time.Second},
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if len(t.repaid) > t.sweepAt {
		maps.DeleteFunc(t.repaid, func(_ throttleKey, at time.Time) bool { return at.Before(now) })
		t.sweepAt = 1000 + 2*len(t.repaid)
	}
	for key, a := range charges {
		if wait := t.repaid[key].Sub(now.Add(time.Duration(a.burst-1) * a.interval)); wait > 0 {
			return nil, refusal.Throttled.Errorf("Too many logins have failed. Try again in %s.", wait.Truncate(time.Second)+time.Second)
		}
	}
	for key, a := range charges {
		t.repaid[key] = now.Add(max(t.repaid[key].Sub(now), 0) + a.interval)
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		for key, a := range charges {
			t.repaid[key] = t.repaid[key].Add(-a.interval)
		}
	}, nil
}
