package cache

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const originalDescription = "original.flowfile.description"

// DetectDuplicate declares the processor of that name.
func DetectDuplicate() sdk.ProcessorType {
	return sdk.ProcessorType{New: newDetector, Descriptor: sdk.Descriptor{
		Type: standard + "DetectDuplicate", Bundle: bundle,
		Description: "Tells FlowFiles whose key has been seen from those whose key is new. Work that is redone after a crash is no duplicate.",
		Tags:        []string{"duplicate", "dedupe", "cache"},
		Properties: []sdk.Property{
			{Name: keyProperty, Default: "${hash.value}", Required: true, Expressions: sdk.FlowFileScope, Description: "The key."},
			{Name: "FlowFile Description", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, Description: "What its duplicates are told of the first FlowFile."},
			{Name: "Age Off Duration", Kind: sdk.Duration, Description: "How long a key counts as seen."},
			serviceProperty(MapAPI),
			{Name: "Cache The Entry Identifier", Kind: sdk.Boolean, Default: "true", Description: "Whether a new key is remembered, or only looked for."},
		},
		Relationships: []sdk.Relationship{
			{Name: "duplicate", Description: "FlowFiles whose key was seen."},
			{Name: "non-duplicate", Description: "FlowFiles whose key is new."},
			{Name: sdk.Failure, Description: "FlowFiles with a blank key, or for which the cache failed."},
		},
		Writes: []sdk.Attribute{{Name: originalDescription, Description: "On a duplicate, the first FlowFile's description."}},
	}}
}

// An entry is the time, as NiFi writes it in eight bytes, and then the description.
const timeSize = 8

func newDetector(c sdk.Config) (sdk.Processor, error) {
	cache, identifier, description := mapOf(c), c.Get(keyProperty), c.Get("FlowFile Description")
	ages, maxAge, remembers := c.Get("Age Off Duration").IsSet, c.Get("Age Off Duration").Duration().Milliseconds(), c.Get("Cache The Entry Identifier").Bool()
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		key, keyErr := keyOf(identifier, ff)
		own, ownErr := description.Eval(ff)
		if err := errors.Join(keyErr, ownErr); err != nil {
			return fail(ff, err)
		}
		now, duplicate, original := time.Now().UnixMilli(), false, ""
		err := cache.Update(ctx, s, key, writerOf(cache, c, ff), func(e Entry) (Action, string) {
			// PutDistributedMapCache may have written a value with no time.
			var written [timeSize]byte
			original = e.Value[copy(written[:], e.Value):]
			expired := ages && len(e.Value) >= timeSize && now-maxAge >= int64(binary.BigEndian.Uint64(written[:]))
			switch duplicate = e.Found && !e.Own && !expired; {
			case duplicate:
				return Touch, ""
			case remembers:
				return Store, string(binary.BigEndian.AppendUint64(nil, uint64(now))) + own
			}
			return Remove, ""
		})
		switch {
		case err != nil:
			return failUnlessStopped(ctx, ff, err)
		case duplicate:
			ff.Set(originalDescription, validText(original))
			s.Count("Duplicates Detected", 1)
			return "duplicate", nil
		}
		s.Count("Non-Duplicate Files Processed", 1)
		return "non-duplicate", nil
	}), nil
}
