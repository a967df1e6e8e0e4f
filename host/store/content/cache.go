package content

import "sync"

// extentOverhead stands for a cached extent's bookkeeping.
const extentOverhead = 128

// cache keeps the newest extents' data in memory.
type cache struct {
	mu          sync.Mutex
	extents     []*Extent
	size, limit int64
}

func (c *cache) add(extent *Extent, data []byte) {
	extent.recent.Store(&data)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.extents = append(c.extents, extent)
	c.size += extent.Length + extentOverhead
	c.shrink(c.limit)
}

// DropCache frees the memory of recent content, for a flow that has gone quiet.
func (s *Store) DropCache() {
	s.cache.mu.Lock()
	defer s.cache.mu.Unlock()
	s.cache.shrink(0)
}

func (c *cache) shrink(size int64) {
	for c.size > size {
		oldest := c.extents[0]
		oldest.recent.Store(nil)
		c.size -= oldest.Length + extentOverhead
		c.extents[0], c.extents = nil, c.extents[1:]
	}
}
