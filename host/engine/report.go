package engine

import (
	"errors"
	"time"
)

// reportsPerSecond keeps a stream of bad FlowFiles from flooding the log. Each
// one's reason is still in its attributes.
const reportsPerSecond = 10

type reports struct {
	second          int64
	logged, skipped int
}

// crash is an error that knows where it happened, such as a panic or a plugin's trap.
type crash interface {
	error
	Stack() string
}

func (e *panicError) Stack() string { return string(e.stack) }

// report logs a failure. It is counted as an error if no failure route took it.
func (r *run) report(err error, counted bool) {
	if r.terminated.Load() {
		return
	}
	r.node.mu.Lock()
	if counted {
		r.node.totals.Errors++
	}
	r.node.lastError = err.Error()
	limit := &r.reports
	if now := time.Now().Unix(); now != limit.second {
		limit.second, limit.logged = now, 0
	}
	if limit.logged++; limit.logged > reportsPerSecond {
		limit.skipped++
		r.node.mu.Unlock()
		return
	}
	var details []any
	if limit.skipped > 0 {
		details, limit.skipped = append(details, "unlogged", limit.skipped), 0
	}
	r.node.mu.Unlock()

	if crashed, ok := errors.AsType[crash](err); ok {
		details = append(details, "stack", crashed.Stack())
	}
	r.log.Error(err.Error(), details...)
}
