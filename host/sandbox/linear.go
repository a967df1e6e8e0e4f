package sandbox

import "fmt"

// linearMemory is a guest's memory. wazero's own would refuse to grow in silence,
// and so the guest would die of something that did not name the limit.
type linearMemory struct {
	plugin *Plugin
	data   []byte
	limit  int64
	// overdraws lets it grow past the Budget.
	overdraws bool
}

func (m *linearMemory) grow(size int64) error {
	more, budget := size-int64(len(m.data)), m.plugin.options.Budget
	if more <= 0 {
		return nil
	} else if size > m.limit {
		return fmt.Errorf("it went over its memory limit of %s", sizeText(m.limit))
	}
	if err := budget.draw(more, m.overdraws); err != nil {
		return err
	}
	data, err := growPages(m.data, int(size), int(m.limit))
	if err != nil {
		budget.refund(more)
		return fmt.Errorf("the host has no memory for it: %w", err)
	}
	m.data = data
	m.plugin.usage.memory.Add(more)
	return nil
}

func (m *linearMemory) release() {
	m.plugin.options.Budget.refund(int64(len(m.data)))
	m.plugin.usage.memory.Add(-int64(len(m.data)))
	freePages(m.data)
	m.data = nil
}

func (m *linearMemory) Reallocate(size uint64) []byte {
	if err := m.grow(int64(size)); err != nil {
		violate("%v", err)
	}
	return m.data[:size:size]
}

// Free does nothing, since wazero may call it while the guest still runs.
func (m *linearMemory) Free() {}
