package api

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
)

const (
	resultLife     = 30 * time.Minute
	resultsPerUser = 100
	// rowsPerUser bounds the FlowFiles and events in them.
	rowsPerUser = 2 * maxEvents
)

// results holds the answers to NiFi's long-running requests, and snippets. Runnel does
// the work before it replies, so that polling only fetches the answer again.
type results struct {
	mu     sync.Mutex
	byUser map[resultOwner][]result
}

type resultOwner struct {
	tenant any
	user   string
}

type result struct {
	id    string
	value any
	rows  int
	timer *time.Timer
}

func (c *call) owner() resultOwner { return resultOwner{c.tenant, c.who.User} }

func (r *results) remove(owner resultOwner, id string) {
	r.byUser[owner] = slices.DeleteFunc(r.byUser[owner], func(kept result) bool {
		if kept.id == id {
			kept.timer.Stop()
		}
		return kept.id == id
	})
	if len(r.byUser[owner]) == 0 {
		delete(r.byUser, owner)
	}
}

func keep[T any](c *call, id string, value T) T { return keepRows(c, id, value, 0) }

func keepRows[T any](c *call, id string, value T, rows int) T {
	c.server.results.keep(c.owner(), id, value, rows)
	return value
}

func (r *results) keep(owner resultOwner, id string, value any, rows int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byUser == nil {
		r.byUser = map[resultOwner][]result{}
	}
	total, newer := rows, 1
	for _, kept := range slices.Backward(slices.Clone(r.byUser[owner])) {
		if total, newer = total+kept.rows, newer+1; newer > resultsPerUser || total > rowsPerUser && kept.rows > 0 {
			r.remove(owner, kept.id)
		}
	}
	r.byUser[owner] = append(r.byUser[owner], result{id, value, rows, time.AfterFunc(resultLife, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.remove(owner, id)
	})})
}

// find gives nil for what is not kept.
func (r *results) find(owner resultOwner, id string) any {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, result := range r.byUser[owner] {
		if result.id == id {
			return result.value
		}
	}
	return nil
}

func kept[T any](c *call, id string, forget bool) (T, error) {
	r := &c.server.results
	value, found := r.find(c.owner(), id).(T)
	if !found {
		return value, refusal.NotFound.Errorf("You have no such request or snippet '%s', or it has expired.", id)
	}
	if forget {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.remove(c.owner(), id)
	}
	return value, nil
}

// resultRoutes declares the fetching and deleting of one kind of answer.
func resultRoutes[T any](path string, role auth.Role, noun string) []*route {
	path += "/{requestId}"
	return []*route{
		get(path, role, "Gets "+noun, func(c *call) (T, error) { return kept[T](c, c.param("requestId"), false) }),
		ask(http.MethodDelete, path, role, "Forgets "+noun, func(c *call) (T, error) { return kept[T](c, c.param("requestId"), true) }),
	}
}

// newRequest describes a request that is complete, and can be fetched below a path.
func (c *call) newRequest(path ...string) dto.Request {
	id := uuid.NewString()
	return dto.Request{RequestID: id, URI: c.uri(append(path, id)...), Complete: true, PercentCompleted: 100, State: "Complete"}
}

func (c *call) newJob(path ...string) dto.Job {
	r := c.newRequest(path...)
	return dto.Job{ID: r.RequestID, URI: r.URI, SubmissionTime: formatTimestamp(time.Now()), Finished: true, PercentCompleted: 100}
}
