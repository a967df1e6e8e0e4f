package api

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/sdk"
)

func typeRoutes() []*route {
	const named = "/{group}/{artifact}/{version}/{type}"
	return []*route{
		get("/flow/processor-types", auth.Viewer, "Lists the processor types", processorTypes).with("bundleGroupFilter", "bundleArtifactFilter", "type"),
		get("/flow/controller-service-types", auth.Viewer, "Lists the service types", serviceTypes).
			with("bundleGroupFilter", "bundleArtifactFilter", "typeFilter", "serviceType"),
		get("/flow/prioritizers", auth.Viewer, "Lists the prioritizers", func(c *call) (dto.PrioritizerTypesEntity, error) {
			return dto.PrioritizerTypesEntity{PrioritizerTypes: each(c, flow.Prioritizers(), func(_ *call, class string) dto.DocumentedTypeDTO {
				return documentType(&sdk.Descriptor{Type: class, Bundle: "nifi-standard-nar"})
			})}, nil
		}),
		get("/controller/registry-types", auth.Viewer, "Lists the registry types", func(*call) (dto.FlowRegistryClientTypesEntity, error) {
			return dto.FlowRegistryClientTypesEntity{FlowRegistryClientTypes: []dto.DocumentedTypeDTO{documentType(tracking.ClientType())}}, nil
		}),
		get("/flow/processor-definition"+named, auth.Viewer, "Describes a processor type", processorDefinition),
		get("/flow/controller-service-definition"+named, auth.Viewer, "Describes a service type", serviceDefinition),
	}
}

func bundleOf(d *sdk.Descriptor, dialect sdk.Dialect) *dto.BundleDTO {
	return new(dto.BundleDTO(cmp.Or(flow.BundleOf(d, dialect), flow.Bundle{Group: "default", Artifact: "unknown", Version: "unversioned"})))
}

func (c *call) bundleOf(t *sdk.ProcessorType) *dto.BundleDTO {
	return new(cmp.Or(dto.BundleDTO(c.view.Catalog.PluginOf(&t.Descriptor)), *bundleOf(&t.Descriptor, sdk.NiFi2)))
}

func documentType(d *sdk.Descriptor) dto.DocumentedTypeDTO {
	return dto.DocumentedTypeDTO{Type: d.Type, Bundle: bundleOf(d, sdk.NiFi2), Description: d.Description, Tags: d.Tags, Restricted: len(d.Needs) > 0}
}

func (c *call) passesFilters(t dto.DocumentedTypeDTO, typeFilter string) bool {
	passes := func(filter, value string) bool { return cmp.Or(c.QueryParam(filter), value) == value }
	return passes("bundleGroupFilter", t.Bundle.Group) && passes("bundleArtifactFilter", t.Bundle.Artifact) && passes(typeFilter, t.Type)
}

func processorTypes(c *call) (out dto.ProcessorTypesEntity, err error) {
	for _, t := range c.view.Catalog.Processors() {
		shown := documentType(&t.Descriptor)
		if shown.Bundle = c.bundleOf(t); c.passesFilters(shown, "type") {
			out.ProcessorTypes = append(out.ProcessorTypes, shown)
		}
	}
	return out, nil
}

func serviceAPIs(t *sdk.ServiceType) (apis []dto.ControllerServiceAPIDTO) {
	for _, api := range t.Provides {
		apis = append(apis, dto.ControllerServiceAPIDTO{Type: api, Bundle: bundleOf(&sdk.Descriptor{Bundle: "nifi-standard-services-api-nar"}, sdk.NiFi2)})
	}
	return apis
}

func serviceTypes(c *call) (out dto.ControllerServiceTypesEntity, err error) {
	for _, t := range c.view.Catalog.Services() {
		shown, api := documentType(&t.Descriptor), c.QueryParam("serviceType")
		if shown.ControllerServiceAPIs = serviceAPIs(t); c.passesFilters(shown, "typeFilter") && (api == "" || slices.Contains(t.Provides, api)) {
			out.ControllerServiceTypes = append(out.ControllerServiceTypes, shown)
		}
	}
	return out, nil
}

