package flowjson

import (
	"encoding/json"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// notesKey holds what NiFi 2 has no way to say. NiFi passes over keys it does not know.
const notesKey = "runnel"

// noDelay is NiFi's Run Schedule for "whenever there is work".
const noDelay = "0 sec"

// unknownBundle is NiFi's own spelling of "none"; it then finds the bundle by type.
func unknownBundle() flow.Bundle {
	return flow.Bundle{Group: "default", Artifact: "unknown", Version: "unversioned"}
}

func componentFields(c *flow.Component) tree.Fields {
	return make(tree.Fields, 0, 24).
		With("identifier", &c.ID).
		With("name", &c.Name).
		With("comments", &c.Comments).
		With("position", &c.Position)
}

func groupFields(g *flow.Group) tree.Fields {
	return componentFields(&g.Component).
		With("parameterContextName", &g.ParameterContext).
		With("variables", &g.Variables).
		With("flowFileConcurrency", (*string)(&g.Concurrency)).
		With("flowFileOutboundPolicy", (*string)(&g.Outbound)).
		With("defaultBackPressureObjectThreshold", &g.Defaults.MaxCount).
		With("defaultBackPressureDataSizeThreshold", &g.Defaults.MaxSize).
		With("defaultFlowFileExpiration", &g.Defaults.Expiration)
}

func extensionFields(e *flow.Extension) tree.Fields {
	return componentFields(&e.Component).
		With("type", &e.Type).
		With("properties", &e.Properties).
		With("annotationData", &e.Annotation).
		With("bulletinLevel", &e.BulletinLevel)
}

func bundleFields(b *flow.Bundle) tree.Fields {
	return tree.Fields{}.With("group", &b.Group).With("artifact", &b.Artifact).With("version", &b.Version)
}

func processorFields(p *flow.Processor) tree.Fields {
	return extensionFields(&p.Extension).
		With("schedulingStrategy", (*string)(&p.Strategy)).
		With("schedulingPeriod", &p.Schedule).
		With("concurrentlySchedulableTaskCount", &p.ConcurrentTasks).
		With("penaltyDuration", &p.PenaltyDuration).
		With("yieldDuration", &p.YieldDuration).
		With("autoTerminatedRelationships", &p.AutoTerminated).
		With("retriedRelationships", &p.Retry.Relationships).
		With("retryCount", &p.Retry.Count).
		With("backoffMechanism", (*string)(&p.Retry.Backoff)).
		With("maxBackoffPeriod", &p.Retry.MaxBackoff).
		With("executionNode", (*string)(&p.ExecutionNode)).
		With("runDurationMillis", &p.RunDurationMillis).
		With("style", &p.Style)
}

func connectionFields(c *flow.Connection) tree.Fields {
	return componentFields(&c.Component).
		With("selectedRelationships", &c.Relationships).
		With("backPressureObjectThreshold", &c.MaxCount).
		With("backPressureDataSizeThreshold", &c.MaxSize).
		With("flowFileExpiration", &c.Expiration).
		With("prioritizers", &c.Prioritizers).
		With("loadBalanceStrategy", (*string)(&c.LoadBalance.Strategy)).
		With("partitioningAttribute", &c.LoadBalance.Attribute).
		With("loadBalanceCompression", (*string)(&c.LoadBalance.Compression)).
		With("bends", &c.Bends).
		With("labelIndex", &c.LabelIndex).
		With("zIndex", &c.ZIndex)
}

func portFields(p *flow.Port) tree.Fields {
	return componentFields(&p.Component).With("allowRemoteAccess", &p.Public)
}

func labelFields(l *flow.Label) tree.Fields {
	return componentFields(&l.Component).
		With("label", &l.Text).
		With("width", &l.Width).
		With("height", &l.Height).
		With("style", &l.Style).
		With("zIndex", &l.ZIndex)
}

func remoteGroupFields(r *flow.RemoteGroup) tree.Fields {
	return componentFields(&r.Component).With("targetUris", &r.TargetURIs)
}

func contextFields(c *flow.ParameterContext) tree.Fields {
	return tree.Fields{}.With("name", &c.Name).With("description", &c.Description).With("inheritedParameterContexts", &c.Inherits)
}

func parameterFields(p *flow.Parameter) tree.Fields {
	return tree.Fields{}.With("name", &p.Name).With("description", &p.Description).With("value", &p.Value).With("sensitive", &p.Sensitive)
}

// The parts of a file that are not components.
const (
	kindFlow      flow.Kind = "FLOW"
	kindContext   flow.Kind = "PARAMETER_CONTEXT"
	kindParameter flow.Kind = "PARAMETER"
)

// defaultExtra gives NiFi's defaults for the settings that the model does not name.
// Reading leaves them out, and writing puts them back.
func defaultExtra(kind flow.Kind) object {
	one := json.Number("1")
	switch kind {
	case kindFlow:
		return object{"flowEncodingVersion": "1.0", "latest": false, "externalControllerServices": object{}, "parameterProviders": object{}}
	case kindParameter:
		return object{"provided": false}
	case flow.KindGroup:
		return object{"executionEngine": "INHERITED", "maxConcurrentTasks": one, "statelessFlowTimeout": "1 min", "scheduledState": "ENABLED"}
	case flow.KindService:
		return object{"controllerServiceApis": []any{}}
	case flow.KindInput, flow.KindOutput:
		return object{"concurrentlySchedulableTaskCount": one, "portFunction": "STANDARD"}
	case flow.KindRemoteInput, flow.KindRemoteOutput:
		return object{"concurrentlySchedulableTaskCount": one, "useCompression": false}
	case flow.KindRemoteGroup:
		return object{"communicationsTimeout": "30 sec", "yieldDuration": "10 sec", "transportProtocol": "RAW"}
	}
	return object{}
}

type object = map[string]any
