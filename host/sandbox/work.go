package sandbox

import (
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// work is what a guest holds, and may still use, during one trigger.
type work struct {
	session sdk.Session
	files   table[file]
	readers table[reader]
	writers table[writer]
	states  [2]sdk.State
	// finished has the latest new FlowFiles that have their destinations. Older
	// ones lose their handles, so that a split of any size fits.
	finished []uint32
	// newest is the FlowFile that the session made last, unless it has taken one since.
	newest uint32

	quota
	// kept is the memory that the host keeps for the guest until the commit.
	kept int64
	// released has the FlowFiles that came out of bins. Each adds to the quota
	// once, or holding and releasing one would do so for ever.
	released map[uint64]bool
}

// quota lasts until a Settle that follows a take from the queue, which is the
// one kind of progress that a guest cannot fake.
type quota struct {
	tookInput bool
	// unread is the bytes whose reading will still earn time.
	unread             int64
	written, maxOutput int64
	created, maxMade   int64
}

type file struct {
	sdk.FlowFile
	isNew bool
	// reader is the handle for its present content, if there is one.
	reader uint32
	// kept is its part of the work's.
	kept int64
	// attributes is at least the number that it has, or 0 until that is needed.
	attributes int
}

func (f *file) attributeCount() int {
	if f.attributes == 0 {
		for range f.Attributes() {
			f.attributes++
		}
	}
	return f.attributes
}

// finishedHandles is how many new FlowFiles can still be read after their transfer.
const finishedHandles = 1024

func (w *work) begin(s sdk.Session, limits *Limits) {
	w.session = s
	w.files.kind, w.readers.kind, w.writers.kind = "FlowFile", "reader", "writer"
	w.files.limit, w.readers.limit, w.writers.limit = limits.Handles, limits.Handles, maxWriters
	w.renew(limits)
}

func (w *work) renew(limits *Limits) {
	w.quota = quota{maxOutput: limits.Output, maxMade: limits.Created}
}

func (w *work) end() {
	w.dropHandles()
	w.session, w.states, w.kept, w.released = nil, [2]sdk.State{}, 0, nil
}

func (w *work) dropHandles() {
	for i := range w.readers.slots {
		w.kept -= w.readers.slots[i].value.buffered
	}
	w.files.clear()
	w.readers.clear()
	w.writers.clear()
	w.finished = w.finished[:0]
}

func (in *instance) session() sdk.Session {
	if in.work.session == nil {
		violate("it used a session outside a trigger")
	}
	return in.work.session
}

func (in *instance) file(a arguments, i int) *file {
	in.session()
	return in.work.files.get(a.u32(i))
}

// keep accounts for something that stays in the host's memory.
func (w *work) keep(bytes int) { w.hold(int64(bytes) + keptPerEntry) }

func (w *work) hold(bytes int64) {
	if w.kept += bytes; w.kept > maxKeptBytes {
		violate("its attributes, state changes, events and open streams went over the limit of %s", sizeText(maxKeptBytes))
	}
}

// allowFor adds to the quota for a FlowFile that was taken.
func (in *instance) allowFor(ff sdk.FlowFile) {
	w, size := &in.work, ff.Size()
	w.unread += size
	w.maxOutput += size * outputPerInputByte
	w.maxMade += size / inputBytesPerChild
	in.allowance.traffic += size * outputPerInputByte
	in.allowance.allowed += timePerFlowFile
}

func (in *instance) noteRead(bytes int) {
	fresh := min(int64(bytes), in.work.unread)
	in.work.unread -= fresh
	in.allowance.allowed += time.Duration(fresh) * timePerByte
	in.allowance.charge(bytes)
}

func (in *instance) noteWritten(bytes int) {
	w := &in.work
	if w.written += int64(bytes); w.written > w.maxOutput {
		violate("it went over its output limit of %s", sizeText(w.maxOutput))
	}
	in.allowance.allowed += time.Duration(bytes) * timePerByte
	in.allowance.charge(bytes)
}

// addNew counts each inherited attribute, since the engine may come to copy their list.
func (w *work) addNew(ff sdk.FlowFile, attributes, parents int) int64 {
	if w.created++; w.created > w.maxMade {
		violate("it went over its limit of %d new FlowFiles", w.maxMade)
	}
	kept := int64(attributes*keptPerEntry + parents*handleBytes)
	w.hold(kept)
	w.newest = w.files.add(file{FlowFile: ff, isNew: true, kept: kept, attributes: attributes})
	return int64(w.newest)
}

func (w *work) addTaken(ff sdk.FlowFile) int64 {
	w.newest = 0
	return int64(w.files.add(file{FlowFile: ff}))
}

// finish notes that a FlowFile has its destination.
func (w *work) finish(handle uint32) {
	if !w.files.get(handle).isNew {
		return
	}
	if w.finished = append(w.finished, handle); len(w.finished) > min(finishedHandles, w.files.limit/2) {
		oldest := w.finished[0]
		w.finished = w.finished[1:]
		f := w.files.get(oldest)
		w.kept -= min(f.kept, stagedPerFlowFile)
		if r := f.reader; r != 0 {
			w.kept -= w.readers.get(r).buffered
			w.readers.remove(r)
		}
		w.files.remove(oldest)
	}
}
