package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	keyProperty     = "Key"
	entriesProperty = "Maximum Entries"
	ageProperty     = "Maximum Age"

	unique    = "unique"
	duplicate = "duplicate"

	firstSeenAttribute = "duplicate.first.seen"

	// maxEntries fit in a plugin's state with room to spare.
	maxEntries = 300_000
)

func dedupeType() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "Deduplicate",
			Description: "Sets apart FlowFiles whose key or content it has seen before. What it remembers commits with the FlowFiles, " +
				"so a crash neither lets a duplicate through nor takes a first one for a duplicate. Each node remembers its own.",
			Tags: []string{"duplicate", "dedupe", "state"},
			Properties: []sdk.Property{
				{Name: keyProperty, Description: "What makes two FlowFiles the same. Unset, it is the content.", Expressions: sdk.FlowFileScope},
				{Name: entriesProperty, Description: "How many keys to remember, up to 300,000. The oldest are forgotten first.", Kind: sdk.PositiveInteger, Default: "100000"},
				{Name: ageProperty, Description: "How long after its first sight a key is forgotten. Unset, age does not count.", Kind: sdk.Duration},
			},
			Relationships: []sdk.Relationship{
				{Name: unique, Description: "The first with its key."},
				{Name: duplicate, Description: "Any later one."},
				{Name: sdk.Failure, Description: "A FlowFile whose key is empty or cannot be evaluated."},
			},
			Writes: []sdk.Attribute{{Name: firstSeenAttribute, Description: "On a duplicate, when its key was first seen, in RFC 3339."}},
		},
		New: newDedupe,
	}
}

func newDedupe(config sdk.Config) (sdk.Processor, error) {
	key, entries, age := config.Get(keyProperty), config.Get(entriesProperty).Int(), config.Get(ageProperty)
	if entries > maxEntries {
		return nil, sdk.Invalid(entriesProperty, "is over the limit of %d", maxEntries)
	}
	buffer := make([]byte, 32<<10) // an instance of a plugin has one trigger at a time
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		digest, err := digestOf(ff, key, buffer)
		if err != nil {
			return "", err
		}
		seen, now := openHistory(s.State(sdk.NodeState), entries), time.Now()
		if first, ok := seen.find(digest); ok && (!age.IsSet || now.Sub(first) < age.Duration()) {
			ff.Set(firstSeenAttribute, first.UTC().Format(time.RFC3339Nano))
			return duplicate, nil
		}
		seen.add(digest, now)
		return unique, nil
	}), nil
}

// digestOf makes every entry the same small size, and keeps the keys out of state.
func digestOf(ff sdk.FlowFile, key sdk.Value, buffer []byte) (string, error) {
	hash := sha256.New()
	if !key.IsSet {
		if _, err := io.CopyBuffer(hash, ff.Reader(), buffer); err != nil {
			return "", err
		}
	} else if text, err := key.Eval(ff); err != nil {
		return "", err
	} else if text == "" {
		return "", errors.New("the Key is empty, and would make all such FlowFiles duplicates")
	} else {
		hash.Write([]byte(text))
	}
	return base64.RawStdEncoding.EncodeToString(hash.Sum(nil)[:24]), nil
}
