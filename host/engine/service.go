package engine

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/runnelhq/runnel/host/plan"
)

// service is a controller service, which runs while any of its users does.
type service struct {
	id       string
	instance any
	users    int
	needs    []*service
	cancel   context.CancelFunc
	log      *slog.Logger
}

// useServices starts a component's services, adds them to held, and gives their
// instances by property.
func (e *Engine) useServices(c *plan.Component, held *[]*service) (map[string]any, error) {
	e.servicesMu.Lock()
	defer e.servicesMu.Unlock()
	return e.acquireServices(c, held)
}

func (e *Engine) leaveServices(held []*service) {
	e.servicesMu.Lock()
	defer e.servicesMu.Unlock()
	e.releaseServices(held)
}

func (e *Engine) acquireServices(c *plan.Component, held *[]*service) (map[string]any, error) {
	instances := map[string]any{}
	for property, planned := range c.Services {
		s := e.services[planned.ID]
		if s == nil {
			var err error
			if s, err = e.startService(planned); err != nil {
				return nil, fmt.Errorf("controller service %s: %w", planned.Label, err)
			}
			e.services[planned.ID] = s
		}
		s.users++
		*held, instances[property] = append(*held, s), s.instance
	}
	return instances, nil
}

func (e *Engine) startService(planned *plan.Service) (*service, error) {
	ctx, cancel := context.WithCancel(context.Background())
	s := &service{id: planned.ID, cancel: cancel, log: e.LogFor(&planned.Component)}
	instances, err := e.acquireServices(&planned.Component, &s.needs)
	if err == nil {
		lent := &host{Env: e.Env, log: s.log, number: e.current.Load().numbers[stateOwner(planned)]}
		s.instance, err = plan.Build(&planned.Component, planned.Type.New, lent, instances)
	}
	if err == nil {
		err = startInstance(ctx, s.instance)
	}
	if err != nil {
		cancel()
		e.releaseServices(s.needs)
	}
	return s, err
}

func (e *Engine) releaseServices(held []*service) {
	for _, s := range held {
		if s.users--; s.users == 0 {
			s.cancel()
			stopInstance(s.instance, s.log)
			delete(e.services, s.id)
			e.releaseServices(s.needs)
		}
	}
}
