package store

import (
	"errors"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/record"
)

// statePatience ends a wait for state by a session that already has some, since
// two such sessions may be waiting for each other.
const statePatience = 2 * time.Second

// ErrStateBusy means that a session gave up waiting for state, and should be
// undone and tried again.
var ErrStateBusy = errors.New("another session kept the state for too long")

// state is one component's values. They change only in a commit by the session
// that has the turn.
type state struct {
	turn   chan struct{}
	values map[string]string
}

func (s *Store) state(key record.StateKey) *state {
	found, ok := s.states.Load(key)
	if !ok {
		found, _ = s.states.LoadOrStore(key, &state{make(chan struct{}, 1), map[string]string{}})
	}
	return found.(*state)
}

func (s *Store) applyState(changes []record.StateChange) {
	for _, change := range changes {
		if values := s.state(change.StateKey).values; change.Deleted {
			delete(values, change.Key)
		} else {
			values[change.Key] = change.Value
		}
	}
}

// StateOf copies a component's state as it was last committed.
func (s *Store) StateOf(key record.StateKey) (values map[string]string) {
	s.Still(func() { values = maps.Clone(s.state(key).values) })
	return values
}

// Stateful lists the state that is not empty.
func (s *Store) Stateful() (keys []record.StateKey) {
	s.Still(func() {
		for key, value := range s.states.Range {
			if len(value.(*state).values) > 0 {
				keys = append(keys, key.(record.StateKey))
			}
		}
	})
	return keys
}

// State is a session's view of one component's state. It implements sdk.State.
type State struct {
	txn     *Txn
	key     record.StateKey
	shared  *state
	changes map[string]record.StateChange
	// revoked means that the turn has been taken from it.
	revoked bool
}

// revoke gives others a copy of the values, since the owner may yet read these.
func (s *State) revoke() {
	s.revoked = true
	s.txn.store.states.Store(s.key, &state{make(chan struct{}, 1), maps.Clone(s.shared.values)})
	<-s.shared.turn
}

// stateUndo restores one key of a State.
type stateUndo struct {
	state   *State
	change  record.StateChange
	changed bool
}

// State waits for the turn at a component's state, which lasts until the Txn ends.
func (t *Txn) State(key record.StateKey) (*State, error) {
	if i := slices.IndexFunc(t.states, func(s *State) bool { return s.key == key }); i >= 0 {
		return t.states[i], nil
	}
	shared := t.store.state(key)
	var giveUp <-chan time.Time
	if len(t.states) > 0 {
		giveUp = time.After(statePatience)
	}
	select {
	case shared.turn <- struct{}{}:
	case <-giveUp:
		return nil, ErrStateBusy
	}
	if t.store.state(key) != shared {
		<-shared.turn
		return t.State(key) // it was revoked during the wait
	}
	view := &State{txn: t, key: key, shared: shared, changes: map[string]record.StateChange{}}
	t.holding.Lock()
	defer t.holding.Unlock()
	t.states = append(t.states, view)
	return view, nil
}

// Get gives a value.
func (s *State) Get(key string) (string, bool) {
	if change, ok := s.changes[key]; ok {
		return change.Value, !change.Deleted
	}
	value, ok := s.shared.values[key]
	return value, ok
}

// Set stores a value.
func (s *State) Set(key, value string) {
	if current, ok := s.Get(key); !ok || current != value {
		s.change(record.StateChange{StateKey: s.key, Key: key, Value: value})
	}
}

// Delete removes a value.
func (s *State) Delete(key string) {
	if _, ok := s.Get(key); ok {
		s.change(record.StateChange{StateKey: s.key, Key: key, Deleted: true})
	}
}

func (s *State) change(change record.StateChange) {
	earlier, changed := s.changes[change.Key]
	earlier.Key = change.Key
	s.txn.stateUndo = append(s.txn.stateUndo, stateUndo{s, earlier, changed})
	s.changes[change.Key] = change
}

// All yields every value.
func (s *State) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key := range s.shared.values {
			if value, ok := s.Get(key); ok && !yield(key, value) {
				return
			}
		}
		for key, change := range s.changes {
			if _, stored := s.shared.values[key]; !stored && !change.Deleted && !yield(key, change.Value) {
				return
			}
		}
	}
}

func (t *Txn) undoState() {
	for _, undo := range slices.Backward(t.stateUndo) {
		if undo.changed {
			undo.state.changes[undo.change.Key] = undo.change
		} else {
			delete(undo.state.changes, undo.change.Key)
		}
	}
	t.stateUndo = t.stateUndo[:0]
}

func (t *Txn) stateChanges() (changes []record.StateChange) {
	for _, s := range t.states {
		for _, change := range s.changes {
			changes = append(changes, change)
		}
	}
	return changes
}

// ChangesState says whether a commit would change any state.
func (t *Txn) ChangesState() bool {
	return slices.ContainsFunc(t.states, func(s *State) bool { return len(s.changes) > 0 })
}
