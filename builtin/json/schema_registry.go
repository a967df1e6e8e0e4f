package json

import (
	"errors"

	"github.com/runnelhq/runnel/sdk"
)

const registryAPI = "org.apache.nifi.schemaregistry.services.JsonSchemaRegistry"

type registry map[string]*schema

// SchemaRegistry declares StandardJsonSchemaRegistry.
func SchemaRegistry() sdk.ServiceType {
	return sdk.ServiceType{New: newRegistry, Provides: []string{registryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.schemaregistry.services.StandardJsonSchemaRegistry",
		Bundle:      "nifi-registry-nar",
		Description: "Keeps JSON Schemas by name.",
		Tags:        []string{"json", "schema", "registry"},
		Properties:  []sdk.Property{versionProperty()},
		Dynamic:     &sdk.DynamicProperty{Name: "A schema's name", Description: "The schema."},
	}}
}

func newRegistry(c sdk.Config) (any, error) {
	if len(c.Dynamic) == 0 {
		return nil, errors.New("it needs a schema, as a property of the schema's name")
	}
	schemas, problems := registry{}, make([]error, len(c.Dynamic))
	for i, property := range c.Dynamic {
		schemas[property.Name], problems[i] = compileSchema(property.Name, property.Text, c.Get("JSON Schema Version").Text)
	}
	return schemas, errors.Join(problems...)
}
