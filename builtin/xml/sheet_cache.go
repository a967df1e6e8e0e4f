package xml

import (
	"slices"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk/xml/xslt"
)

// sheetCache keeps the stylesheets used last, each until it has been idle too long.
type sheetCache struct {
	size int
	idle time.Duration

	mu sync.Mutex
	// entries has the one used last at its end.
	entries []cachedSheet
}

type cachedSheet struct {
	key   string
	sheet *xslt.Stylesheet
	used  time.Time
}

func (c *sheetCache) get(key string, compile func() (*xslt.Stylesheet, error)) (sheet *xslt.Stylesheet, err error) {
	if c.size == 0 {
		return compile()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.entries = slices.DeleteFunc(c.entries, func(e cachedSheet) bool {
		expired := c.idle > 0 && now.Sub(e.used) > c.idle
		if e.key == key && !expired {
			sheet = e.sheet
		}
		return expired || e.key == key
	})
	if sheet == nil {
		if sheet, err = compile(); err != nil {
			return nil, err
		}
	}
	if c.entries = append(c.entries, cachedSheet{key, sheet, now}); len(c.entries) > c.size {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	return sheet, nil
}
