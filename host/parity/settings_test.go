//go:build parity

package parity_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// component is a processor or service for NiFi. Each release picks, from the
// types and the names, the one that it knows.
type component struct {
	Types    []string  `json:"types"`
	Settings []setting `json:"settings"`
}

type setting struct {
	Names   []string   `json:"names"`
	Value   string     `json:"value"`
	Service *component `json:"service"`
}

func typesOf(d sdk.Descriptor) []string { return append([]string{d.Type}, d.EarlierTypes...) }

// configure reads services out of the properties as flowtest.Setup does.
func configure(d sdk.Descriptor, properties map[string]string, services []sdk.ServiceType) component {
	c, left := component{typesOf(d), []setting{}}, maps.Clone(properties)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value, remains := left[name]
		if !remains {
			continue
		}
		s := setting{Names: []string{name}, Value: value}
		if i := slices.IndexFunc(d.Properties, func(p sdk.Property) bool { return slices.Contains(namesOf(p), name) }); i >= 0 {
			s.Names = namesOf(d.Properties[i])
			if j := slices.IndexFunc(services, func(s sdk.ServiceType) bool { return s.Name() == value }); j >= 0 && d.Properties[i].Service != "" {
				s.Service = new(configure(services[j].Descriptor, flowtest.CutPrefixed(left, name+"."), services))
			}
		}
		c.Settings = append(c.Settings, s)
	}
	return c
}

func TestServicesReachNiFi(t *testing.T) {
	convert := sdk.ProcessorType{Descriptor: sdk.Descriptor{Type: "org.apache.nifi.processors.standard.ConvertRecord", Properties: []sdk.Property{
		{Name: "Record Reader", EarlierNames: []string{"record-reader"}, Service: "reader"},
		{Name: "Record Writer", EarlierNames: []string{"record-writer"}, Service: "writer"},
	}}}
	for _, r := range releases() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			n := startNiFi(t, r)
			n.services = []sdk.ServiceType{
				{Descriptor: sdk.Descriptor{Type: "org.apache.nifi.json.JsonTreeReader"}},
				{Descriptor: sdk.Descriptor{Type: "org.apache.nifi.csv.CSVRecordSetWriter"}},
			}
			properties := map[string]string{"Record Reader": "JsonTreeReader", "Record Writer": "CSVRecordSetWriter", "Record Writer.Value Separator": ";"}
			require.True(t, n.open(t, convert, properties))
			n.feed(t, flowFile{Attributes: map[string]string{}, Content: []byte(`{"a": 1, "b": "x"}`)})
			require.Equal(t, "a;b\n1;x\n", string(n.finish(t).Outputs[0].Content))

			properties["Record Writer.Include Header Line"] = "perhaps"
			require.False(t, n.open(t, convert, properties))
		})
	}
}
