package parity_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

// declaration is what NiFi's processor says of itself.
type declaration struct {
	Input         string         `json:"input"`
	Relationships []string       `json:"relationships"`
	Properties    []nifiProperty `json:"properties"`
}

type nifiProperty struct {
	Name      string   `json:"name"`
	Default   string   `json:"initial,omitempty"`
	Allowed   []string `json:"allowed,omitempty"`
	Required  bool     `json:"required,omitempty"`
	Sensitive bool     `json:"sensitive,omitempty"`
	Scope     string   `json:"scope"`
}

func namesOf(p sdk.Property) []string { return append([]string{p.Name}, p.EarlierNames...) }

func readDeclaration(t *testing.T, r release, processor string) (theirs declaration) {
	data, err := os.ReadFile(r.path(processor + ".json"))
	require.NoError(t, err, rerecord)
	require.NoError(t, json.Unmarshal(data, &theirs))
	return theirs
}

func TestDeclarationsAreNiFis(t *testing.T) {
	forEachSuite(t, func(t *testing.T, r release, p sdk.ProcessorType, s suite) {
		found := readDeclaration(t, r, p.Name()).differences(p.Descriptor, r.dialect)
		for part, reasons := range s.Declaration {
			if reasons[r.name] != "" {
				require.Contains(t, found, part, "this no longer differs from %s", r)
				delete(found, part)
			}
		}
		require.Empty(t, found, "these differ from %s", r)
	})
}

type differences map[string]string

func (d differences) compare(part string, theirs, ours any) {
	if fmt.Sprint(theirs) != fmt.Sprint(ours) {
		d[part] = fmt.Sprintf("NiFi has %v, and Runnel %v", theirs, ours)
	}
}

func (theirs declaration) differences(ours sdk.Descriptor, dialect sdk.Dialect) differences {
	found := differences{}
	found.compare("input", theirs.Input, "INPUT_"+strings.ToUpper(cmp.Or(string(ours.Input), "required")))
	var relationships []string
	for _, r := range ours.Relationships {
		if r.When == nil {
			relationships = append(relationships, r.Name)
		}
	}
	found.compare("relationships", theirs.Relationships, slices.Sorted(slices.Values(relationships)))

	unmatched := slices.Clone(ours.Properties)
	for _, their := range theirs.Properties {
		i := slices.IndexFunc(unmatched, func(p sdk.Property) bool { return slices.Contains(namesOf(p), their.Name) })
		if i < 0 {
			found[their.Name] = "only NiFi has it"
			continue
		}
		found.compareProperty(their, unmatched[i], dialect)
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	for _, p := range unmatched {
		found[p.Name] = "only Runnel has it"
	}
	return found
}

func (d differences) compareProperty(theirs nifiProperty, ours sdk.Property, dialect sdk.Dialect) {
	if dialect == sdk.NiFi1 {
		ours.Default = cmp.Or(ours.NiFi1Default, ours.Default)
	}
	var allowed []string
	for _, choice := range ours.Allowed {
		allowed = append(allowed, choice.Value)
	}
	if ours.Kind == sdk.Boolean && theirs.Allowed != nil {
		allowed = []string{"false", "true"}
	}
	scope := strings.NewReplacer("NONE", "", "VARIABLE_REGISTRY", "ENVIRONMENT").Replace(theirs.Scope)
	d.compare(ours.Name+"/default", theirs.Default, ours.Default)
	if ours.Unsupported != "" || ours.Ignored {
		return // no other value has an effect
	}
	d.compare(ours.Name+"/allowed", slices.Sorted(slices.Values(theirs.Allowed)), slices.Sorted(slices.Values(allowed)))
	d.compare(ours.Name+"/required", theirs.Required, ours.Required)
	d.compare(ours.Name+"/sensitive", theirs.Sensitive, ours.Sensitive)
	d.compare(ours.Name+"/scope", scope, ours.Expressions)
}
