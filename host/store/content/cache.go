package content

import (
	"slices"
	"sync"
)

// extentOverhead stands for a cached extent's bookkeeping.
const extentOverhead = 128

// Cache keeps the newest extents' data in memory. Stores that share one have of it
// as much as they have lately written.
type Cache struct {
	mu          sync.Mutex
	entries     []cached
	size, limit int64
}

type cached struct {
	*Extent
	owner *Store
}

// NewCache gives a cache of so many bytes.
func NewCache(limit int64) *Cache { return &Cache{limit: limit} }

func (c *Cache) add(owner *Store, extent *Extent, data []byte) {
	extent.recent.Store(&data)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = append(c.entries, cached{extent, owner})
	for c.size += extent.Length + extentOverhead; c.size > c.limit; {
		c.evict(c.entries[0])
		c.entries[0], c.entries = cached{}, c.entries[1:]
	}
}

func (c *Cache) evict(entry cached) {
	entry.recent.Store(nil)
	c.size -= entry.Length + extentOverhead
}

// DropCache frees the memory of recent content, for a flow that has gone quiet.
func (s *Store) DropCache() {
	c := s.options.Cache
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(entry cached) bool {
		if entry.owner == s {
			c.evict(entry)
		}
		return entry.owner == s
	})
}
