package crypto

import (
	"bytes"
	"context"
	"crypto/md5"
	"encoding/hex"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// HashAttribute declares the processor of that name, which NiFi 2 lacks.
func HashAttribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newAttributeHasher, Descriptor: sdk.Descriptor{
		Type: standard + "HashAttribute", Bundle: bundle,
		Description: "Puts the MD5 hash of some attributes' names and values into another.",
		Tags:        []string{"hash", "attributes"},
		Properties:  []sdk.Property{{Name: "Hash Value Attribute Key", Required: true, Description: "The attribute that gets the hash, in hexadecimal."}},
		Dynamic: &sdk.DynamicProperty{Name: "An attribute to hash", Kind: sdk.Regex,
			Description: "What its whole value must match. If this has a group, only that part is hashed."},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles with their hashes."},
			{Name: sdk.Failure, Description: "FlowFiles that lack one of the attributes, or whose value does not match."},
		},
	}}
}

func newAttributeHasher(c sdk.Config) (_ sdk.Processor, err error) {
	target, patterns := c.Get("Hash Value Attribute Key").Text, make([]*javaregex.Regexp, len(c.Dynamic))
	for i, v := range c.Dynamic {
		if v.Text == ".*" {
			continue // it stands for any value, even one of several lines
		}
		if patterns[i], err = javaregex.Compile(v.Text); err != nil || patterns[i].NumGroups() > 1 {
			return nil, sdk.Invalid(v.Name, "must be a regular expression with one group at most")
		}
	}
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		text := make([]byte, 0, 256)
		for i, v := range c.Dynamic {
			part, err := partToHash(ff, v.Name, patterns[i])
			if err != nil {
				return "", err
			}
			if len(bytes.TrimSpace(part)) == 0 {
				part = []byte("EMPTY")
			}
			text = append(append(text, v.Name...), part...)
		}
		sum := md5.Sum(text)
		ff.Set(target, hex.EncodeToString(sum[:]))
		return sdk.Success, nil
	}), nil
}

func partToHash(ff sdk.FlowFile, name string, pattern *javaregex.Regexp) ([]byte, error) {
	value, found := ff.Lookup(name)
	if !found {
		return nil, fmt.Errorf("it has no attribute %q", name)
	} else if pattern == nil {
		return []byte(value), nil
	}
	match, err := pattern.MatchWhole([]byte(value), nil)
	if err != nil {
		return nil, err
	} else if match == nil {
		return nil, fmt.Errorf("its attribute %q does not match", name)
	}
	if start, end := match[2*pattern.NumGroups()], match[2*pattern.NumGroups()+1]; start >= 0 {
		return []byte(value[start:end]), nil
	}
	return nil, nil
}
