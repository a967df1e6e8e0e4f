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

// get does not hold the lock while it compiles, as a lookup may wait for another session.
func (c *sheetCache) get(key string, compile func() (*xslt.Stylesheet, error)) (*xslt.Stylesheet, error) {
	if sheet := c.touch(key, nil); sheet != nil {
		return sheet, nil
	}
	sheet, err := compile()
	if err == nil {
		c.touch(key, sheet)
	}
	return sheet, err
}

// touch marks a key as used, and gives its stylesheet: the one kept, or else the one given.
func (c *sheetCache) touch(key string, sheet *xslt.Stylesheet) *xslt.Stylesheet {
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
	if sheet != nil {
		c.entries = append(c.entries, cachedSheet{key, sheet, now})
		c.entries = slices.Delete(c.entries, 0, max(0, len(c.entries)-c.size))
	}
	return sheet
}
