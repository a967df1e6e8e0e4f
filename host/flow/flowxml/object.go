package flowxml

import (
	"bytes"
	"strings"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// object builds a JSON object from elements.
type object struct {
	node    *tree.Node
	members map[string]*tree.Node
}

func newObject(at *element) *object {
	return &object{&tree.Node{Place: at.Place, Kind: tree.Map}, map[string]*tree.Node{}}
}

// set adds a member, or replaces it.
func (o *object) set(key string, value *tree.Node) {
	value.Key = key
	if old := o.members[key]; old != nil {
		*old = *value
		return
	}
	o.members[key] = value
	o.node.Items = append(o.node.Items, value)
}

// add appends to a member that is a list.
func (o *object) add(key string, item *tree.Node) {
	o.collect(key, tree.List, item)
}

// put adds an entry to a member that is a map.
func (o *object) put(key, name string, value *tree.Node) {
	value.Key = name
	o.collect(key, tree.Map, value)
}

func (o *object) collect(key string, kind tree.Kind, item *tree.Node) {
	if old := o.members[key]; old == nil || old.Kind != kind {
		o.set(key, &tree.Node{Place: item.Place, Kind: kind})
	}
	o.members[key].Items = append(o.members[key].Items, item)
}

// keep carries an element over under its name in JSON. Repeated ones make a list.
func (o *object) keep(e *element) {
	key, value := jsonName(e.name), generic(e)
	if old := o.members[key]; old == nil {
		o.set(key, typed(key, value))
	} else {
		if old.Kind != tree.List {
			o.add(key, new(*old))
		}
		o.add(key, value)
	}
}

func generic(e *element) *tree.Node {
	if len(e.children) == 0 {
		if strings.TrimSpace(e.text) == "" && bytes.ContainsAny(e.source, "\r\n") {
			return &tree.Node{Place: e.Place} // an empty container, indented
		}
		return text(e, e.text)
	}
	o := newObject(e)
	for _, child := range e.children {
		o.keep(child)
	}
	return o.node
}

func text(at *element, value string) *tree.Node {
	return &tree.Node{Place: at.Place, Kind: tree.Text, Text: value}
}

// valueOf is the <value> of an entry, or null if it has none.
func valueOf(entry *element) *tree.Node {
	if value := entry.child("value"); value != nil {
		return text(value, value.text)
	}
	return &tree.Node{Place: entry.Place}
}

// typed marks the numbers and booleans among settings that the model does not name.
func typed(key string, n *tree.Node) *tree.Node {
	switch key {
	case "concurrentlySchedulableTaskCount", "proxyPort", "count", "useCompression", "provided", "synchronized",
		"maxTimerDrivenThreadCount", "maxEventDrivenThreadCount":
		if n.Kind == tree.Text {
			n.Kind = tree.KindOf(n.Text)
		}
	}
	return n
}

func jsonName(name string) string {
	switch name {
	case "id":
		return "identifier"
	case "comment":
		return "comments"
	case "class":
		return "type"
	case "state":
		return "scheduledState"
	case "maxConcurrentTasks":
		return "concurrentlySchedulableTaskCount"
	case "penalizationPeriod":
		return "penaltyDuration"
	case "yieldPeriod":
		return "yieldDuration"
	case "flowfileConcurrency":
		return "flowFileConcurrency"
	case "flowfileOutboundPolicy":
		return "flowFileOutboundPolicy"
	case "maxWorkQueueSize":
		return "backPressureObjectThreshold"
	case "maxWorkQueueDataSize":
		return "backPressureDataSizeThreshold"
	case "loadBalancePartitionAttribute":
		return "partitioningAttribute"
	case "versionControlInformation":
		return "versionedFlowCoordinates"
	case "batchSettings":
		return "batchSize"
	case "url":
		return "targetUri"
	case "urls":
		return "targetUris"
	case "timeout":
		return "communicationsTimeout"
	case "networkInterface":
		return "localNetworkInterface"
	case "parameterProviderId":
		return "parameterProvider"
	case "isSynchronized":
		return "synchronized"
	}
	return name
}
