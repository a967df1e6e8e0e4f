package xml

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/xml/xslt"
)

func TestSheetCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		compiled := func(c *sheetCache, keys string) (misses string) {
			for _, key := range keys {
				_, err := c.get(string(key), func() (*xslt.Stylesheet, error) {
					misses += string(key)
					return &xslt.Stylesheet{}, nil
				})
				require.NoError(t, err)
				time.Sleep(time.Second)
			}
			return misses
		}
		require.Equal(t, "aa", compiled(&sheetCache{}, "aa"))
		require.Equal(t, "abcb", compiled(&sheetCache{size: 2}, "abacab"))
		require.Equal(t, "aba", compiled(&sheetCache{size: 9, idle: 2 * time.Second}, "aaaabbba"))
	})
}
