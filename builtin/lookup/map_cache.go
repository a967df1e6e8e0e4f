package lookup

import (
	"context"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/builtin/cache"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

// MapCache declares DistributedMapCacheLookupService.
func MapCache() sdk.ServiceType {
	return service("DistributedMapCacheLookupService", newCacheLookup, sdk.Descriptor{
		Description: "Looks values up in a map cache.", Tags: []string{"cache"},
		Properties: []sdk.Property{
			{Name: cache.ServiceProperty, EarlierNames: []string{"distributed-map-cache-service"}, Service: cache.MapAPI, Required: true, Description: "The cache."},
			{Name: "Character Encoding", EarlierNames: []string{"character-encoding"}, Default: "UTF-8", Required: true, Description: "How its keys and values are encoded.",
				Allowed: sdk.Choices("UTF-8", "US-ASCII", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE")},
		},
	})
}

type cacheLookup struct {
	cache    cache.Map
	encoding encoding.Encoding
}

func newCacheLookup(c sdk.Config) (any, error) {
	found, err := charset.Lookup(c.Get("Character Encoding").Text)
	return cacheLookup{c.Get(cache.ServiceProperty).Service.(cache.Map), found}, err
}

func (l cacheLookup) Find(ctx context.Context, s sdk.Session, key string) (string, bool, error) {
	key, err := l.encoding.NewEncoder().String(key)
	if err != nil {
		return "", false, err
	}
	entry, err := l.cache.Get(ctx, s, key)
	if err != nil || entry.Value == "" {
		return "", false, err
	}
	value, err := l.encoding.NewDecoder().String(entry.Value)
	return value, true, err
}
