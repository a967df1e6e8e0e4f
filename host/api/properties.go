package api

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// declarationOf gives an item's type, which is blank if Runnel lacks it.
func (c *call) declarationOf(item *workspace.Item) (d *sdk.Descriptor, known bool) {
	if item.Kind == workspace.KindRegistry {
		return tracking.ClientType(), true
	}
	if d, known = c.view.Catalog.DescriptorOf(item.Extension()); !known {
		d = &sdk.Descriptor{Type: item.Extension().Type}
	}
	return d, known
}

func defaultOf(p *sdk.Property, dialect sdk.Dialect) string {
	if dialect == sdk.NiFi1 {
		return cmp.Or(p.NiFi1Default, p.Default)
	}
	return p.Default
}

// properties gives each value under its current name, with defaults filled in and
// secrets masked.
func (c *call) properties(e *flow.Extension, d *sdk.Descriptor) dto.Properties {
	values := make(dto.Properties, len(d.Properties)+len(e.Properties))
	for name, value := range e.Properties {
		current := name
		if p := d.Property(name); p != nil {
			current = p.Name
		}
		if c.view.Catalog.HoldsSecret(e, name) {
			value = new(workspace.Mask)
		}
		if value != nil && (values[current] == nil || name == current) {
			values[current] = value
		}
	}
	for i := range d.Properties {
		p := &d.Properties[i]
		if fallback := defaultOf(p, e.Dialect); values[p.Name] == nil && fallback != "" {
			values[p.Name] = &fallback
		} else if values[p.Name] == nil {
			values[p.Name] = nil
		}
	}
	return values
}

func (c *call) settings(item *workspace.Item) dto.Settings {
	e := item.Extension()
	if c.flag("uiOnly", false) {
		return dto.Settings{}
	}
	d, _ := c.declarationOf(item)
	s := dto.Settings{Properties: c.properties(e, d)}
	if e.Annotation != "" {
		s.AnnotationData = &e.Annotation
	}
	encoded := c.declaredDescriptors(item, d)
	for _, name := range slices.Sorted(maps.Keys(e.Properties)) {
		if e.Properties[name] == nil || d.Property(name) != nil {
			continue
		}
		descriptor := c.describe(item, d, name, false)
		if encoded = appendMember(encoded, descriptor); descriptor.Sensitive {
			s.SensitiveDynamicPropertyNames = append(s.SensitiveDynamicPropertyNames, name)
		}
	}
	s.Descriptors.Encoded = encoded
	return s
}

type descriptorKey struct {
	declaration *sdk.Descriptor
	dialect     sdk.Dialect
	group       string
}

func (c *call) declaredDescriptors(item *workspace.Item, d *sdk.Descriptor) jsontext.Value {
	key := descriptorKey{d, item.Extension().Dialect, item.Parent}
	if c.descriptors[key] == nil {
		encoded := jsontext.Value("{}")
		for i := range d.Properties {
			encoded = appendMember(encoded, c.describe(item, d, d.Properties[i].Name, false))
		}
		if c.descriptors == nil {
			c.descriptors = map[descriptorKey]jsontext.Value{}
		}
		c.descriptors[key] = encoded
	}
	return c.descriptors[key]
}

// appendMember gives a copy of an object with one more member, which keeps the order
// of the declaration.
func appendMember(object jsontext.Value, descriptor *dto.PropertyDescriptorDTO) jsontext.Value {
	member, _ := encode(map[string]*dto.PropertyDescriptorDTO{descriptor.Name: descriptor}) // text and flags always encode
	if len(object) > len("{}") {
		member[0] = ','
		return slices.Concat(object[:len(object)-1], member)
	}
	return member
}

