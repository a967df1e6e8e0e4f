package cache

import (
	"context"
	"errors"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
)

// PutMap declares PutDistributedMapCache.
func PutMap() sdk.ProcessorType {
	return sdk.ProcessorType{New: newPutter, Descriptor: sdk.Descriptor{
		Type: standard + "PutDistributedMapCache", Bundle: bundle,
		Description: "Stores a FlowFile's content in a cache.",
		Tags:        []string{"map", "cache", "put"},
		Properties: []sdk.Property{
			{Name: keyProperty, Required: true, Expressions: sdk.FlowFileScope, Description: "The key."},
			serviceProperty(MapAPI),
			{Name: "Cache Update Strategy", EarlierNames: []string{"Cache update strategy"}, Default: "replace", Required: true,
				Description: "What becomes of a value that is there already.",
				Allowed:     []sdk.Choice{{Value: "replace", Description: "It is replaced."}, {Value: "keeporiginal", Description: "It stays, and the FlowFile fails."}}},
			{Name: "Max Cache Size", EarlierNames: []string{"Max cache entry size"}, Kind: sdk.DataSize, Default: "1 MB", Description: "The largest content that is stored."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were stored."},
			{Name: sdk.Failure, Description: "All others, such as those that are empty or too large."},
		},
		Writes: []sdk.Attribute{{Name: "cached", Description: "Whether it was stored."}},
	}}
}

func newPutter(c sdk.Config) (sdk.Processor, error) {
	cache, identifier := mapOf(c), c.Get(keyProperty)
	replaces, limit := c.Get("Cache Update Strategy").Text == "replace", min(c.Get("Max Cache Size").Size(), maxBytes)
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		key, err := keyOf(identifier, ff)
		if err != nil {
			return fail(ff, err)
		}
		content, err := ff.Bytes(limit)
		if err != nil {
			return "", err
		} else if len(content) == 0 {
			return "", errors.New("there is no content to store")
		}
		stored, writer := false, ""
		if !replaces {
			writer = writerOf(cache, c, ff)
		}
		err = cache.Update(ctx, s, key, writer, func(e Entry) (Action, string) {
			if stored = replaces || !e.Found || e.Own; stored {
				return Store, string(content)
			}
			return Touch, ""
		})
		if err != nil {
			return failUnlessStopped(ctx, ff, err)
		}
		if ff.Set("cached", strconv.FormatBool(stored)); !stored {
			ff.Set(sdk.ErrorAttribute, "the cache has a value for this key already")
			return sdk.Failure, nil
		}
		return sdk.Success, nil
	}), nil
}
