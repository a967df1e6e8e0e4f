package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
)

// SecretsInClear names the sensitive parameters and properties whose values
// anyone could read in a written copy of the flow.
func (c *Catalog) SecretsInClear(f *flow.Flow) (found []flow.Problem) {
	note := func(component, kind, name string) {
		found = append(found, flow.Problem{Component: component, Message: fmt.Sprintf("the sensitive %s %q is written in clear", kind, name)})
	}
	for _, context := range f.ParameterContexts {
		for _, p := range context.Parameters {
			if p.Sensitive && isInClear(p.Value) {
				note(context.Name, "parameter", p.Name)
			}
		}
	}
	for g := range f.Root.Walk() {
		for _, e := range g.Extensions() {
			for _, name := range slices.Sorted(maps.Keys(e.Properties)) {
				if isInClear(e.Properties[name]) && c.IsSensitive(e, name) {
					note(e.Name, "property", name)
				}
			}
		}
	}
	return found
}

// IsSensitive says whether a property holds a secret. For a type that Runnel
// lacks, and a file that does not say, it goes by the property's name.
func (c *Catalog) IsSensitive(e *flow.Extension, property string) bool {
	if slices.Contains(e.SensitiveProperties, property) {
		return true
	}
	d, known := c.DescriptorOf(e)
	if !known {
		name := strings.ToLower(property)
		return slices.ContainsFunc([]string{"password", "passphrase", "secret", "token", "private key", "access key"}, func(ending string) bool {
			return strings.HasSuffix(strings.NewReplacer("-", " ", "_", " ", ".", " ").Replace(name), ending)
		})
	}
	p := d.Property(property)
	return p != nil && p.Sensitive
}

// HoldsSecret says whether a property has a secret as its value, and not a
// reference to a parameter.
func (c *Catalog) HoldsSecret(e *flow.Extension, property string) bool {
	return isLiteral(e.Properties[property]) && c.IsSensitive(e, property)
}

func isLiteral(value *string) bool {
	if value == nil || *value == "" {
		return false
	}
	_, isReference := expr.SoleReference(*value)
	return !isReference
}

func isInClear(value *string) bool { return isLiteral(value) && !isEncrypted(*value) }

func isEncrypted(text string) bool {
	return strings.HasPrefix(text, "enc{") && strings.HasSuffix(text, "}")
}
