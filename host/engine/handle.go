package engine

import (
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// MaxAttributeBytes bounds the names and values of one FlowFile's attributes.
const MaxAttributeBytes = 64 << 20

// handle implements sdk.FlowFile. It is the journal entry in the making.
type handle struct {
	record.Entry
	draft flowfile.Draft
	handleState
}

type handleState struct {
	session *session
	// lease and index are where it was taken from, unless it is new.
	lease *queue.Lease
	index int
	// root is the taken FlowFile that it is or descends from.
	root *handle
	// route is where it was transferred. A copy for a further connection has none.
	route *route
	// heritage is the attributes that its children start with, once known.
	heritage *flowfile.Attributes
	parent   [1]uint64
	// turn is its place among the taken FlowFiles that were transferred, from 1.
	turn int
	// absent keeps it out of the commit: it was held, returned or discarded.
	absent bool
	// retry is set on a root when it or a child goes to a retried relationship.
	retry bool
}

// keptHandles bounds the handles that a session keeps for reuse.
const keptHandles = 2 * maxBatch

func (s *session) newHandle() *handle {
	var h *handle
	if n := len(s.free); n > 0 {
		h, s.free = s.free[n-1], s.free[:n-1]
	} else {
		h = &handle{}
	}
	h.session = s
	s.handles = append(s.handles, h)
	return h
}

func (s *session) recycle(handles []*handle) {
	// Backward, so that the next batch walks memory in the same order.
	for i := len(handles) - 1; i >= 0; i-- {
		h := handles[i]
		h.Entry, h.handleState = record.Entry{}, handleState{}
		if !h.draft.Empty() {
			h.draft.Reset()
		}
		if len(s.free) < keptHandles {
			s.free = append(s.free, h)
		}
	}
	clear(handles)
}

func (h *handle) commits() bool { return h.Fate != record.Undecided && !h.absent }

// own gives the handle behind one of this session's FlowFiles.
func (s *session) own(ff sdk.FlowFile) *handle {
	h, ok := ff.(*handle)
	if !ok || h.session != s {
		panic("the FlowFile is not of this session")
	}
	return h
}

// open is own for a FlowFile that may still change.
func (s *session) open(ff sdk.FlowFile) *handle {
	h := s.own(ff)
	h.mustBeOpen()
	return h
}

func (h *handle) mustBeOpen() {
	if h.Fate != record.Undecided || h.absent || h.session == nil {
		panic("the FlowFile already has its destination")
	}
}

// freeze makes the changed attributes part of the FlowFile.
func (h *handle) freeze() {
	if h.draft.Empty() {
		return
	}
	attributes := h.draft.Apply(h.Entry.Attributes, h.session.recent)
	if attributes.Weight() > MaxAttributeBytes {
		if attributes = attributes.Flatten(); attributes.Weight() > MaxAttributeBytes {
			panic(fmt.Sprintf("the attributes take %d bytes, over the limit of %d", attributes.Weight(), MaxAttributeBytes))
		}
	}
	h.Entry.Attributes, h.session.recent, h.heritage = attributes, attributes, nil
}

func (h *handle) Lookup(name string) (string, bool) {
	if change := h.draft.Find(name); change != nil {
		return change.Value, !change.Deleted
	}
	return h.session.run.engine.Store.IDs.Lookup(&h.FlowFile, name)
}

func (h *handle) Get(name string) string {
	value, _ := h.Lookup(name)
	return value
}

func (h *handle) Attributes() iter.Seq2[string, string] {
	h.freeze()
	all := h.session.run.engine.Store.IDs.List(&h.FlowFile)
	return func(yield func(string, string) bool) {
		for _, attribute := range all {
			if !yield(attribute.Name, attribute.Value) {
				return
			}
		}
	}
}

func (h *handle) Set(name, value string) {
	h.mustBeOpen()
	if name == "" {
		panic("an attribute needs a name")
	}
	if name != sdk.UUID {
		h.draft.Put(flowfile.Change{Name: name, Value: value})
	}
}

func (h *handle) Delete(name string) {
	h.mustBeOpen()
	if name == sdk.UUID || name == sdk.Filename || name == sdk.Path {
		return
	}
	if _, present := h.Lookup(name); present {
		h.draft.Put(flowfile.Change{Name: name, Deleted: true})
	}
}

func (h *handle) Info() sdk.Info {
	return sdk.Info{
		ID: h.ID, Size: h.Content.Size, Entered: h.Entered, LineageStart: h.LineageStart,
		Queued: h.Queued / int64(time.Millisecond),
	}
}

func (h *handle) Size() int64 { return h.Content.Size }

func (h *handle) Reader() io.ReadSeeker {
	h.session.read += h.Content.Size
	return h.session.txn.Content.NewReader(h.Content)
}

func (h *handle) Bytes(limit int64) ([]byte, error) {
	if h.Content.Size > limit {
		return nil, &sdk.TooLargeError{Size: h.Content.Size, Limit: limit}
	}
	h.session.read += h.Content.Size
	return h.session.txn.Content.Bytes(h.Content)
}

func (h *handle) SetBytes(b []byte) error {
	h.mustBeOpen()
	return h.replaceContent(h.session.txn.Content.Put(b))
}

func (h *handle) replaceContent(claim content.Claim, err error) error {
	if err == nil {
		h.Content = claim
		h.noteOwnContent()
	}
	return err
}

// noteOwnContent makes a clone that no longer has its parent's content a fork.
func (h *handle) noteOwnContent() {
	if h.Origin == record.Cloned {
		h.Origin = record.Forked
	}
}

func (h *handle) Writer() io.WriteCloser {
	h.mustBeOpen()
	return &contentWriter{Writer: h.session.txn.Content.NewWriter(), handle: h}
}

type contentWriter struct {
	*content.Writer
	handle *handle
}

func (w *contentWriter) Close() error {
	h := w.handle
	if h == nil {
		return nil
	}
	w.handle = nil
	h.mustBeOpen()
	return h.replaceContent(w.Finish())
}

func (h *handle) Slice(offset, length int64) {
	h.mustBeOpen()
	if offset < 0 || length < 0 || length > h.Content.Size-offset {
		panic(fmt.Sprintf("%d bytes from %d are not within content of %d", length, offset, h.Content.Size))
	}
	h.Content = h.Content.Slice(offset, length)
	h.noteOwnContent()
}

func (h *handle) Penalize() {
	h.mustBeOpen()
	h.penalizeFor(h.session.run.plan.Penalty)
}

func (h *handle) penalizeFor(d time.Duration) {
	if d > 0 {
		h.PenalizedUntil = time.Now().UnixMilli() + d.Milliseconds()
	}
}
