package store

import (
	"cmp"
	"sync"

	"github.com/runnelhq/runnel/host/store/meta"
)

// SetAside is the number of the queue for FlowFiles whose content is damaged.
const SetAside = 1

// SetAsideFrom is the attribute that gives the number of the queue that such a
// FlowFile came from.
const SetAsideFrom = "runnel.queue"

// names is the metadata's names, in memory.
type names struct {
	mu       sync.Mutex
	byID     map[string]meta.Name
	byNumber map[uint32]meta.Name
	last     uint32
}

func (n *names) load(db *meta.DB) error {
	stored, err := db.Names()
	n.byID, n.last = map[string]meta.Name{}, SetAside
	n.byNumber = map[uint32]meta.Name{SetAside: {Number: SetAside, Label: "set aside as damaged"}}
	n.add(stored)
	return err
}

func (n *names) add(list []meta.Name) {
	for _, name := range list {
		n.byID[name.ID], n.byNumber[name.Number] = name, name
		n.last = max(n.last, name.Number)
	}
}

// Register durably gives each name's ID a number, which it keeps for good, and
// records its label and type.
func (s *Store) Register(names ...meta.Name) (map[string]uint32, error) {
	n := &s.names
	n.mu.Lock()
	defer n.mu.Unlock()
	numbers, last := make(map[string]uint32, len(names)), n.last
	var changed []meta.Name
	for _, name := range names {
		known := n.byID[name.ID]
		if name.Number = cmp.Or(known.Number, numbers[name.ID]); name.Number == 0 {
			last++
			name.Number = last
		}
		if numbers[name.ID] = name.Number; name != known {
			changed = append(changed, name)
		}
	}
	if len(changed) == 0 {
		return numbers, nil
	}
	if err := s.meta.SaveNames(changed); err != nil {
		return nil, err
	}
	n.add(changed)
	return numbers, nil
}

// Lookup finds an ID that was once registered.
func (s *Store) Lookup(id string) (meta.Name, bool) {
	s.names.mu.Lock()
	defer s.names.mu.Unlock()
	name, ok := s.names.byID[id]
	return name, ok
}

// Name tells what a number from Register stands for.
func (s *Store) Name(number uint32) meta.Name {
	s.names.mu.Lock()
	defer s.names.mu.Unlock()
	return s.names.byNumber[number]
}
