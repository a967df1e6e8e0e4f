package attribute

import (
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	toAttribute = "flowfile-attribute"
	toContent   = "flowfile-content"
	mimeType    = "mime.type"
)

// coreAttributes are in NiFi's order.
var coreAttributes = []string{sdk.Path, "absolute.path", sdk.Filename, sdk.UUID, "priority", mimeType, "discard.reason", "alternate.identifier"}

func isCore(name string) bool { return slices.Contains(coreAttributes, name) }

// selected is an attribute to write out.
type selected struct {
	name, value string
	exists      bool
}

// selectAttributes adds the listed attributes and then those that match, or all
// if there is neither a list nor a pattern.
func selectAttributes(all []selected, ff sdk.FlowFile, listed []string, matching *javaregex.Regexp) ([]selected, error) {
	for _, name := range listed {
		value, exists := ff.Lookup(name)
		all = append(all, selected{name, value, exists})
	}
	if listed != nil && matching == nil {
		return all, nil
	}
	for name, value := range ff.Attributes() {
		if matching != nil {
			if matches, err := matching.Matches(name); err != nil {
				return nil, err
			} else if !matches {
				continue
			}
		}
		if !slices.Contains(listed, name) {
			all = append(all, selected{name, value, true})
		}
	}
	return all, nil
}

func distinct(names []string) (first []string) {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if !seen[name] {
			seen[name], first = true, append(first, name)
		}
	}
	return first
}

func conversionRelationships() []sdk.Relationship {
	return []sdk.Relationship{
		{Name: sdk.Success, Description: "FlowFiles whose attributes were written."},
		{Name: sdk.Failure, Description: "FlowFiles whose attributes could not be, as they came."},
	}
}
