package socket

import (
	"sync"
	"time"
)

// maxInboxBytes bounds what waits in memory, whatever the number of messages.
const maxInboxBytes = 16 << 20

// sender is where messages come from.
type sender struct {
	// attributes are names and values in turn.
	attributes []string
	transitURI string
	// identity is shared by the senders whose messages may share a FlowFile.
	identity string
}

// mail is messages in the order they came.
type mail struct {
	data     []byte
	messages []message
}

type message struct {
	from       *sender
	start, end int
}

func (m *mail) body(i int) []byte { return m.data[m.messages[i].start:m.messages[i].end] }

// inbox gathers messages while the last ones are being committed, so that many
// share a sync. While it is full, its readers wait, and TCP holds their peers back.
type inbox struct {
	capacity int
	// arrived has a token if there may be news.
	arrived chan struct{}

	mu      sync.Mutex
	room    sync.Cond
	waiting mail
}

func newInbox(capacity int) *inbox {
	b := &inbox{capacity: capacity, arrived: make(chan struct{}, 1)}
	b.room.L = &b.mu
	return b
}

func (b *inbox) isFull() bool {
	return len(b.waiting.messages) >= b.capacity || len(b.waiting.data) >= maxInboxBytes
}

// put copies the bodies.
func (b *inbox) put(from *sender, bodies ...[]byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, body := range bodies {
		for b.isFull() {
			b.announce()
			b.room.Wait()
		}
		start := len(b.waiting.data)
		b.waiting.data = append(b.waiting.data, body...)
		b.waiting.messages = append(b.waiting.messages, message{from, start, len(b.waiting.data)})
	}
	b.announce()
}

func (b *inbox) announce() {
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

// close may be called once nothing more is put.
func (b *inbox) close() { close(b.arrived) }

// take trades used mail for all that waits, and says whether more may come. Short
// of the wanted number, it lingers for as long as messages keep coming.
func (b *inbox) take(used *mail, wanted int) (open bool) {
	const longest = time.Second
	_, open = <-b.arrived
	for began, coming := time.Now(), true; open && coming && !b.has(wanted) && time.Since(began) < longest; {
		select {
		case _, open = <-b.arrived:
		case <-time.After(lull):
			coming = false
		}
	}
	clear(used.messages)
	b.mu.Lock()
	defer b.mu.Unlock()
	*used, b.waiting = b.waiting, mail{used.data[:0], used.messages[:0]}
	b.room.Broadcast()
	return open
}

func (b *inbox) has(count int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return count == 1 || len(b.waiting.messages) >= count || b.isFull()
}
