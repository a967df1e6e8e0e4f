package flowxml

import (
	"maps"
	"slices"

	"github.com/runnelhq/runnel/sdk"
)

// anyService marks a reference to a service. NiFi only asks whether there is a mark.
const anyService = "org.apache.nifi.controller.ControllerService"

func (r restater) processor(to, from members) {
	config := members{}
	notes := r.extension(to, config, from)
	to["config"], to["state"], to["style"] = config, scheduledState(from), entries(take(from, "style"))
	move(config, from, "schedulingStrategy", "schedulingPeriod", "concurrentlySchedulableTaskCount", "penaltyDuration", "yieldDuration",
		"retryCount", "backoffMechanism", "maxBackoffPeriod", "executionNode", "runDurationMillis", "retriedRelationships", "lossTolerant")
	// NiFi 1 has the event-driven strategy that the note is for.
	if schedule, _ := notes["schedule"].(members); schedule != nil && schedule["period"] != "" {
		config["schedulingStrategy"], config["schedulingPeriod"] = schedule["strategy"], schedule["period"]
		delete(notes, "schedule")
	}
	keepNotes(from, notes)

	terminated, retried := setOf(take(from, "autoTerminatedRelationships")), setOf(config["retriedRelationships"])
	all := maps.Clone(terminated)
	maps.Copy(all, retried)
	var relationships []any
	for _, name := range slices.Sorted(maps.Keys(all)) {
		relationships = append(relationships, members{"name": name, "autoTerminate": terminated[name], "retry": retried[name]})
	}
	to["relationships"] = relationships
}

func setOf(list any) map[string]bool {
	set := map[string]bool{}
	for _, name := range list.([]any) {
		set[name.(string)] = true
	}
	return set
}

func (r restater) service(to, from members) {
	keepNotes(from, r.extension(to, to, from))
	to["state"] = take(from, "scheduledState")
	forget(from, members{"controllerServiceApis": []any{}})
}

func keepNotes(from, notes members) {
	if len(notes) > 0 {
		from["runnel"] = notes
	}
}

// extension restates what processors and services share, and gives the notes on
// what NiFi cannot say.
func (r restater) extension(to, config, from members) (notes members) {
	typeName, _ := from["type"].(string)
	move(to, from, "name", "type", "bundle")
	move(config, from, "comments", "annotationData", "bulletinLevel")
	r.properties(config, from, typeName)

	if notes, _ = take(from, "runnel").(members); notes == nil {
		notes = members{}
	}
	// With no bundle, a component of a template is NiFi 1's, and one of a definition NiFi 2's.
	if maps.Equal(to["bundle"].(members), members{"group": "default", "artifact": "unknown", "version": "unversioned"}) {
		if delete(to, "bundle"); take(notes, "dialect") == nil {
			notes["dialect"] = 2
		}
	}
	return notes
}

func (r restater) properties(config, from members, typeName string) {
	var declaration *sdk.Descriptor
	if r.types != nil {
		declaration, _ = r.types(typeName)
	}
	values, described := take(from, "properties").(members), take(from, "propertyDescriptors").(members)
	descriptors := members{}
	var sensitiveDynamic []any
	for _, name := range slices.Sorted(maps.Keys(described)) {
		given, descriptor := described[name].(members), members{"name": name}
		if given["identifiesControllerService"] == true {
			descriptor["identifiesControllerService"], values[name] = anyService, r.id(values[name])
		}
		if given["sensitive"] == true {
			descriptor["sensitive"] = true
			if declaration != nil && declaration.Property(name) == nil {
				sensitiveDynamic = append(sensitiveDynamic, name)
			}
		}
		descriptors[name] = descriptor
	}
	config["properties"], config["descriptors"], config["sensitiveDynamicPropertyNames"] = entries(values), entries(descriptors), sensitiveDynamic
}
