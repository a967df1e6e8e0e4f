package merge

import (
	"container/list"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// Why a bin is merged, under NiFi's names.
const (
	mostBytes   = "MAX_BYTES_THRESHOLD_REACHED"
	mostEntries = "MAX_ENTRIES_THRESHOLD_REACHED"
	enough      = "MIN_THRESHOLDS_REACHED"
	tooOld      = "TIMEOUT"
	tooManyBins = "BIN_MANAGER_FULL"
	signalled   = "BIN_TERMINATION_SIGNAL"
	oversized   = "UNSET"
)

// Where a FlowFile that ends a bin goes.
const (
	lastInBin     = "Last in Bin"
	firstInNewBin = "First in New Bin"
	isolated      = "Isolated"
)

// NiFi gathers what comes together because it looks seldom, and takes much at a time.
// Runnel is woken by each arrival, so it has to wait on purpose.
const (
	// lull is the pause in arrivals after which a bin with enough is merged, and linger its longest wait for one.
	lull   = 100 * time.Millisecond
	linger = time.Second
	// overdraft is how many more FlowFiles may complete bins before one is merged for being too many.
	overdraft = 1000
	// A bin with enough is merged when so many FlowFiles in a row did not fit it.
	maxRefusals = 6
)

type amount struct {
	count int
	bytes int64
}

type group struct {
	value string
	set   bool
}

// member is what decides a FlowFile's bin.
type member struct {
	group group
	ends  bool
	// index and count are those of a part of a split.
	index   string
	count   int
	counted bool
}

// bin describes FlowFiles that the session holds under its name.
type bin struct {
	amount
	name, reason string
	group        group
	since        time.Time
	least, most  amount
	indexes      map[string]struct{}
	refusals     int
	place        *list.Element
}

func (b *bin) hasEnough() bool { return b.count >= b.least.count && b.bytes >= b.least.bytes }

// binner is a processor that gathers FlowFiles, and has each bin merged in a unit of its own.
type binner struct {
	least, most amount
	maxAge      time.Duration
	maxBins     int
	insertion   string
	identify    func(sdk.FlowFile) (member, error)
	merge       merger

	groups map[group][]*bin
	// oldestFirst has every bin, and ripe those of them that have enough.
	oldestFirst list.List
	ripe        []*bin
	opened      int
	lastArrival time.Time
	// overdrawn counts the FlowFiles that were taken while there were too many bins.
	overdrawn int
}

// merger gives every FlowFile its destination or, if it fails, none.
type merger func(ctx context.Context, s sdk.Session, b *bin, files []sdk.FlowFile) error

func newBinner(merge merger) *binner { return &binner{merge: merge, groups: map[group][]*bin{}} }

// turn is one trigger. err is set if a stop interrupts it.
type turn struct {
	*binner
	ctx     context.Context
	session sdk.Session
	now     time.Time
	err     error
}

func (b *binner) Trigger(ctx context.Context, s sdk.Session) error {
	t, idle := &turn{binner: b, ctx: ctx, session: s, now: time.Now()}, true
	for t.err == nil {
		ff := s.Next()
		if ff == nil {
			break
		}
		idle, b.lastArrival = false, t.now
		if t.place(ff); b.oldestFirst.Len() <= b.maxBins {
			b.overdrawn = 0
		} else if b.overdrawn++; b.overdrawn >= overdraft {
			t.makeRoom()
		}
	}
	t.closeDue(idle)
	if b.oldestFirst.Len() > 0 {
		s.WakeAt(b.nextDue())
	}
	return t.err
}

func (t *turn) place(ff sdk.FlowFile) {
	m, err := t.identify(ff)
	if err != nil {
		reject(t.session, err, ff)
		t.session.Settle()
		return
	}
	size := ff.Size()
	var closing []*bin
	var target *bin
	if open := t.groups[m.group]; size > t.most.bytes {
		target = t.open(m.group)
		target.reason = oversized
	} else if m.ends && t.insertion != lastInBin {
		if len(open) > 0 {
			open[0].reason, closing = signalled, []*bin{open[0]}
		}
	} else {
		target, closing = choose(open, m, size)
	}
	if target == nil {
		target = t.open(m.group)
	}
	t.session.Hold(ff, target.name)
	t.add(target, m, size)
	if target.reason != "" {
		closing = append(closing, target)
	}
	for _, b := range closing {
		t.close(b, b.reason)
	}
}

// choose gives the first bin that takes a FlowFile, and those before it that have refused too many.
func choose(open []*bin, m member, size int64) (chosen *bin, spent []*bin) {
	for _, b := range open {
		if _, has := b.indexes[m.index]; !has && size <= b.most.bytes-b.bytes {
			return b, spent
		}
		if b.refusals++; b.refusals >= maxRefusals && b.hasEnough() {
			b.reason, spent = enough, append(spent, b)
		}
	}
	return nil, spent
}

func (t *turn) open(g group) *bin {
	t.opened++
	b := &bin{name: strconv.Itoa(t.opened), group: g, since: t.now, least: t.least, most: t.most}
	t.groups[g], b.place = append(t.groups[g], b), t.oldestFirst.PushBack(b)
	return b
}

// add sets the bin's reason if that completes it.
func (t *turn) add(b *bin, m member, size int64) {
	wasRipe := b.hasEnough()
	b.count, b.bytes, b.refusals = b.count+1, b.bytes+size, 0
	if m.index != "" {
		if b.indexes == nil {
			b.indexes = map[string]struct{}{}
		}
		b.indexes[m.index] = struct{}{}
	}
	if m.counted {
		b.least.count, b.most.count = m.count, m.count
	}
	switch {
	case b.reason != "":
	case m.ends && t.insertion != firstInNewBin:
		b.reason = signalled
	case b.bytes >= b.most.bytes:
		b.reason = mostBytes
	case b.count >= b.most.count:
		b.reason = mostEntries
	case !wasRipe && b.hasEnough():
		t.ripe = append(t.ripe, b)
	}
}

func (t *turn) oldest() *bin { return t.oldestFirst.Front().Value.(*bin) }

func (t *turn) makeRoom() {
	t.close(t.oldest(), tooManyBins)
	for len(t.ripe) > 0 && t.err == nil && t.oldestFirst.Len() > t.maxBins {
		t.close(t.ripe[0], enough)
	}
	for t.err == nil && t.oldestFirst.Len() > t.maxBins {
		t.close(t.oldest(), tooManyBins)
	}
	t.overdrawn = 0
}

func (t *turn) closeDue(idle bool) {
	for t.err == nil && t.maxAge > 0 && t.oldestFirst.Len() > 0 && t.now.Sub(t.oldest().since) >= t.maxAge {
		if b := t.oldest(); idle && b.hasEnough() {
			t.close(b, enough)
		} else {
			t.close(b, tooOld)
		}
	}
	quiet := t.now.Sub(t.lastArrival) >= lull
	if t.err == nil && quiet && t.oldestFirst.Len() > t.maxBins {
		t.makeRoom()
	}
	for t.err == nil && idle && len(t.ripe) > 0 && (quiet || t.now.Sub(t.ripe[0].since) >= linger) {
		t.close(t.ripe[0], enough)
	}
}

func (b *binner) nextDue() time.Time {
	wait := time.Duration(math.MaxInt64)
	if b.maxAge > 0 {
		wait = b.maxAge - time.Since(b.oldestFirst.Front().Value.(*bin).since)
	}
	if len(b.ripe) > 0 || b.oldestFirst.Len() > b.maxBins {
		wait = min(wait, lull-time.Since(b.lastArrival))
	}
	if len(b.ripe) > 0 {
		wait = min(wait, linger-time.Since(b.ripe[0].since))
	}
	return time.Now().Add(wait)
}

func (t *turn) close(b *bin, reason string) {
	if t.err != nil {
		return
	}
	t.oldestFirst.Remove(b.place)
	if t.groups[b.group] = without(t.groups[b.group], b); len(t.groups[b.group]) == 0 {
		delete(t.groups, b.group)
	}
	t.ripe, b.reason = without(t.ripe, b), reason

	files := t.session.Release(b.name)
	if err := t.merge(t.ctx, t.session, b, files); t.ctx.Err() != nil && err != nil {
		t.err = err
		return
	} else if err != nil {
		reject(t.session, err, files...)
	}
	t.session.Settle()
}

func without(bins []*bin, b *bin) []*bin {
	if i := slices.Index(bins, b); i == 0 {
		return bins[1:]
	} else if i > 0 {
		return slices.Delete(bins, i, i+1)
	}
	return bins
}

func reject(s sdk.Session, cause error, files ...sdk.FlowFile) {
	reason := cause.Error()
	for _, ff := range files {
		ff.Set(sdk.ErrorAttribute, reason)
		s.Transfer(ff, sdk.Failure)
	}
}
