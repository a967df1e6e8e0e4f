package crashtest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/disk/simdisk"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

var errBroken = errors.New("broken invariant")

// model is one history: a flow, a disk, and an outside world that remembers what
// it was told. The seed fixes the flow, the data and the faults; how goroutines
// interleave is the scheduler's choice.
type model struct {
	random *rand.Rand
	dir    string
	disk   *simdisk.Disk
	plan   *plan.Plan
	source sdk.Host
	// sabotage, if set, may skip a sync.
	sabotage  simdisk.Hook
	finishing atomic.Bool
	powerCuts int

	mu sync.Mutex
	// offers is the items of each transaction that was tried, and acked those
	// whose sender was told that they were safe.
	offers    [][]int
	acked     map[int]bool
	nextItem  int
	delivered map[string]string // by sink and item, the uuid that carried it
	broken    error
}

// runHistory lives through some crashes, lets the flow finish, and checks it.
func runHistory(seed uint64, sabotage simdisk.Hook) (powerCuts int, err error) {
	m := &model{
		random: rand.New(rand.NewPCG(seed, 0)), disk: simdisk.New(1 << 40), sabotage: sabotage,
		acked: map[int]bool{}, delivered: map[string]string{},
	}
	if m.dir, err = os.MkdirTemp("", "runnel-crash-"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(m.dir)
	f, catalog, err := m.buildFlow()
	if err != nil {
		return 0, err
	}
	m.plan = (&plan.Compiler{Catalog: catalog}).Compile(f)
	for range 1 + m.random.IntN(12) {
		if err == nil {
			err = m.liveAndCrash()
		}
	}
	if err == nil {
		err = m.finish()
	}
	if err = errors.Join(err, m.broken); err != nil {
		err = fmt.Errorf("seed %d: %w", seed, err)
	}
	return m.powerCuts, err
}

// note remembers an error that no fault excuses.
func (m *model) note(err error) error {
	if errors.Is(err, errBroken) || errors.Is(err, disk.ErrDamaged) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.broken == nil {
			m.broken = err
		}
	}
	return err
}

// deliver checks that a repeat is the same FlowFile. It would be another if a
// sink had been given one that a crash could still undo.
func (m *model) deliver(sink string, item int, uuid string) {
	key := fmt.Sprint(sink, "/", item)
	m.mu.Lock()
	earlier, repeat := m.delivered[key]
	m.delivered[key] = uuid
	m.mu.Unlock()
	if repeat && earlier != uuid {
		_ = m.note(fmt.Errorf("%w: %s came as %s and then as %s", errBroken, key, earlier, uuid))
	}
}

func (m *model) open() (*engine.Engine, error) {
	r := m.random
	s, err := store.Open(store.Options{
		Dir: m.dir, Disk: m.disk,
		Provenance: store.Retention{Size: 1 + r.Int64N(20_000)}, Archive: store.Retention{Size: 1},
		Tuning: store.Tuning{
			SegmentSize: 256 << r.IntN(8), LargeContent: 16 << 10, ContentCache: r.Int64N(20_000),
			Queue:          queue.Limits{Head: 1 + r.IntN(20), Run: 1 + r.IntN(20), Page: 1 + r.IntN(5), Weight: 1 << 20},
			CheckpointWork: 10 << r.IntN(10), Interval: time.Millisecond << r.IntN(6), CompactAfter: 1, Stage: 3 + r.IntN(20),
		},
	})
	if err != nil {
		return nil, err
	}
	e := engine.New(engine.Options{Store: s, Env: &grant.Env{}, Log: slog.New(slog.DiscardHandler)})
	if err := e.Apply(m.plan); err != nil {
		return nil, errors.Join(err, shut(e))
	}
	return e, nil
}

func shut(e *engine.Engine) error {
	e.Close()
	return e.Store.Close()
}

// liveAndCrash runs until a chosen call to the disk, which may be one of recovery's.
// There the machine goes down or, sometimes, only that call fails.
func (m *model) liveAndCrash() error {
	calls, fatal, fault := 0, 1+m.random.IntN(8<<m.random.IntN(7)), simdisk.ErrDead
	if m.random.IntN(5) == 0 {
		fault = syscall.EIO
	}
	m.disk.SetHook(func(op simdisk.Op, folder string) error {
		if calls++; calls == fatal {
			return fault
		}
		if m.sabotage != nil {
			return m.sabotage(op, folder)
		}
		return nil
	})

	e, err := m.open()
	if err != nil && (!errors.Is(err, fault) || errors.Is(err, disk.ErrDamaged)) {
		return fmt.Errorf("recovery: %w", err)
	}
	if err == nil {
		m.work(e)
	}
	if m.random.IntN(5) == 0 {
		m.disk = m.disk.Kill()
	} else {
		m.disk, m.powerCuts = m.disk.CutPower(m.random), m.powerCuts+1
	}
	if err == nil {
		_ = shut(e) // its disk is gone
	}
	return nil
}

