package flowxml

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// otherSettings holds, as JSON, what a template has no element for. NiFi passes over
// elements that it does not know.
const otherSettings = "runnelSettings"

// restater turns the objects of a flow definition into a template's elements. It
// takes each setting out of the object as it goes.
type restater struct {
	types func(name string) (*sdk.Descriptor, bool)
	ids   map[string]string
}

func replacementIDs(root *flow.Group) map[string]string {
	ids := map[string]string{}
	check := func(c *flow.Component) {
		if len(c.ID) != len(uuid.Nil.String()) || uuid.Validate(c.ID) != nil {
			ids[c.ID] = uuid.NewSHA1(uuid.NameSpaceURL, []byte(c.ID)).String()
		}
	}
	for g := range root.Walk() {
		check(&g.Component)
		for _, e := range g.Endpoints() {
			check(e.Component)
		}
		for _, s := range g.Services {
			check(&s.Component)
		}
		for _, c := range g.Connections {
			check(&c.Component)
		}
		for _, l := range g.Labels {
			check(&l.Component)
		}
		for _, remote := range g.RemoteGroups {
			check(&remote.Component)
		}
	}
	return ids
}

func (r restater) id(value any) any {
	if id, _ := value.(string); r.ids[id] != "" {
		return r.ids[id]
	}
	return value
}

func take(from members, key string) any {
	value := from[key]
	delete(from, key)
	return value
}

// move carries settings over under the same names.
func move(to, from members, keys ...string) {
	for _, key := range keys {
		to[key] = take(from, key)
	}
}

// forget drops settings that only have NiFi 2's default.
func forget(from members, defaults members) {
	for key, value := range defaults {
		if fmt.Sprint(from[key]) == fmt.Sprint(value) {
			delete(from, key)
		}
	}
}

// each restates a list of components, and keeps what restate leaves of them.
func (r restater) each(list any, restate func(to, from members)) (all []any) {
	items, _ := list.([]any)
	for _, item := range items {
		from := item.(members)
		to := members{"id": r.id(take(from, "identifier")), "parentGroupId": r.id(take(from, "groupIdentifier"))}
		move(to, from, "position", "versionedComponentId")
		restate(to, from)
		keepRest(to, from)
		all = append(all, to)
	}
	return all
}

func keepRest(to, from members) {
	delete(from, "componentType")
	delete(from, "instanceIdentifier")
	forget(from, members{"name": "", "comments": ""})
	if len(from) > 0 {
		rest, _ := json.Marshal(from) // it came from JSON
		to[otherSettings] = string(rest)
	}
}

// snippet restates the root group, whose own settings NiFi has no place for.
func (r restater) snippet(from members) members {
	to := r.contents(from)
	for _, key := range []string{"identifier", "name", "comments", "position"} {
		delete(from, key)
	}
	g := flow.NewGroup("", "")
	forget(from, members{
		"flowFileConcurrency": g.Concurrency, "flowFileOutboundPolicy": g.Outbound, "defaultFlowFileExpiration": g.Defaults.Expiration,
		"defaultBackPressureObjectThreshold": g.Defaults.MaxCount, "defaultBackPressureDataSizeThreshold": g.Defaults.MaxSize,
	})
	keepRest(to, from)
	return to
}

func (r restater) contents(from members) members {
	forget(from, members{"executionEngine": "INHERITED", "maxConcurrentTasks": 1, "statelessFlowTimeout": "1 min", "scheduledState": "ENABLED"})
	to := members{}
	for key, restate := range map[string]func(to, from members){
		"processors": r.processor, "controllerServices": r.service, "connections": r.connection, "inputPorts": port, "outputPorts": port,
		"funnels": func(_, _ members) {}, "labels": label, "processGroups": r.group, "remoteProcessGroups": r.remoteGroup,
	} {
		to[key] = r.each(take(from, key), restate)
	}
	return to
}

func (r restater) group(to, from members) {
	to["contents"], to["variables"] = r.contents(from), entries(take(from, "variables"))
	to["flowfileConcurrency"], to["flowfileOutboundPolicy"] = take(from, "flowFileConcurrency"), take(from, "flowFileOutboundPolicy")
	move(to, from, "name", "comments", "logFileSuffix",
		"defaultFlowFileExpiration", "defaultBackPressureObjectThreshold", "defaultBackPressureDataSizeThreshold")
}

func label(to, from members) {
	move(to, from, "label", "width", "height", "zIndex")
	to["style"] = entries(take(from, "style"))
}

func port(to, from members) {
	forget(from, members{"portFunction": "STANDARD"})
	move(to, from, "name", "comments", "type", "allowRemoteAccess", "concurrentlySchedulableTaskCount")
	to["state"] = scheduledState(from)
}

func scheduledState(from members) any {
	if state := take(from, "scheduledState"); state != "ENABLED" {
		return state
	}
	return "STOPPED"
}

func (r restater) connection(to, from members) {
	move(to, from, "name", "backPressureObjectThreshold", "backPressureDataSizeThreshold", "flowFileExpiration", "prioritizers",
		"loadBalanceStrategy", "loadBalanceCompression", "bends", "labelIndex", "zIndex")
	to["loadBalancePartitionAttribute"] = take(from, "partitioningAttribute")
	to["selectedRelationships"] = slices.DeleteFunc(take(from, "selectedRelationships").([]any), func(name any) bool { return name == "" })
	for _, key := range []string{"source", "destination"} {
		end := take(from, key).(members)
		to[key] = members{"id": r.id(end["id"]), "groupId": r.id(end["groupId"]), "type": end["type"], "name": end["name"]}
	}
}

func (r restater) remoteGroup(to, from members) {
	move(to, from, "name", "comments", "targetUri", "targetUris", "communicationsTimeout", "yieldDuration", "transportProtocol",
		"localNetworkInterface", "proxyHost", "proxyPort", "proxyUser", "proxyPassword")
	to["contents"] = members{"inputPorts": r.each(take(from, "inputPorts"), remotePort), "outputPorts": r.each(take(from, "outputPorts"), remotePort)}
}

func remotePort(to, from members) {
	to["groupId"], to["transmitting"] = take(to, "parentGroupId"), from["scheduledState"] == "RUNNING"
	delete(from, "remoteGroupId")
	if from["scheduledState"] != "DISABLED" {
		delete(from, "scheduledState")
	}
	if position, _ := to["position"].(members); maps.Equal(position, members{"x": json.Number("0"), "y": json.Number("0")}) {
		delete(to, "position")
	}
	move(to, from, "name", "comments", "targetId", "useCompression", "concurrentlySchedulableTaskCount")
	if batch, ok := from["batchSize"].(members); ok {
		to["batchSettings"] = members{"count": batch["count"], "size": batch["size"], "duration": batch["duration"]}
		delete(from, "batchSize")
	}
}
