package record

import (
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/avroschema"
)

// AvroSchemaRegistry declares the service of that name.
func AvroSchemaRegistry() sdk.ServiceType {
	return sdk.ServiceType{New: newAvroRegistry, Provides: []string{record.SchemaRegistryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.schemaregistry.services.AvroSchemaRegistry",
		Bundle:      "nifi-registry-nar",
		Description: "Keeps Avro schemas by name, for record readers and writers.",
		Tags:        []string{"avro", "schema", "registry", "record"},
		Properties: []sdk.Property{
			{Name: "Validation Strategy", EarlierNames: []string{"Validate Field Names", "avro-reg-validated-field-names"},
				Default: "VALIDATE", Required: true, Description: "How strictly the schemas are checked.", Allowed: []sdk.Choice{
					{Value: "VALIDATE", Aliases: []string{"true"}, Description: "Names and defaults must follow Avro's rules."},
					{Value: "NONE", Aliases: []string{"false"}, Description: "Any name or default will do."},
				}},
		},
		Dynamic: &sdk.DynamicProperty{Name: "schema name", Description: "An Avro schema."},
	}}
}

type avroRegistry map[string]*record.Schema

func newAvroRegistry(c sdk.Config) (any, error) {
	registry, checks := avroRegistry{}, avroschema.Checks(c.Get("Validation Strategy").Text == "VALIDATE")
	var problems []error
	for _, v := range c.Dynamic {
		schema, err := avroschema.Parse(v.Text, checks)
		if err != nil {
			problems = append(problems, sdk.Invalid(v.Name, "is not an Avro schema: %v", err))
			continue
		}
		schema.ID.Name, schema.AvroText = v.Name, v.Text
		registry[v.Name] = schema
	}
	return registry, errors.Join(problems...)
}

func (r avroRegistry) Lookup(id record.Identifier) (*record.Schema, error) {
	if schema := r[id.Name]; schema != nil {
		return schema, nil
	}
	return nil, fmt.Errorf("the Schema Registry has no schema %s", record.Excerpt(id.Name))
}
