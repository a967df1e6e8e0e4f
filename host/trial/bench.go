// Package trial tries expressions and processors on samples, apart from the running flow.
package trial

import (
	"context"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/share"
)

// The limits that docs/canvas-settings.md states.
const (
	patience   = 10 * time.Second
	maxSample  = 64 << 20
	maxShown   = 64 << 10
	maxOutputs = 100
	maxLogged  = 100
)

// Bench is one tenant's. It is safe for concurrent use.
type Bench struct {
	dir      string
	compiler plan.Compiler
	env      *grant.Env
	cpu      *share.Tenant

	// One of each goes at a time, which bounds what a tenant can spend here.
	evaluating, running turn

	closing context.Context
	close   context.CancelFunc
}

// New gives a bench that keeps its trials' data under a tenant's data directory.
func New(dir string, compiler plan.Compiler, env *grant.Env, cpu *share.Tenant) *Bench {
	b := &Bench{dir: filepath.Join(dir, "trial"), compiler: compiler, env: env, cpu: cpu, evaluating: make(turn, 1), running: make(turn, 1)}
	b.closing, b.close = context.WithCancel(context.Background())
	return b
}

// Close ends the trial that is under way, so that none outlasts the tenant's grants.
func (b *Bench) Close() {
	b.close()
	b.running <- struct{}{}
}

type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return refusal.Throttled.Errorf("Other trials are under way. Try again in a moment.")
	}
}

func (t turn) leave() { <-t }
