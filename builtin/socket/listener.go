package socket

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	// A listener that stops reads what has reached it: until there is a lull, and for lastCall at most.
	lull, lastCall = 20 * time.Millisecond, time.Second
	// lastChance is how long it waits for room in the flow.
	lastChance = 3 * time.Second
)

// closing is when a transport's reading must end, once it has been told to stop.
type closing struct{ end atomic.Pointer[time.Time] }

func (c *closing) begin() { c.end.Store(new(time.Now().Add(lastCall))) }

// deadline gives that of the next read, or false if the transport is to go on.
func (c *closing) deadline() (time.Time, bool) {
	end := c.end.Load()
	if end == nil {
		return time.Time{}, false
	}
	return time.Now().Add(min(lull, time.Until(*end))), true
}

// transport reads messages from a port into an inbox.
type transport interface {
	open(ctx context.Context, l *listener) error
	// close returns once nothing more is put.
	close()
}

// listener makes FlowFiles of messages.
type listener struct {
	host      sdk.Host
	card      string
	port      int
	batchSize int
	delimiter []byte
	transport transport
	// describe says what is told of a peer.
	describe func(p peer) *sender
	// route, if it is set, looks into a FlowFile's one message.
	route func(ff sdk.FlowFile, body []byte) (relationship string)
	// skips, if it is set, says that a message does not count.
	skips func(body []byte) bool

	inbox      *inbox
	committing sync.WaitGroup
	// giveUp is closed when messages that the flow has no room for are to be dropped.
	giveUp chan struct{}
	lost   int
}

// peer is the other end. subject and issuer are those of its certificate, if it showed one.
type peer struct {
	address, port   string
	subject, issuer string
}

func newListener(c sdk.Config, port sdk.Value, delimiter sdk.Value) (*listener, error) {
	encoded, err := encodeDelimiter(delimiter.Text, c.Get(characterSet).Text)
	if err != nil || len(encoded) == 0 {
		return nil, sdk.Invalid(delimiter.Name, "must be some text that the Character Set has")
	}
	return &listener{
		host: c.Host, card: c.Get(networkCard).Text, port: port.Int(), batchSize: c.Get(batchSize).Int(), delimiter: encoded,
		inbox: newInbox(c.Get(queueSize).Int()), giveUp: make(chan struct{}),
	}, nil
}

// Trigger is never called on a listener.
func (l *listener) Trigger(context.Context, sdk.Session) error { return nil }

func (l *listener) Start(ctx context.Context) error {
	if err := l.transport.open(ctx, l); err != nil {
		return err
	}
	l.committing.Go(func() {
		var m mail
		for open := true; open; {
			if open = l.inbox.take(&m, l.batchSize); len(m.messages) > 0 {
				l.commit(&m)
			}
		}
	})
	return nil
}

func (l *listener) Stop(context.Context) error {
	defer time.AfterFunc(lastChance, func() { close(l.giveUp) }).Stop()
	l.transport.close()
	l.inbox.close()
	if l.committing.Wait(); l.lost > 0 {
		return fmt.Errorf("%d messages are lost, as the flow could not take them", l.lost)
	}
	return nil
}

// commit tries until the flow has room.
func (l *listener) commit(m *mail) {
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := l.host.Transact(context.Background(), func(s sdk.Session) error { return l.emit(s, m) })
		if !errors.Is(err, sdk.ErrBackPressure) {
			if err != nil {
				l.host.Log().Error("messages could not be stored", "count", len(m.messages), "error", err)
			}
			return
		}
		select {
		case <-time.After(pause):
		case <-l.giveUp:
			l.lost += len(m.messages)
			return
		}
	}
}

// bundle is the messages of one FlowFile.
type bundle struct {
	from    *sender
	content []byte
	count   int
}

func (l *listener) emit(s sdk.Session, m *mail) (err error) {
	var received, succeeded int64
	deliver := func(from *sender, content []byte) {
		if len(content) == 0 || err != nil {
			return
		}
		var relationship string
		if relationship, err = l.deliver(s, from, content); relationship == sdk.Success {
			succeeded++
		}
	}
	var order []*bundle
	bundles := map[string]*bundle{}
	for i, message := range m.messages {
		body := m.body(i)
		if l.skips != nil && l.skips(body) {
			continue
		}
		if received++; l.batchSize == 1 {
			deliver(message.from, body)
			continue
		}
		b := bundles[message.from.identity]
		if b == nil {
			b = new(bundle)
			bundles[message.from.identity], order = b, append(order, b)
		}
		if b.count++; b.count == 1 {
			b.from = message.from
		} else {
			b.content = append(b.content, l.delimiter...)
		}
		if b.content = append(b.content, body...); b.count == l.batchSize {
			deliver(b.from, b.content)
			b.content, b.count = b.content[:0], 0
		}
	}
	for _, b := range order {
		deliver(b.from, b.content)
	}
	s.Count("Messages Received", received)
	s.Count("FlowFiles Transferred to Success", succeeded)
	return err
}

func (l *listener) deliver(s sdk.Session, from *sender, content []byte) (relationship string, _ error) {
	ff := s.Create()
	if err := ff.SetBytes(content); err != nil {
		return "", err
	}
	for i := 0; i < len(from.attributes); i += 2 {
		ff.Set(from.attributes[i], from.attributes[i+1])
	}
	if relationship = sdk.Success; l.route != nil {
		relationship = l.route(ff, content)
	}
	s.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: from.transitURI})
	s.Transfer(ff, relationship)
	return relationship, nil
}
