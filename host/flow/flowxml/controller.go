package flowxml

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// controller restates a flow.xml as a flow.json.
func controller(e *element) *tree.Node {
	names := contextNames{}
	if contexts := e.child("parameterContexts"); contexts != nil {
		for _, context := range contexts.children {
			names[context.textOf("id")] = context.textOf("name")
		}
	}
	document := newObject(e)
	for _, child := range e.children {
		switch child.name {
		case "rootGroup":
			document.set("rootGroup", names.component(child))
		case "controllerServices", "parameterContexts", "reportingTasks", "registries", "parameterProviders":
			for _, item := range child.children {
				document.add(child.name, names.component(item))
			}
		case "encoding-version":
		default:
			document.keep(child)
		}
	}
	keepTemplates(document, e.child("rootGroup"))
	return document.node
}

// keepTemplates keeps the templates stored in groups as XML. They are no part of
// the running flow, and each can be saved as a file and read.
func keepTemplates(document *object, group *element) {
	if group == nil {
		return
	}
	for _, child := range group.children {
		switch child.name {
		case "template":
			document.add("templates", text(child, strings.ReplaceAll(string(child.source), "\r\n", "\n")))
		case "processGroup":
			keepTemplates(document, child)
		}
	}
}

// contextNames gives the names of parameter contexts, which flow.xml refers to by ID.
type contextNames map[string]string

func (names contextNames) component(e *element) *tree.Node {
	o := newObject(e)
	for _, child := range e.children {
		switch child.name {
		case "processor", "controllerService", "connection", "inputPort", "outputPort", "funnel", "label",
			"processGroup", "remoteProcessGroup", "parameter":
			o.add(child.name+"s", names.component(child))
		case "parameterContextId":
			o.set("parameterContextName", text(child, cmp.Or(names[child.text], child.text)))
		case "inheritedParameterContextId":
			o.add("inheritedParameterContexts", text(child, cmp.Or(names[child.text], child.text)))
		case "value":
			if e.name == "label" {
				o.set("label", text(child, child.text))
			} else {
				o.set("value", text(child, child.text))
			}
		case "styles":
			for _, style := range child.children {
				o.put("style", style.textOf("name"), text(style, style.text))
			}
		case "bendPoints":
			for _, point := range child.children {
				o.add("bends", generic(point))
			}
		case "size":
			for _, side := range child.children {
				o.keep(side)
			}
		default:
			controllerSetting(o, child)
		}
	}
	return o.node
}

func controllerSetting(o *object, e *element) {
	switch e.name {
	case "property":
		o.put("properties", e.textOf("name"), valueOf(e))
		if strings.HasPrefix(e.textOf("value"), "enc{") {
			describe(o, e, e.textOf("name"), true, false)
		}
	case "variable":
		o.put("variables", e.textOf("name"), valueOf(e))
	case "autoTerminatedRelationship", "retriedRelationship":
		o.add(e.name+"s", generic(e))
	case "relationship":
		o.add("selectedRelationships", generic(e))
	case "queuePrioritizerClass":
		o.add("prioritizers", generic(e))
	case "sourceId", "sourceGroupId", "sourceType":
		o.put("source", memberName(e.name, "source"), generic(e))
	case "destinationId", "destinationGroupId", "destinationType":
		o.put("destination", memberName(e.name, "destination"), generic(e))
	case "batchCount", "batchSize", "batchDuration":
		key := memberName(e.name, "batch")
		o.put("batchSize", key, typed(key, generic(e)))
	case "enabled":
		if e.text == "true" {
			o.set("scheduledState", text(e, "ENABLED"))
		}
	case "runDurationNanos":
		millis := e.text
		if nanos, err := strconv.ParseInt(e.text, 10, 64); err == nil {
			millis = strconv.FormatInt(time.Duration(nanos).Milliseconds(), 10)
		}
		o.set("runDurationMillis", text(e, millis))
	case "lossTolerant", "transmitting":
		if e.text != "false" {
			o.keep(e)
		}
	case "template":
	default:
		o.keep(e)
	}
}

// memberName turns sourceGroupId into groupId.
func memberName(name, prefix string) string {
	rest := name[len(prefix):]
	return strings.ToLower(rest[:1]) + rest[1:]
}