func scopeName(scope sdk.ExpressionScope) string { return cmp.Or(string(scope), "NONE") }

func define(d *sdk.Descriptor) dto.ControllerServiceDefinition {
	shown := dto.ControllerServiceDefinition{
		BundleDTO: *bundleOf(d, sdk.NiFi2), Type: d.Type, TypeDescription: d.Description, Tags: d.Tags, Restricted: len(d.Needs) > 0,
		PropertyDescriptors: map[string]dto.PropertyDescriptor{}, SupportsDynamicProperties: d.Dynamic != nil,
	}
	for i := range d.Properties {
		p := &d.Properties[i]
		property := dto.PropertyDescriptor{
			Name: p.Name, DisplayName: p.Name, Description: p.Description, DefaultValue: p.Default, AllowableValues: choicesOf(p),
			Required: p.Required, Sensitive: p.Sensitive, ExpressionLanguageScope: scopeName(p.Expressions), Dependencies: dependenciesOf(p),
		}
		if p.Service != "" {
			property.TypeProvidedByValue = &dto.DefinedType{Type: p.Service}
		}
		shown.PropertyDescriptors[p.Name] = property
	}
	if p := d.Dynamic; p != nil {
		shown.SupportsSensitiveDynamicProperties = p.MayBeSensitive
		shown.DynamicProperties = []dto.DynamicProperty{{Name: p.Name, Description: p.Description, ExpressionLanguageScope: scopeName(p.Expressions)}}
	}
	return shown
}

func processorDefinition(c *call) (out dto.ProcessorDefinition, err error) {
	t, err := c.view.Catalog.ProcessorOf(&flow.Extension{Type: c.param("type"), Bundle: flow.Bundle{Group: c.param("group"), Artifact: c.param("artifact"), Version: c.param("version")}})
	if err != nil {
		return out, refusal.NotFound.Wrap(err)
	}
	common := define(&t.Descriptor)
	common.BundleDTO = *c.bundleOf(t)
	d, timer, cron := &t.Descriptor, flow.NewProcessor("", "", ""), &flow.Processor{Strategy: flow.CronDriven}
	return dto.ProcessorDefinition{
		ControllerServiceDefinition: common, InputRequirement: inputRequirement(d), SupportsDynamicRelationships: d.Numbered != "" || d.Dynamic != nil && d.Dynamic.Routes,
		SupportedRelationships: each(c, d.Relationships, func(_ *call, r sdk.Relationship) dto.Relationship {
			return dto.Relationship{Name: r.Name, Description: r.Description}
		}),
		WritesAttributes: each(c, d.Writes, func(_ *call, a sdk.Attribute) dto.Attribute { return dto.Attribute(a) }),
		TriggerSerially:  d.Serial, TriggerWhenEmpty: d.WhenEmpty, SideEffectFree: !d.Effects,
		SupportedSchedulingStrategies: []string{string(timer.Strategy), string(cron.Strategy)}, DefaultSchedulingStrategy: string(timer.Strategy),
		DefaultSchedulingPeriodBySchedulingStrategy: map[string]string{string(timer.Strategy): scheduleOf(timer, d), string(cron.Strategy): scheduleOf(cron, d)},
		DefaultPenaltyDuration:                      timer.PenaltyDuration, DefaultYieldDuration: timer.YieldDuration, DefaultBulletinLevel: timer.BulletinLevel,
	}, nil
}

func serviceDefinition(c *call) (out dto.ControllerServiceDefinition, err error) {
	t, known := c.view.Catalog.Service(c.param("type"))
	if !known {
		return out, refusal.NotFound.Errorf("%s.", c.view.Catalog.Unknown(c.param("type")))
	}
	out = define(&t.Descriptor)
	out.ProvidedAPIImplementations = each(c, t.Provides, func(_ *call, api string) dto.DefinedType { return dto.DefinedType{Type: api} })
	return out, nil
}
