package sandbox

import (
	"sync/atomic"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// stateSize is at least the size of a scope's state. It only grows, until it
// reaches the limit and the state is measured again.
type stateSize struct {
	known atomic.Bool
	bytes atomic.Int64
}

func entrySize(key, value string) int64 { return int64(len(key) + len(value) + keptPerEntry) }

func (in *instance) state(scope uint32) sdk.State {
	scopes := [...]sdk.StateScope{sdk.NodeState, sdk.ClusterState}
	if scope >= uint32(len(scopes)) {
		violate("it used the unknown state scope %d", int32(scope))
	}
	if in.work.states[scope] == nil {
		in.work.states[scope] = in.session().State(scopes[scope])
	}
	return in.work.states[scope]
}

func (in *instance) growState(scope uint32, by int64) {
	size, limit := &in.stateSizes[scope], in.plugin.limits.State
	if size.known.Load() && size.bytes.Add(by) <= limit {
		return
	}
	var total int64
	for key, value := range in.state(scope).All() {
		total += entrySize(key, value)
	}
	// What was measured may rest on deletions that are later undone.
	in.work.keep(0)
	in.session().After(func(undone error) {
		if undone != nil {
			size.known.Store(false)
		}
	})
	size.bytes.Store(total + by)
	size.known.Store(true)
	if in.allowance.accountInFull(); total+by > limit {
		violate("its state went over the limit of %s", sizeText(limit))
	}
}

func stateOpen(in *instance, a arguments) int64 {
	in.state(a.u32(0))
	return 0
}

func stateGet(in *instance, a arguments) int64 {
	value, ok := in.state(a.u32(0)).Get(in.name(a, 1))
	if !ok {
		return wire.Absent
	}
	return give(in, a, 3, value)
}

func stateSet(in *instance, a arguments) int64 {
	state, key, value := in.state(a.u32(0)), in.name(a, 1), in.value(a, 3)
	growth := entrySize(key, value)
	if earlier, ok := state.Get(key); ok {
		growth -= entrySize(key, earlier)
	}
	if growth > 0 {
		in.growState(a.u32(0), growth)
	}
	in.work.keep(keptPerEntry + len(key) + len(value))
	state.Set(key, value)
	return 0
}

func stateDelete(in *instance, a arguments) int64 {
	key := in.name(a, 1)
	in.work.keep(keptPerEntry + len(key))
	in.state(a.u32(0)).Delete(key)
	return 0
}

func stateAll(in *instance, a arguments) int64 {
	return give(in, a, 1, in.record().Pairs(in.state(a.u32(0)).All()))
}
