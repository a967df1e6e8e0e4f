package flowdiff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

func (c *comparison) extension(a, b *flow.Extension) (typeA, typeB declaration) {
	typeA = c.declared(a.Type)
	if typeB = typeA; a.Type != b.Type {
		if typeB = c.declared(b.Type); !typeA.sameType(typeB) {
			c.changed("Component Type Changed", local, "The type", a.Type, b.Type)
		}
	}
	if a.Bundle != (flow.Bundle{}) && b.Bundle != (flow.Bundle{}) {
		setting(c, "Component Bundle Changed", environmental, "The bundle", a.Bundle, b.Bundle)
	}
	setting(c, otherSetting, local, "The dialect", a.Dialect, b.Dialect)
	c.state(a.State, b.State)
	setting(c, "Bulletin Level Changed", local, "The bulletin level", a.BulletinLevel, b.BulletinLevel)
	setting(c, "Annotation Data (Advanced UI Configuration) Changed", local, "The annotation data", a.Annotation, b.Annotation)

	if !maps.EqualFunc(a.Properties, b.Properties, sameValue) ||
		!slices.Equal(a.SensitiveProperties, b.SensitiveProperties) || !slices.Equal(a.ServiceProperties, b.ServiceProperties) {
		before, after := propertiesOf(a, typeA, c.a.in), propertiesOf(b, typeB, c.b.in)
		for _, name := range keys(before.byName, after.byName) {
			c.property(name, before.get(name), after.get(name))
		}
	}
	return typeA, typeB
}

func sameValue(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }

// property is a property's value, whatever the spelling.
type property struct {
	value *string
	// rank is that of the name that gave the value.
	rank     int
	declared *sdk.Property
	// refers means that the value stands for a service, which may not be in the flow.
	sensitive, refers bool
	service           *flow.Service
}

type properties struct {
	extension *flow.Extension
	declaration
	in *place
	// byName is by current name.
	byName map[string]property
}

func propertiesOf(e *flow.Extension, d declaration, in *place) properties {
	all := properties{e, d, in, make(map[string]property, len(e.Properties))}
	update := func(name string, change func(p *property, rank int)) {
		declared, rank := d.property(name)
		if declared != nil {
			name = declared.Name
		}
		p := all.byName[name]
		p.declared = declared
		change(&p, rank)
		all.byName[name] = p
	}
	for name, value := range e.Properties {
		if value != nil {
			update(name, func(p *property, rank int) {
				if p.value == nil || rank < p.rank {
					p.value, p.rank = value, rank
				}
			})
		}
	}
	for _, name := range e.SensitiveProperties {
		update(name, func(p *property, _ int) { p.sensitive = true })
	}
	for _, name := range e.ServiceProperties {
		update(name, func(p *property, _ int) { p.refers = true })
	}
	return all
}

// get completes a property with its declaration and the service that it means.
func (all properties) get(name string) property {
	p, given := all.byName[name]
	if !given {
		p.declared, _ = all.property(name)
	}
	if p.declared != nil {
		p.declare(all.extension.Dialect)
	}
	switch {
	case p.value == nil:
	case p.refers:
		p.service = all.in.services().Find(*p.value)
	default:
		p.service = all.in.services().ByID(*p.value)
	}
	if p.service != nil {
		p.value, p.refers = &p.service.ID, true
	}
	return p
}

func (p *property) declare(dialect sdk.Dialect) {
	d := p.declared
	p.sensitive, p.refers = p.sensitive || d.Sensitive, p.refers || d.Service != ""
	if p.value == nil {
		if dialect == sdk.NiFi1 && d.NiFi1Default != "" {
			p.value = &d.NiFi1Default
		} else if d.Default != "" {
			p.value = &d.Default
		}
		return
	}
	for i, choice := range d.Allowed {
		if slices.Contains(choice.Aliases, *p.value) {
			p.value = &d.Allowed[i].Value
		}
	}
}

func (p property) shown() any {
	if p.service != nil {
		return cmp.Or(p.service.Name, p.service.ID)
	}
	return p.value
}

func (p property) secret() bool { return p.sensitive || isEncrypted(p.value) }

func isEncrypted(value *string) bool { return value != nil && strings.HasPrefix(*value, "enc{") }

func (p property) parameterized() bool {
	if p.value == nil {
		return false
	}
	_, sole := expr.SoleReference(*p.value)
	return sole
}

func (c *comparison) property(name string, a, b property) {
	if a.sensitive != b.sensitive {
		c.changed("Property Sensitivity Changed", local, "The sensitivity of property "+show(name), a.sensitive, b.sensitive)
	}
	if sameValue(a.value, b.value) {
		if a.value != nil && a.refers != b.refers {
			c.changed(otherSetting, environmental, "Whether property "+show(name)+" refers to a service", a.refers, b.refers)
		}
		return
	}
	changeType, verb := "Property Value Changed", "changed"
	switch {
	case b.parameterized() && !a.parameterized():
		changeType = "Property Parameterized"
	case a.parameterized() && !b.parameterized():
		changeType = "Property Parameterization Removed"
	case a.value == nil:
		changeType, verb = "Property Added", "was set"
	case b.value == nil:
		changeType, verb = "Property Removed", "was unset"
	}
	// A version holds no secrets, and each installation has its own outside services.
	outside := func(p property) bool { return p.refers && p.value != nil && p.service == nil && !p.parameterized() }
	switch {
	case a.secret() || b.secret():
		c.report(changeType, importance(a.unversioned() && b.unversioned()), "Sensitive property %s %s", show(name), verb)
	case a.value == nil:
		c.report(changeType, local, "Property %s was set to %s", show(name), show(b.shown()))
	default:
		c.changed(changeType, importance(outside(a) && outside(b)), "Property "+show(name), a.shown(), b.shown())
	}
}

// unversioned says whether a version would hold no value for it.
func (p property) unversioned() bool { return p.value == nil || p.secret() && !p.parameterized() }
