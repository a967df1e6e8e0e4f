package main

import (
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// history is a queue of digests, kept in state:
//
//	range     the first number and the next
//	#NUMBER   a digest
//	DIGEST    its latest number, and the time
type history struct {
	state       sdk.State
	first, next int64
	size        int64
}

// maxEvictions spreads the work after the size has been lowered.
const maxEvictions = 100

func openHistory(state sdk.State, size int) *history {
	h := &history{state: state, size: int64(size)}
	h.first, h.next, _ = h.get("range")
	return h
}

func (h *history) get(key string) (a, b int64, ok bool) {
	value, ok := h.state.Get(key)
	left, right, _ := strings.Cut(value, " ")
	a, _ = strconv.ParseInt(left, 10, 64) // only set writes these
	b, _ = strconv.ParseInt(right, 10, 64)
	return a, b, ok
}

func (h *history) set(key string, a, b int64) {
	h.state.Set(key, strconv.FormatInt(a, 10)+" "+strconv.FormatInt(b, 10))
}

func slot(number int64) string { return "#" + strconv.FormatInt(number, 10) }

func (h *history) find(digest string) (added time.Time, ok bool) {
	number, milliseconds, ok := h.get(digest)
	return time.UnixMilli(milliseconds), ok && number >= h.next-h.size
}

func (h *history) add(digest string, now time.Time) {
	h.set(digest, h.next, now.UnixMilli())
	h.state.Set(slot(h.next), digest)
	h.next++
	for end := min(h.next-h.size, h.first+maxEvictions); h.first < end; h.first++ {
		oldest, _ := h.state.Get(slot(h.first))
		h.state.Delete(slot(h.first))
		if number, _, _ := h.get(oldest); number == h.first {
			h.state.Delete(oldest)
		}
	}
	h.set("range", h.first, h.next)
}
