package store

import (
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

// Register durably gives each ID a number, which it keeps for good, and records
// its label.
func (s *Store) Register(labels map[string]string) (map[string]uint32, error) {
	n := &s.names
	n.mu.Lock()
	defer n.mu.Unlock()
	numbers, last := make(map[string]uint32, len(labels)), n.last
	var changed []meta.Name
	for id, label := range labels {
		name, known := n.byID[id]
		if !known {
			last++
			name = meta.Name{ID: id, Number: last}
		}
		if !known || name.Label != label {
			name.Label = label
			changed = append(changed, name)
		}
		numbers[id] = name.Number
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

// Name tells what a number from Register stands for.
func (s *Store) Name(number uint32) meta.Name {
	s.names.mu.Lock()
	defer s.names.mu.Unlock()
	return s.names.byNumber[number]
}