// describe tells of a declared or a dynamic property.
func (c *call) describe(item *workspace.Item, d *sdk.Descriptor, name string, marked bool) *dto.PropertyDescriptorDTO {
	e, p := item.Extension(), d.Property(name)
	dynamic := p == nil
	if dynamic {
		p = new(cmp.Or(d.Dynamic, &sdk.DynamicProperty{}).Named(name, marked))
	}
	descriptor := &dto.PropertyDescriptorDTO{
		Name: p.Name, DisplayName: p.Name, Description: p.Description, DefaultValue: defaultOf(p, e.Dialect), Required: p.Required,
		Sensitive: p.Sensitive || c.view.Catalog.IsSensitive(e, name), Dynamic: dynamic, SupportsEL: p.Expressions != sdk.NoExpressions,
		ExpressionLanguageScope: scopeDescription(p.Expressions), IdentifiesControllerService: p.Service, Dependencies: dependenciesOf(p),
	}
	choices := choicesOf(p)
	if p.Service != "" {
		descriptor.AllowableValues = []dto.AllowableValueEntity{}
		for _, service := range c.view.Visible(item.Parent) {
			if t, known := c.view.Catalog.Service(service.Extension().Type); known && slices.Contains(t.Provides, p.Service) {
				choices = append(choices, dto.AllowableValueDTO{Value: service.ID, DisplayName: service.Name()})
			}
		}
	}
	for _, choice := range choices {
		descriptor.AllowableValues = append(descriptor.AllowableValues, dto.AllowableValueEntity{AllowableValue: choice, CanRead: true})
	}
	return descriptor
}

func scopeDescription(scope sdk.ExpressionScope) string {
	switch scope {
	case sdk.EnvironmentScope:
		return "Environment variables"
	case sdk.FlowFileScope:
		return "Environment variables and FlowFile Attributes"
	}
	return "Not Supported"
}

func choicesOf(p *sdk.Property) (choices []dto.AllowableValueDTO) {
	allowed := p.Allowed
	if p.Kind == sdk.Boolean && len(allowed) == 0 && p.Expressions == sdk.NoExpressions {
		allowed = sdk.Choices("true", "false")
	}
	for _, choice := range allowed {
		choices = append(choices, dto.AllowableValueDTO{Value: choice.Value, DisplayName: choice.Value, Description: choice.Description})
	}
	return choices
}

func dependenciesOf(p *sdk.Property) (dependencies []dto.PropertyDependencyDTO) {
	for _, condition := range p.When {
		dependencies = append(dependencies, dto.PropertyDependencyDTO{PropertyName: condition.Property, DependentValues: condition.Values})
	}
	return dependencies
}

// updateSettings leaves alone each property that comes back as it was shown, so that
// a client can return all of an entity with its masks.
func (c *call) updateSettings(item *workspace.Item, in dto.Settings) error {
	e := item.Extension()
	d, _ := c.declarationOf(item)
	for _, name := range in.SensitiveDynamicPropertyNames {
		if c.view.Catalog.IsSensitive(e, name) {
			continue
		}
		if d.Dynamic == nil || !d.Dynamic.MayBeSensitive || d.Property(name) != nil {
			return refusal.Invalid.Errorf("The property %q of %s cannot be made sensitive.", name, d.Name())
		}
		e.SensitiveProperties = append(e.SensitiveProperties, name)
	}
	shown := c.properties(e, d)
	// Of two names for one property, the one that changes it counts.
	for name, value := range in.Properties {
		names := []string{name}
		if p := d.Property(name); p != nil {
			names = p.Names()
		}
		if was := shown[names[0]]; was == value || was != nil && value != nil && *was == *value {
			continue
		}
		if name == "" {
			return refusal.Invalid.Errorf("A property needs a name.")
		}
		maps.DeleteFunc(e.Properties, func(other string, _ *string) bool { return slices.Contains(names, other) })
		if e.Properties == nil {
			e.Properties = map[string]*string{}
		}
		if value != nil {
			e.Properties[name] = value
		} else if d.Property(name) == nil {
			e.SensitiveProperties = slices.DeleteFunc(e.SensitiveProperties, func(other string) bool { return other == name })
		}
	}
	assign(&e.Annotation, in.AnnotationData)
	return nil
}
