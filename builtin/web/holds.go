package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// maxHolds is how many posts may await confirmation at once.
const maxHolds = 1024

var errUnconfirmed = errors.New("the sender did not confirm its data in time, so that is dropped")

// holds is the two-step delivery of NiFi's PostHTTP: the session of a POST stays
// open, and commits only when the client deletes the hold that it was given.
type holds struct {
	patience time.Duration
	stopped  <-chan struct{}

	mu      sync.Mutex
	waiting map[string]*hold
}

type hold struct {
	confirmed chan struct{}
	// outcome is the session's, and is sent once.
	outcome chan error
}

// open returns once the data is received, with the hold's id.
func (hs *holds) open(host sdk.Host, receive func(sdk.Session) error) (string, error) {
	id, h, received := rand.Text(), &hold{make(chan struct{}), make(chan error, 1)}, make(chan struct{})
	if !hs.add(id, h) {
		return "", sdk.ErrBackPressure
	}
	go func() {
		defer hs.take(id)
		err := host.Transact(context.Background(), func(s sdk.Session) error {
			if err := receive(s); err != nil {
				return err
			}
			close(received)
			select {
			case <-h.confirmed:
				return nil
			case <-time.After(hs.patience):
			case <-hs.stopped:
			}
			host.Log().Warn(errUnconfirmed.Error())
			return errUnconfirmed
		})
		h.outcome <- err
	}()
	select {
	case <-received:
		return id, nil
	case err := <-h.outcome:
		return "", err
	}
}

func (hs *holds) add(id string, h *hold) bool {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	if len(hs.waiting) >= maxHolds {
		return false
	}
	hs.waiting[id] = h
	return true
}

func (hs *holds) take(id string) *hold {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h := hs.waiting[id]
	delete(hs.waiting, id)
	return h
}

// confirm answers 404 whenever the data is not stored, which has the client send it again.
func (l *listener) confirm(w http.ResponseWriter, id string) {
	if h := l.holds.take(id); h != nil {
		if close(h.confirmed); <-h.outcome == nil {
			return
		}
	}
	refuse(w, http.StatusNotFound)
}
