// Package record holds the record processors, and the services that read and
// write records for them.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/avroschema"
)

const (
	serializationBundle = "nifi-record-serialization-services-nar"

	accessStrategy = "Schema Access Strategy"
	byName         = "schema-name"
	byText         = "schema-text-property"
	inferSchema    = "infer-schema"

	noReferences = "Runnel has no schema references"
)

// referenceChoices are the strategies that find or name a schema in the content
// or by a registry's numbers. All but the first are those of NiFi 1.
func referenceChoices(newest string) []sdk.Choice {
	choices := sdk.Choices(newest, "hwx-schema-ref-attributes", "hwx-content-encoded-schema", "confluent-encoded")
	for i := range choices {
		choices[i].Description = "Unsupported."
	}
	return choices
}

func refuseReferences(strategy sdk.Value, newest string) error {
	if slices.ContainsFunc(referenceChoices(newest), func(c sdk.Choice) bool { return c.Value == strategy.Text }) {
		return sdk.Unsupported(strategy.Name, "%s, which %s needs", noReferences, strategy.Text)
	}
	return nil
}

// schemaAccessProperties declares how a reader or writer gets its schema. The
// first of its own strategies is the default.
func schemaAccessProperties(own ...sdk.Choice) []sdk.Property {
	named := sdk.If(accessStrategy, byName)
	return []sdk.Property{
		{Name: accessStrategy, EarlierNames: []string{"schema-access-strategy"}, Default: own[0].Value, Required: true,
			Description: "Where the schema comes from.",
			Allowed: slices.Concat(own, []sdk.Choice{
				{Value: byName, Description: "The Schema Registry has it under the Schema Name."},
				{Value: byText, Description: "It is the Schema Text."},
			}, referenceChoices("schema-reference-reader"))},
		{Name: "Schema Registry", EarlierNames: []string{"schema-registry"}, Service: record.SchemaRegistryAPI, When: named,
			Description: "The service that has the schema."},
		{Name: "Schema Name", EarlierNames: []string{"schema-name"}, Default: "${schema.name}", Expressions: sdk.FlowFileScope, When: named,
			Description: "The schema's name in the registry."},
		{Name: "Schema Version", EarlierNames: []string{"schema-version"}, Kind: sdk.PositiveInteger, Expressions: sdk.FlowFileScope, When: named,
			Description: "The version, in a registry that has versions. Otherwise the latest is used."},
		{Name: "Schema Branch", EarlierNames: []string{"schema-branch"}, Expressions: sdk.FlowFileScope, When: named,
			Description: "The branch, in a registry that has branches."},
		{Name: "Schema Text", EarlierNames: []string{"schema-text"}, Default: "${avro.schema}", Expressions: sdk.FlowFileScope,
			When: sdk.If(accessStrategy, byText), Description: "An Avro schema."},
		{Name: "Schema Reference Reader", EarlierNames: []string{"schema-reference-reader"}, Unsupported: noReferences,
			When: sdk.If(accessStrategy, "schema-reference-reader"), Description: "The service that finds a reference to the schema."},
	}
}

// A schemaSource gives a FlowFile's schema, or nil under a component's own strategies.
type schemaSource func(ff sdk.Metadata) (*record.Schema, error)

func newSchemaSource(c sdk.Config) (schemaSource, error) {
	switch c.Get(accessStrategy).Text {
	case byName:
		return schemaByName(c)
	case byText:
		return schemaByText(c.Get("Schema Text"))
	}
	return func(sdk.Metadata) (*record.Schema, error) { return nil, nil }, refuseReferences(c.Get(accessStrategy), "schema-reference-reader")
}

func schemaByName(c sdk.Config) (schemaSource, error) {
	name, branch, version := c.Get("Schema Name"), c.Get("Schema Branch"), c.Get("Schema Version")
	registry, ok := c.Get("Schema Registry").Service.(record.SchemaRegistry)
	if !ok {
		return nil, sdk.Invalid("Schema Registry", "is required, as the %s is %s", accessStrategy, byName)
	} else if branch.IsSet && version.IsSet {
		return nil, sdk.Invalid(branch.Name, "cannot be set together with %s", version.Name)
	}
	return func(ff sdk.Metadata) (*record.Schema, error) {
		var id record.Identifier
		var failures [3]error
		var number string
		id.Name, failures[0] = evalNotBlank(name, ff)
		id.Branch, failures[1] = branch.Eval(ff)
		number, failures[2] = version.Eval(ff)
		err := errors.Join(failures[:]...)
		if number = strings.TrimSpace(number); err == nil && number != "" {
			if id.Version, err = strconv.Atoi(number); err != nil {
				err = fmt.Errorf("the Schema Version %s is not a number", record.Excerpt(number))
			}
		}
		if err != nil {
			return nil, err
		}
		return registry.Lookup(id)
	}, nil
}

func evalNotBlank(v sdk.Value, ff sdk.Metadata) (string, error) {
	text, err := v.Eval(ff)
	if err == nil && strings.TrimSpace(text) == "" {
		err = fmt.Errorf("the %s %s is empty for this FlowFile", v.Name, record.Excerpt(v.Text))
	}
	return text, err
}

func schemaByText(v sdk.Value) (schemaSource, error) {
	if v.Expression == nil {
		schema, err := avroschema.Parse(v.Text, avroschema.Checked)
		if err != nil {
			return nil, sdk.Invalid(v.Name, "is not an Avro schema: %v", err)
		}
		return func(sdk.Metadata) (*record.Schema, error) { return schema, nil }, nil
	}
	const mostRemembered = 32
	var mu sync.Mutex
	parsed := map[string]*record.Schema{}
	return func(ff sdk.Metadata) (*record.Schema, error) {
		text, err := evalNotBlank(v, ff)
		if err != nil {
			return nil, err
		}
		mu.Lock()
		defer mu.Unlock()
		schema := parsed[text]
		if schema == nil {
			if schema, err = avroschema.Parse(text, avroschema.Checked); err != nil {
				return nil, fmt.Errorf("the Schema Text is not an Avro schema: %s", err.Error())
			}
			if len(parsed) == mostRemembered {
				clear(parsed)
			}
			parsed[text] = schema
		}
		return schema, nil
	}, nil
}