// work feeds the flow, with some of it stopped so that queues grow and age.
func (m *model) work(e *engine.Engine) {
	for _, n := range m.plan.Nodes {
		if n.ID == source || m.random.IntN(4) > 0 {
			_ = m.note(e.Start(n.ID))
		}
	}
	var senders sync.WaitGroup
	for range 2 {
		random := rand.New(rand.NewPCG(m.random.Uint64(), 0))
		senders.Go(func() {
			for range 1 + random.IntN(12) {
				if m.offer(random) != nil {
					return
				}
				if random.IntN(8) == 0 {
					time.Sleep(time.Millisecond) // lets housekeeping in
				}
			}
		})
	}
	senders.Wait()
}

func (m *model) offer(random *rand.Rand) error {
	m.mu.Lock()
	items := make([]int, 1+random.IntN(1<<random.IntN(6)))
	for i := range items {
		m.nextItem++
		items[i] = m.nextItem
	}
	m.offers = append(m.offers, items)
	m.mu.Unlock()

	err := m.source.Transact(context.Background(), func(s sdk.Session) error {
		for rest := items; len(rest) > 0; {
			n := 1 + random.IntN(len(rest))>>random.IntN(4)
			ff, text := s.Create(), ""
			for _, item := range rest[:n] {
				text += itemText(item)
			}
			ff.Set("first", strconv.Itoa(rest[0]))
			if err := ff.SetBytes([]byte(text)); err != nil {
				return err
			}
			s.Transfer(ff, sdk.Success)
			rest = rest[n:]
		}
		return nil
	})
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.acked[items[0]] = true
	}
	return err
}

func (m *model) finish() (err error) {
	m.finishing.Store(true)
	e, err := m.open()
	if err != nil {
		return fmt.Errorf("recovery: %w", err)
	}
	defer func() { err = errors.Join(err, shut(e)) }()
	for _, n := range m.plan.Nodes {
		if err := e.Start(n.ID); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if err := e.Drain(ctx); err != nil {
		return err
	}
	if backlogs := e.Store.Backlogs(); len(backlogs) > 0 {
		return fmt.Errorf("%w: left queued: %+v", errBroken, backlogs)
	}
	return errors.Join(m.checkCounts(e.Store), checkProvenance(e.Store))
}

func stateOf(s *store.Store, n *plan.Node) (map[string]string, error) {
	key := "component " + n.ID
	numbers, err := s.Register(meta.Name{ID: key, Label: n.Label})
	if err != nil {
		return nil, err
	}
	txn := s.NewTxn()
	defer txn.Rollback()
	state, err := txn.State(record.StateKey{Component: numbers[key], Scope: sdk.NodeState})
	if err != nil {
		return nil, err
	}
	return maps.Collect(state.All()), nil
}

// checkCounts checks that each transaction's items reached every sink once or, if
// nobody outside had heard of them, perhaps not at all; and that state agrees.
func (m *model) checkCounts(s *store.Store) error {
	states := map[string]map[string]string{}
	for _, n := range m.plan.Nodes {
		var err error
		if states[n.ID], err = stateOf(s, n); err != nil {
			return err
		}
	}
	total := 0
	for _, items := range m.offers {
		want := ""
		if m.acked[items[0]] || m.wasDelivered(items) {
			want, total = "1", total+len(items)
		}
		for name, state := range states {
			for _, item := range items {
				if got := state[strconv.Itoa(item)]; strings.HasPrefix(name, "sink") && got != want {
					return fmt.Errorf("%w: %s counted item %d %q times, not %q", errBroken, name, item, got, want)
				}
			}
		}
	}
	for name, state := range states {
		if got, _ := strconv.Atoi(state["items"]); strings.HasPrefix(name, "count") && got != total {
			return fmt.Errorf("%w: %s counted %d items of %d", errBroken, name, got, total)
		}
	}
	return nil
}

func (m *model) wasDelivered(items []int) bool {
	for _, item := range items {
		if m.delivered[fmt.Sprint("sink 1/", item)] != "" || m.delivered[fmt.Sprint("sink 2/", item)] != "" {
			return true
		}
	}
	return false
}

// checkProvenance checks that what retention has left still gives whole FlowFiles.
func checkProvenance(s *store.Store) error {
	return s.Steps(func(step history.Step) error {
		if _, ok := step.Attributes.Lookup("first"); !ok {
			return fmt.Errorf("%w: an event of FlowFile %d lacks its attributes", errBroken, step.ID)
		}
		return nil
	})
}
