// Package lookup holds the lookup services, and the processors that use them.
package lookup

import (
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/lookup"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{Attribute()} }

// Services gives the family's controller services.
func Services() []sdk.ServiceType { return []sdk.ServiceType{CSVFile(), KeyValue(), MapCache()} }

func service(name string, build func(sdk.Config) (any, error), d sdk.Descriptor) sdk.ServiceType {
	d.Type, d.Bundle, d.Tags = "org.apache.nifi.lookup."+name, "nifi-lookup-services-nar", append(d.Tags, "lookup", "enrich")
	return sdk.ServiceType{New: build, Provides: []string{lookup.API, lookup.StringAPI}, Descriptor: d}
}
