package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func (e *Engine) stateKey(id string, scope sdk.StateScope) record.StateKey {
	t := e.current.Load()
	return record.StateKey{Component: t.numbers[cmp.Or(t.stateOwners[id], componentKey(id))], Scope: scope}
}

const sharedPrefix = "shared "

func stateOwner(s *plan.Service) string {
	if s.SharedState != "" {
		return sharedPrefix + s.SharedState
	}
	return componentKey(s.ID)
}

// State copies a processor's or service's state.
func (e *Engine) State(id string, scope sdk.StateScope) map[string]string {
	return e.Store.StateOf(e.stateKey(id, scope))
}

// ClearState durably deletes some keys of a component's state or, given none, all of it.
func (e *Engine) ClearState(id string, names ...string) error {
	return e.clearState([]record.StateKey{e.stateKey(id, sdk.NodeState), e.stateKey(id, sdk.ClusterState)}, names)
}

func (e *Engine) clearState(keys []record.StateKey, names []string) error {
	txn := e.Store.NewTxn()
	for _, key := range keys {
		state, err := txn.State(key)
		if err != nil {
			txn.Rollback()
			return err
		}
		for name := range state.All() {
			if len(names) == 0 || slices.Contains(names, name) {
				state.Delete(name)
			}
		}
	}
	at, err := txn.Commit(0, nil)
	if err != nil {
		return err
	}
	return e.Store.WaitForSync(at)
}

// strandedState lists the state of components that a plan lacks.
func (e *Engine) strandedState(p *plan.Plan) []record.StateKey {
	keys := e.Store.Stateful()
	if len(keys) == 0 {
		return nil
	}
	planned := map[string]bool{}
	for _, name := range namesOf(p) {
		planned[name.ID] = true
	}
	// An invalid service does not say which state it shares.
	unsure := slices.ContainsFunc(p.Services, func(s *plan.Service) bool { return s.Type != nil && s.Type.SharedState != nil && s.SharedState == "" })
	return slices.DeleteFunc(keys, func(key record.StateKey) bool {
		owner := e.Store.Name(key.Component).ID
		return planned[owner] || unsure && strings.HasPrefix(owner, sharedPrefix)
	})
}

// ForgetStrandedState deletes the state of components that a plan lacks.
func (e *Engine) ForgetStrandedState(p *plan.Plan) error {
	return e.clearState(e.strandedState(p), nil)
}

// ErrRenamed is wrapped by the error of CheckRenames.
var ErrRenamed = errors.New("a renamed component would lose its state")

// CheckRenames refuses a plan, before it is first applied, in which a component
// that has state seems to have come back under another ID.
func (e *Engine) CheckRenames(p *plan.Plan) (err error) {
	names, told := namesOf(p), map[uint32]bool{}
	for _, key := range e.strandedState(p) {
		gone := e.Store.Name(key.Component)
		i := slices.IndexFunc(names, func(name meta.Name) bool {
			_, known := e.Store.Lookup(name.ID)
			return !known && name.Type == gone.Type && name.Type != ""
		})
		if i >= 0 && !told[key.Component] {
			told[key.Component] = true
			err = errors.Join(err, fmt.Errorf("%w: %s is gone, and %s is new; if they are the same, give it `meta: {id: %s}`",
				ErrRenamed, gone.Label, names[i].Label, IDOf(gone.ID)))
		}
	}
	return err
}

// NumbersOf gives the numbers under which provenance knows an ID.
func (e *Engine) NumbersOf(id string) []uint32 {
	numbers := []uint32{}
	for _, key := range []string{componentKey(id), connectionKey(id)} {
		if name, ok := e.Store.Lookup(key); ok {
			numbers = append(numbers, name.Number)
		}
	}
	return numbers
}
