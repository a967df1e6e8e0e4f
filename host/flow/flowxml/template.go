package flowxml

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow/flowjson"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

func template(e *element) *tree.Node {
	document, root := newObject(e), newObject(e)
	for _, child := range e.children {
		switch child.name {
		case "snippet":
			fillFromTemplate(root, child)
		case "name":
			root.keep(child)
		case "description":
			root.set("comments", text(child, child.text))
		case "groupId":
			root.set("identifier", text(child, child.text))
		case "encoding-version":
		default:
			document.keep(child)
		}
	}
	document.set("flowContents", root.node)
	return document.node
}

// fillFromTemplate restates any component of a template, as no name has two meanings.
func fillFromTemplate(o *object, e *element) {
	for _, child := range e.children {
		switch child.name {
		case "config", "contents":
			fillFromTemplate(o, child)
		case "processors", "controllerServices", "connections", "inputPorts", "outputPorts", "funnels", "labels",
			"processGroups", "remoteProcessGroups":
			if len(child.children) > 0 {
				component := newObject(child)
				fillFromTemplate(component, child)
				o.add(child.name, component.node)
			}
		case "selectedRelationships", "autoTerminatedRelationships", "retriedRelationships", "prioritizers", "bends":
			o.add(child.name, generic(child))
		case "properties", "style", "variables":
			for _, entry := range child.children {
				o.put(child.name, entry.textOf("key"), valueOf(entry))
			}
		default:
			templateSetting(o, child)
		}
	}
}

func templateSetting(o *object, e *element) {
	switch e.name {
	case "descriptors":
		for _, entry := range e.children {
			value := entry.child("value")
			describe(o, entry, entry.textOf("key"), value.textOf("sensitive") == "true", value.textOf("identifiesControllerService") != "")
		}
	case "sensitiveDynamicPropertyNames":
		describe(o, e, e.text, true, false)
	case "relationships":
		if e.textOf("autoTerminate") == "true" {
			o.add("autoTerminatedRelationships", text(e, e.textOf("name")))
		}
		if e.textOf("retry") == "true" {
			o.add("retriedRelationships", text(e, e.textOf("name")))
		}
	case "source", "destination":
		for _, child := range e.children {
			o.put(e.name, child.name, text(child, child.text))
		}
	case "parameterContext":
		o.set("parameterContextName", text(e, e.child("component").textOf("name")))
	case "transmitting":
		if e.text == "true" && o.members["scheduledState"] == nil {
			o.set("scheduledState", text(e, "RUNNING"))
		}
	case otherSettings:
		if settings, err := flowjson.Parse([]byte(e.text)); err == nil && settings.Kind == tree.Map {
			for _, setting := range settings.Items {
				setting.Place = e.Place
				o.set(setting.Key, setting)
			}
		} else {
			o.keep(e)
		}
	case "lossTolerant":
		if e.text != "false" {
			o.keep(e)
		}
	default:
		if !isStatus(e.name) {
			o.keep(e)
		}
	}
}

func describe(o *object, at *element, property string, sensitive, service bool) {
	descriptor := newObject(at)
	if sensitive {
		descriptor.set("sensitive", text(at, "true"))
	}
	if service {
		descriptor.set("identifiesControllerService", text(at, "true"))
	}
	o.put("propertyDescriptors", property, descriptor.node)
}

// isStatus knows the elements that tell of a running NiFi or of a type, and set nothing.
func isStatus(name string) bool {
	switch name {
	case "parentGroupId", "groupId", "parent", "uri", "validationErrors", "validationStatus", "referencingComponents",
		"loadBalanceStatus", "availableRelationships", "connected", "exists", "targetRunning", "targetSecure", "flowRefreshed",
		"authorizationIssues", "defaultConcurrentTasks", "defaultSchedulingPeriod", "persistsState", "restricted", "deprecated",
		"extensionMissing", "multipleVersionsAvailable", "executionNodeRestricted", "inputRequirement", "description", "customUiUrl":
		return true
	}
	counts := []string{"runningCount", "stoppedCount", "invalidCount", "disabledCount", "upToDateCount", "locallyModifiedCount",
		"staleCount", "locallyModifiedAndStaleCount", "syncFailureCount"}
	return strings.HasPrefix(name, "supports") || strings.HasSuffix(name, "PortCount") || slices.Contains(counts, name)
}
