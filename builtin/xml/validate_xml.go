package xml

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xsd"
)

const invalidReason = "validatexml.invalid.error"

// ValidateXML declares ValidateXml.
func ValidateXML() sdk.ProcessorType {
	return sdk.ProcessorType{New: newValidator, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.ValidateXml", Bundle: "nifi-standard-nar", Takes: 50,
		Description: "Checks that XML is well-formed, and that it follows a schema if there is one.",
		Tags:        []string{"xml", "schema", "validation", "xsd"},
		Properties: []sdk.Property{
			{Name: "Schema File", Expressions: sdk.EnvironmentScope, Description: "The path of an XML Schema 1.0, which is read at the start."},
			{Name: "XML Source Attribute", Expressions: sdk.EnvironmentScope, Description: "The attribute that holds the XML, if the content does not."},
		},
		Relationships: []sdk.Relationship{
			{Name: "valid", Description: "FlowFiles that pass."},
			{Name: "invalid", Description: "FlowFiles that do not."},
		},
		Writes: []sdk.Attribute{{Name: invalidReason, Description: "The first fault of an invalid FlowFile, with its line and column."}},
		Needs:  []sdk.Grant{sdk.ReadFiles},
	}}
}

type validator struct {
	sdk.Each
	file, attribute sdk.Value
	load            tree.Loader
	schema          *xsd.Schema
	checkers        pool[checker]
}

type checker struct {
	scanner scan.Scanner
	*xsd.Validator
}

func newValidator(c sdk.Config) (sdk.Processor, error) {
	v := &validator{file: c.Get("Schema File"), attribute: c.Get("XML Source Attribute"), load: loader(c.Host)}
	v.Each = v.validate
	if _, err := localPath(v.file.Text); err != nil {
		return nil, sdk.Unsupported(v.file.Name, "%v", err)
	}
	return v, nil
}

func (v *validator) Start(context.Context) error {
	if !v.file.IsSet {
		return nil
	}
	source, err := v.load(strings.TrimSpace(v.file.Text), "")
	if err == nil {
		v.schema, err = xsd.Compile(source, v.load)
	}
	return settingError(v.file.Name, err)
}

func (v *validator) validate(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	err := v.check(ctx, ff)
	if err == nil {
		return "valid", nil
	}
	var syntax *scan.SyntaxError
	var fault *tree.Error
	if !errors.As(err, &syntax) && !errors.As(err, &fault) {
		return "", err // a stop or a failed read says nothing of the data
	}
	ff.Set(invalidReason, "Validation failed: "+err.Error())
	return "invalid", nil
}

func (v *validator) check(ctx context.Context, ff sdk.FlowFile) (err error) {
	c := v.checkers.get()
	defer v.checkers.put(c)
	if !v.attribute.IsSet {
		err = stream(&c.scanner, ff, scan.SkipDoctype)
	} else if text, ok := ff.Lookup(v.attribute.Text); ok {
		c.scanner.ResetBytes([]byte(text), scan.Options{Doctype: scan.SkipDoctype, Decoded: true})
	} else {
		err = &tree.Error{Reason: fmt.Sprintf("there is no attribute %q", v.attribute.Text)}
	}
	if err != nil {
		return err
	}
	if v.schema == nil {
		_, err = countElements(ctx, &c.scanner, 0)
		return err
	} else if c.Validator == nil {
		c.Validator = v.schema.NewValidator()
	}
	return c.Validate(ctx, &c.scanner)
}
