package plan

import (
	"errors"
	"fmt"
	"maps"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// PluginGroup is the group of every plugin's bundle.
const PluginGroup = "runnel.plugins"

// Version is one version of a plugin.
type Version struct {
	Bundle flow.Bundle
	Types  []*sdk.ProcessorType
}

// With gives a copy of a catalog that has no plugins, with some, oldest first. Only
// versions of one plugin may share a type's name.
func (c *Catalog) With(versions []Version) (*Catalog, error) {
	with := &Catalog{processors: map[string]*sdk.ProcessorType{}, services: c.services, bundles: map[flow.Bundle]*Catalog{}, origins: map[*sdk.Descriptor]flow.Bundle{}}
	maps.Copy(with.processors, c.processors)
	for _, version := range versions {
		own := &Catalog{}
		for _, t := range version.Types {
			if err := register(&own.processors, &t.Descriptor, t); err != nil {
				return nil, err
			}
			with.origins[&t.Descriptor] = version.Bundle
		}
		for name, t := range own.processors {
			if other, taken := with.Descriptor(name); taken && with.origins[other].Artifact != version.Bundle.Artifact {
				return nil, fmt.Errorf("there is already a type named %s", name)
			}
			with.processors[name] = t
		}
		with.bundles[version.Bundle] = own
	}
	return with, nil
}

// PluginOf gives the bundle of a plugin's type, or else the zero Bundle.
func (c *Catalog) PluginOf(d *sdk.Descriptor) flow.Bundle { return c.origins[d] }

// ProcessorOf finds a processor's type, in the version that its bundle names if it is a plugin's.
func (c *Catalog) ProcessorOf(e *flow.Extension) (*sdk.ProcessorType, error) {
	t := c.processors[e.Type]
	if t == nil {
		return nil, errors.New(c.Unknown(e.Type))
	}
	if _, versioned := c.origins[&t.Descriptor]; !versioned || e.Bundle.Group != PluginGroup {
		return t, nil
	}
	if version := c.bundles[e.Bundle]; version != nil && version.processors[e.Type] != nil {
		return version.processors[e.Type], nil
	}
	return nil, fmt.Errorf("there is no version %s of the plugin %s with the type %s", e.Bundle.Version, e.Bundle.Artifact, e.Type)
}

// DescriptorOf is Descriptor, for the version that a component names if there is that.
func (c *Catalog) DescriptorOf(e *flow.Extension) (*sdk.Descriptor, bool) {
	if version := c.bundles[e.Bundle]; version != nil && version.processors[e.Type] != nil {
		return &version.processors[e.Type].Descriptor, true
	}
	return c.Descriptor(e.Type)
}
