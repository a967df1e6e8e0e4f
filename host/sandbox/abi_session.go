package sandbox

import (
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

func next(in *instance, _ arguments) int64 {
	ff := in.session().Next()
	if ff == nil {
		return 0
	}
	in.work.tookInput = true
	in.allowFor(ff)
	return in.work.addTaken(ff)
}

// handleBytes is the size of a handle in a record.
const handleBytes = 8

func create(in *instance, a arguments) int64 {
	s, handles := in.session(), wire.Reader(in.input(a, 0, maxSlots*handleBytes, "a list of parents"))
	parents, attributes := make([]sdk.FlowFile, 0, len(handles)/handleBytes), 0
	for len(handles) > 0 {
		parent := in.work.files.get(uint32(handles.Number()))
		if parents = append(parents, parent.FlowFile); len(parents) == 1 {
			attributes = parent.attributeCount()
		}
	}
	// A join looks for each of the first parent's attributes in all the others.
	if int64(len(parents))*int64(attributes) > maxJoinedAttributes {
		violate("a join of %d FlowFiles with %d attributes is over the limit of %d in all", len(parents), attributes, maxJoinedAttributes)
	}
	child := s.Create(parents...)
	if len(parents) > 1 {
		in.allowance.accountInFull()
	}
	return in.work.addNew(child, attributes, len(parents))
}

func clone(in *instance, a arguments) int64 {
	parent := in.file(a, 0)
	return in.work.addNew(in.session().Clone(parent.FlowFile), parent.attributeCount(), 1)
}

func transfer(in *instance, a arguments) int64 {
	in.session().Transfer(in.file(a, 0).FlowFile, in.name(a, 1))
	in.work.finish(a.u32(0))
	return 0
}

func requeue(in *instance, a arguments) int64 {
	in.session().Requeue(in.file(a, 0).FlowFile)
	return 0
}

func remove(in *instance, a arguments) int64 {
	f := in.file(a, 0)
	in.session().Remove(f.FlowFile)
	// The engine forgets a removed FlowFile at once only if it is the newest.
	if f.isNew && in.work.newest != a.u32(0) {
		in.work.keep(keptPerFlowFile + int(f.kept))
	}
	in.work.finish(a.u32(0))
	return 0
}

func hold(in *instance, a arguments) int64 {
	in.session().Hold(in.file(a, 0).FlowFile, in.name(a, 1))
	return 0
}

func park(in *instance, a arguments) int64 {
	var until time.Time
	if a.i64(1) != 0 {
		until = time.UnixMilli(a.i64(1))
	}
	in.session().Park(in.file(a, 0).FlowFile, until)
	return 0
}

func wakeAt(in *instance, a arguments) int64 {
	in.session().WakeAt(time.UnixMilli(a.i64(0)))
	return 0
}

func hasRoom(in *instance, a arguments) int64 { return oneIf(in.session().HasRoom(in.name(a, 0))) }

func isSource(in *instance, _ arguments) int64 { return oneIf(in.session().IsSource()) }

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func bins(in *instance, a arguments) int64 {
	all := in.session().Bins()
	r := in.record().Number(int64(len(all)))
	for _, bin := range all {
		r = r.Text(bin.Name).Number(int64(bin.Count)).Number(bin.Bytes).Number(bin.Since)
	}
	return give(in, a, 0, r)
}

func release(in *instance, a arguments) int64 {
	w, r := &in.work, in.record()
	if w.released == nil {
		w.released = map[uint64]bool{}
	}
	for _, ff := range in.session().Release(in.name(a, 0)) {
		if id := ff.Info().ID; !w.released[id] {
			w.released[id] = true
			in.allowFor(ff)
		}
		w.keep(keptPerFlowFile)
		r = r.Number(w.addTaken(ff))
	}
	return give(in, a, 2, r)
}

func settle(in *instance, _ arguments) int64 {
	in.session().Settle()
	in.work.dropHandles()
	in.documents.closeAll()
	if in.work.tookInput {
		in.work.renew(&in.plugin.limits)
		in.allowance.renew(in.plugin.limits.Time)
	}
	return 0
}

func report(in *instance, a arguments) int64 {
	event := sdk.Event{Type: sdk.EventType(in.name(a, 1)), TransitURI: in.value(a, 3), Details: in.value(a, 5)}
	switch event.Type {
	case sdk.Receive, sdk.Fetch, sdk.Send, sdk.Upload, sdk.RemoteInvocation, sdk.AddInfo:
	default:
		violate("it reported the unknown event %q", event.Type)
	}
	in.work.keep(keptPerFlowFile + len(event.TransitURI) + len(event.Details))
	in.session().Report(in.file(a, 0).FlowFile, event)
	return 0
}

func count(in *instance, a arguments) int64 {
	s, name := in.session(), printable(in.name(a, 0))
	if !in.admitCounter(name) {
		violate("it went over the limit of %d counters", maxCounters)
	}
	in.work.keep(len(name))
	s.Count(name, a.i64(2))
	return 0
}

func (p *processor) admitCounter(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.counters) < maxCounters {
		p.counters[name] = true
	}
	return p.counters[name]
}

func after(in *instance, a arguments) int64 {
	s, token := in.session(), a[0]
	if in.after == nil {
		violate("it asked for a callback, and does not export %s", exportAfter)
	}
	if in.callbacks == maxCallbacks {
		violate("it went over the limit of %d waiting callbacks", maxCallbacks)
	}
	in.callbacks++
	s.After(func(cause error) { in.runCallback(token, cause) })
	return 0
}

func yield(in *instance, _ arguments) int64 {
	in.session().Yield()
	return 0
}

func unfinished(in *instance, _ arguments) int64 {
	in.session().Unfinished()
	return 0
}
