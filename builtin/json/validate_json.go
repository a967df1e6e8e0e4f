package json

import (
	"context"
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/sdk"
)

const (
	schemaByName    = "SCHEMA_NAME_PROPERTY"
	schemaByContent = "SCHEMA_CONTENT_PROPERTY"
	errorsAttribute = "json.validation.errors"
)

// Validate declares ValidateJson.
func Validate() sdk.ProcessorType {
	byName, byContent := sdk.If("Schema Access Strategy", schemaByName), sdk.If("Schema Access Strategy", schemaByContent)
	version := versionProperty()
	version.When, version.EarlierNames = byContent, []string{"Schema Version"}
	return sdk.ProcessorType{New: newValidator, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ValidateJson",
		Bundle:      "nifi-standard-nar",
		Description: "Checks JSON against a JSON Schema.",
		Tags:        []string{"json", "schema", "validation"},
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: "Schema Access Strategy", Allowed: sdk.Choices(schemaByName, schemaByContent), Default: schemaByContent, Required: true,
				Description: "Whether the schema is found in a registry, or given here."},
			{Name: "Schema Name", Default: "${schema.name}", Required: true, Expressions: sdk.FlowFileScope, When: byName, Description: "The schema's name in the registry."},
			{Name: "JSON Schema Registry", Service: registryAPI, Required: true, When: byName, Description: "The service that has the schemas."},
			{Name: "JSON Schema", Required: true, When: byContent, Description: "The schema, or the path of a file that holds it."},
			version,
			{Name: "Input Format", Allowed: sdk.Choices(wholeContent, jsonLines), Default: wholeContent, Required: true,
				Description: "Whether the content is one value, or has one on each line."},
			maxStringProperty(),
		},
		Relationships: []sdk.Relationship{
			{Name: "valid", Description: "FlowFiles that fit the schema."},
			{Name: "invalid", Description: "FlowFiles that do not."},
			{Name: sdk.Failure, Description: "FlowFiles that are not JSON, or whose schema is not in the registry."},
		},
		Writes: []sdk.Attribute{{Name: errorsAttribute, Description: "Where and why an invalid FlowFile does not fit."}},
	}}
}

type validator struct {
	sdk.Each
	// Either the schema is fixed, or the registry has it under the name.
	fixed    *schema
	registry registry
	name     sdk.Value

	env           sdk.Env
	path, version string
	byLine        bool
}

func newValidator(c sdk.Config) (sdk.Processor, error) {
	v := &validator{name: c.Get("Schema Name"), env: c.Host, version: c.Get("JSON Schema Version").Text, byLine: c.Get("Input Format").Text == jsonLines}
	v.Each = withWorkspace(syntax{maxString: c.Get("Max String Length").Size(), comments: true}, v.validate)
	var err error
	switch given := c.Get("JSON Schema"); {
	case c.Get("Schema Access Strategy").Text == schemaByName:
		v.registry, _ = c.Get("JSON Schema Registry").Service.(registry)
	case isInline(given.Text):
		v.fixed, err = compileSchema(given.Name, given.Text, v.version)
	default:
		v.path, err = resource.Path(given.Name, given.Text)
	}
	return v, err
}

func (v *validator) Start(context.Context) error {
	if v.path == "" {
		return nil
	}
	text, err := resource.ReadText(v.env, v.path)
	if err == nil {
		v.fixed, err = compileSchema("JSON Schema", text, v.version)
	}
	return err
}

func (v *validator) validate(ctx context.Context, _ sdk.Session, ff sdk.FlowFile, w *workspace) (string, error) {
	schema, err := v.schemaFor(ff)
	if err != nil {
		return "", err
	}
	var faults string
	if v.byLine {
		err = w.eachLine(ctx, ff, func(number, _ int) (more bool, err error) {
			if faults, err = schema.faults(w.doc.Root()); faults != "" {
				faults = fmt.Sprintf("JSON at line %d is invalid: %s", number, faults)
			}
			return faults == "", err
		})
	} else if err = w.loadContent(ff); err == nil {
		faults, err = schema.faults(w.doc.Root())
	} else if errors.Is(err, errEmpty) {
		faults, err = fmt.Sprintf("[$: %v]", err), nil
	}
	if faults == "" {
		return "valid", err
	}
	ff.Set(errorsAttribute, faults)
	return "invalid", err
}

func (v *validator) schemaFor(ff sdk.Metadata) (*schema, error) {
	if v.fixed != nil {
		return v.fixed, nil
	}
	name, err := v.name.Eval(ff)
	if err == nil && v.registry[name] == nil {
		err = fmt.Errorf("the registry has no schema named %.100q", name)
	}
	return v.registry[name], err
}
