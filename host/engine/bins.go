package engine

import (
	"cmp"
	"slices"
	"sync"

	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

// bins holds a run's FlowFiles between sessions. They stay leased from their
// queues, so holding one writes nothing and a crash simply finds it queued.
type bins struct {
	mu     sync.Mutex
	byName map[string]*bin
	opened int
}

type bin struct {
	sdk.Bin
	number int
	leases []*queue.Lease
	held   []heldFile
}

type heldFile struct {
	lease *queue.Lease
	index int
}

func (s *session) Hold(ff sdk.FlowFile, name string) { s.holdIn(&s.run.bins, s.open(ff), name) }

func (s *session) holdIn(bins *bins, h *handle, name string) {
	if h.lease == nil {
		panic("a new FlowFile cannot be held")
	}
	bins.mu.Lock()
	defer bins.mu.Unlock()
	b := bins.byName[name]
	if b == nil {
		if bins.byName == nil {
			bins.byName = map[string]*bin{}
		}
		bins.opened++
		b = &bin{Bin: sdk.Bin{Name: name, Since: s.now.UnixMilli()}, number: bins.opened}
		bins.byName[name] = b
	}
	at := slices.IndexFunc(b.leases, func(lease *queue.Lease) bool { return lease.Queue() == h.lease.Queue() })
	if at < 0 {
		at, b.leases = len(b.leases), append(b.leases, &queue.Lease{})
	}
	b.Count, b.Bytes = b.Count+1, b.Bytes+h.Before.Content.Size
	b.held = append(b.held, heldFile{b.leases[at], h.lease.Move(h.index, b.leases[at])})
	h.absent, s.progress = true, true
}

func (s *session) Bins() []sdk.Bin {
	bins := &s.run.bins
	bins.mu.Lock()
	defer bins.mu.Unlock()
	list := make([]sdk.Bin, 0, len(bins.byName))
	for _, b := range bins.oldestFirst() {
		list = append(list, b.Bin)
	}
	return list
}

func (bins *bins) any() bool {
	bins.mu.Lock()
	defer bins.mu.Unlock()
	return len(bins.byName) > 0
}

func (bins *bins) oldestFirst() []*bin {
	all := make([]*bin, 0, len(bins.byName))
	for _, b := range bins.byName {
		all = append(all, b)
	}
	slices.SortFunc(all, func(a, b *bin) int { return cmp.Compare(a.number, b.number) })
	return all
}

func (s *session) Release(name string) []sdk.FlowFile {
	bins := &s.run.bins
	bins.mu.Lock()
	b := bins.byName[name]
	delete(bins.byName, name)
	bins.mu.Unlock()
	if b == nil {
		return nil
	}
	for _, lease := range b.leases {
		s.txn.Adopt(lease)
	}
	files := make([]sdk.FlowFile, len(b.held))
	for i, held := range b.held {
		files[i] = s.take(held.lease, held.index)
	}
	s.unit.released = true
	return files
}

// requeue returns all that is held to the front of its queues.
func (bins *bins) requeue() {
	bins.mu.Lock()
	defer bins.mu.Unlock()
	for _, b := range slices.Backward(bins.oldestFirst()) {
		for _, lease := range b.leases {
			lease.Close(false)
		}
	}
	bins.byName = nil
}
