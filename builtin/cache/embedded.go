package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	defaultEntries = 1_000_000
	maxBytes       = 256 << 20
	// slack lets the cache grow by that part, so that one search for victims serves many writes.
	slack = 16
)

// The keys of the state, which are part of the data directory's format. Numbers in its
// values are decimal, each followed by a blank. Times are ticks of the cache's own clock.
const (
	// entryPrefix has the time of writing, and then the value.
	entryPrefix = "entry "
	// usePrefix has the number of uses, and the time of the last.
	usePrefix = "use "
	// totalsKey has the clock, and the entries' count and bytes.
	totalsKey = "totals"
)

// embedded is a cache in the state that its services share.
type embedded struct {
	name       string
	port       int
	maxEntries int64
	policy     string
	host       sdk.Host
}

// cut reads numbers from the start of a stored value, and gives the rest.
func cut(text string, numbers ...*int64) string {
	for _, n := range numbers {
		var digits string
		digits, text, _ = strings.Cut(text, " ")
		*n, _ = strconv.ParseInt(cmp.Or(digits, "0"), 10, 64)
	}
	return text
}

func join(rest string, numbers ...int64) string {
	text := make([]byte, 0, 64)
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, n, 10), ' ')
	}
	return string(text) + rest
}

// table is the cache within one call.
type table struct {
	sdk.State
	clock, count, bytes int64
}

func (e *embedded) Get(ctx context.Context, s sdk.Session, key string) (found Entry, err error) {
	err = e.Update(ctx, s, key, "", func(entry Entry) (Action, string) {
		found = entry
		return Touch, ""
	})
	return found, err
}

func (e *embedded) Update(_ context.Context, s sdk.Session, key, _ string, decide func(Entry) (Action, string)) error {
	t := table{State: e.host.State(s, sdk.ClusterState)}
	stored, found := t.Get(entryPrefix + key)
	old := cut(stored, new(int64))
	action, value := decide(Entry{Value: old, Found: found})
	if action == Leave || !found && action != Store || action == Touch && e.policy == oldest {
		return nil
	}
	totals, _ := t.Get(totalsKey)
	cut(totals, &t.clock, &t.count, &t.bytes)
	switch t.clock++; action {
	case Touch:
		uses, _ := t.useOf(key)
		t.Set(usePrefix+key, join("", uses+1, t.clock))
	case Remove:
		t.remove(key)
	case Store:
		if t.bytes+int64(len(key)+len(value)-len(old)) > maxBytes {
			return fmt.Errorf("the %s is full: its keys and values may have %d MB", e.name, maxBytes>>20)
		}
		if t.remove(key); t.count-e.maxEntries >= e.maxEntries/slack {
			t.evict(e.policy, e.maxEntries-1)
		}
		t.Set(entryPrefix+key, join(value, t.clock))
		t.count, t.bytes = t.count+1, t.bytes+int64(len(key)+len(value))
	}
	t.Set(totalsKey, join("", t.clock, t.count, t.bytes))
	return nil
}

func (t *table) useOf(key string) (uses, last int64) {
	stored, _ := t.Get(usePrefix + key)
	cut(stored, &uses, &last)
	return uses, last
}

func (t *table) remove(key string) {
	if stored, found := t.Get(entryPrefix + key); found {
		t.count, t.bytes = t.count-1, t.bytes-int64(len(key)+len(cut(stored, new(int64))))
		t.Delete(entryPrefix + key)
		t.Delete(usePrefix + key)
	}
}

// evict counts afresh, since a user may have cleared some entries.
func (t *table) evict(policy string, keep int64) {
	type candidate struct {
		key        string
		uses, time int64
	}
	all := make([]candidate, 0, t.count)
	t.count, t.bytes = 0, 0
	for name, stored := range t.All() {
		key, isEntry := strings.CutPrefix(name, entryPrefix)
		if !isEntry {
			continue
		}
		c := candidate{key: key}
		t.count, t.bytes = t.count+1, t.bytes+int64(len(key)+len(cut(stored, &c.time)))
		if policy != oldest {
			if uses, last := t.useOf(key); policy == leastOften {
				c.uses = uses
			} else {
				c.time = max(c.time, last)
			}
		}
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.uses, b.uses), cmp.Compare(a.time, b.time)) })
	for _, victim := range all[:max(t.count-keep, 0)] {
		t.remove(victim.key)
	}
}
