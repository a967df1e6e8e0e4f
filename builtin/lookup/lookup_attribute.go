package lookup

import (
	"context"
	"errors"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/lookup"
)

// Attribute declares LookupAttribute.
func Attribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newAttributeLookup, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.LookupAttribute", Bundle: "nifi-standard-nar", Takes: 50,
		Description: "Sets attributes to values from a lookup service.",
		Tags:        []string{"lookup", "enrich", "attributes"},
		Properties: []sdk.Property{
			{Name: "Lookup Service", EarlierNames: []string{"lookup-service"}, Service: lookup.StringAPI, Required: true, Description: "Where the values are."},
			{Name: "Include Empty Values", EarlierNames: []string{"include-empty-values"}, Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether a blank value counts as found, and a missing one too, as the text null."},
		},
		Dynamic: &sdk.DynamicProperty{Name: "An attribute", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, Description: "The key of its value."},
		Relationships: []sdk.Relationship{
			{Name: "matched", Description: "FlowFiles that got at least one attribute."},
			{Name: "unmatched", Description: "FlowFiles that got none."},
			{Name: sdk.Failure, Description: "FlowFiles for which the service failed."},
		},
	}}
}

func newAttributeLookup(c sdk.Config) (sdk.Processor, error) {
	if len(c.Dynamic) == 0 {
		return nil, errors.New("it needs at least one added property, named after an attribute")
	}
	service, includesEmpty := c.Get("Lookup Service").Service.(lookup.Service), c.Get("Include Empty Values").Bool()
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (_ string, err error) {
		// Every key is made from the attributes as they came.
		keys := make([]string, 0, 8)
		for i := range c.Dynamic {
			key, err := c.Dynamic[i].Eval(ff)
			if err != nil {
				return "", err
			}
			keys = append(keys, key)
		}
		relationship := "unmatched"
		for i, key := range keys {
			value, found, err := service.Find(ctx, s, key)
			switch {
			case err != nil:
				return "", err
			case found && strings.TrimSpace(value) != "":
			case !includesEmpty:
				continue
			case found:
				value = ""
			default:
				value = "null"
			}
			ff.Set(c.Dynamic[i].Name, value)
			relationship = "matched"
		}
		return relationship, nil
	}), nil
}
