package engine

import (
	"context"
	"errors"
	"log/slog"

	"github.com/runnelhq/runnel/sdk"
)

// host is the sdk.Host of one processor or service.
type host struct {
	sdk.Env
	log    *slog.Logger
	number uint32
	// run is nil for a service.
	run *run
}

func (h *host) Log() *slog.Logger { return h.log }

func (h *host) State(s sdk.Session, scope sdk.StateScope) sdk.State {
	return s.(*session).stateOf(h.number, scope)
}

func (h *host) Transact(ctx context.Context, fn func(sdk.Session) error) error {
	r := h.run
	if r == nil {
		return errors.New("a controller service has no sessions of its own")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	r.transacting.RLock()
	defer r.transacting.RUnlock()
	if r.closed {
		return errors.New("the processor is stopped")
	}
	r.busy.Add(1)
	defer r.busy.Add(-1)

	s := r.begin(0)
	if !s.hasRoom() || r.engine.Store.LowOnSpace() {
		return s.end(sdk.ErrBackPressure).err
	}
	err := guard(func() error {
		if err := fn(s); err != nil {
			return err
		}
		s.Settle()
		return nil
	})
	if s.fault != nil || s.txn.Content.Fault != nil {
		err = errors.Join(sdk.ErrBackPressure, s.fault, s.txn.Content.Fault)
	}
	if errors.Is(err, sdk.ErrCrashed) {
		r.report(err, true)
	}
	return r.finish(s.end(err))
}
