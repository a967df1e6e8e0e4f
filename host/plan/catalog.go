package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// Catalog is the types that flows can use. The zero Catalog is empty.
type Catalog struct {
	processors map[string]*sdk.ProcessorType
	services   map[string]*sdk.ServiceType
	// bundles has each version of each plugin. In processors are the newest.
	bundles map[flow.Bundle]*Catalog
	origins map[*sdk.Descriptor]flow.Bundle
}

// AddProcessors adds processor types, unless a name is taken.
func (c *Catalog) AddProcessors(types ...sdk.ProcessorType) error {
	for _, t := range types {
		if err := register(&c.processors, &t.Descriptor, &t); err != nil {
			return err
		}
	}
	return nil
}

// AddServices adds controller service types, unless a name is taken.
func (c *Catalog) AddServices(types ...sdk.ServiceType) error {
	for _, t := range types {
		if err := register(&c.services, &t.Descriptor, &t); err != nil {
			return err
		}
	}
	return nil
}

func register[T any](index *map[string]*T, d *sdk.Descriptor, t *T) error {
	if *index == nil {
		*index = map[string]*T{}
	}
	for _, full := range append([]string{d.Type}, d.EarlierTypes...) {
		for _, name := range []string{full, full[strings.LastIndexByte(full, '.')+1:]} {
			if other, taken := (*index)[name]; taken && other != t {
				return fmt.Errorf("there is already a type named %s", name)
			}
			(*index)[name] = t
		}
	}
	return nil
}

// Processor finds a type by its full name, an earlier one, or the last part of either.
func (c *Catalog) Processor(name string) (*sdk.ProcessorType, bool) {
	t, ok := c.processors[name]
	return t, ok
}

// Service finds a controller service type, by the same names.
func (c *Catalog) Service(name string) (*sdk.ServiceType, bool) {
	t, ok := c.services[name]
	return t, ok
}

// Descriptor finds a processor's or service's declaration, by the same names.
func (c *Catalog) Descriptor(name string) (*sdk.Descriptor, bool) {
	if t, ok := c.processors[name]; ok {
		return &t.Descriptor, true
	}
	if t, ok := c.services[name]; ok {
		return &t.Descriptor, true
	}
	return nil, false
}

// Processors lists the processor types by their short names.
func (c *Catalog) Processors() []*sdk.ProcessorType {
	types := slices.Collect(maps.Values(c.processors))
	for _, version := range c.bundles {
		types = slices.AppendSeq(types, maps.Values(version.processors))
	}
	slices.SortFunc(types, func(a, b *sdk.ProcessorType) int {
		return cmp.Or(strings.Compare(a.Name(), b.Name()), strings.Compare(c.origins[&a.Descriptor].Version, c.origins[&b.Descriptor].Version))
	})
	return slices.Compact(types)
}

// Services lists the controller service types by their short names.
func (c *Catalog) Services() []*sdk.ServiceType {
	types := slices.SortedFunc(maps.Values(c.services), func(a, b *sdk.ServiceType) int {
		return strings.Compare(a.Name(), b.Name())
	})
	return slices.Compact(types)
}

// Unknown says that there is no such type, and which one may have been meant.
func (c *Catalog) Unknown(name string) string {
	message := "Runnel has no type " + name
	if strings.Contains(name, ".") {
		return message
	}
	return message + suggest.Hint(name, slices.Concat(slices.Sorted(maps.Keys(c.processors)), slices.Sorted(maps.Keys(c.services))))
}

// Prefer makes the value under one of a property's names the one that counts, by
// removing those under its other names.
func (c *Catalog) Prefer(e *flow.Extension, name string) {
	if d, ok := c.Descriptor(e.Type); ok && d.Property(name) != nil {
		names := d.Property(name).Names()
		maps.DeleteFunc(e.Properties, func(other string, _ *string) bool { return other != name && slices.Contains(names, other) })
	}
}
