package flowdiff

import (
	"reflect"

	"github.com/runnelhq/runnel/host/flow"
)

// coordinates is the setting that ties a group to a flow in a registry.
const coordinates = "versionedFlowCoordinates"

// extra compares the settings that the model does not name. It shows the values
// only of those that are known to hold no secret.
func (c *comparison) extra(a, b flow.Extra, weight importance) {
	for _, key := range keys(a, b) {
		if key == "instanceIdentifier" || key == "versionedComponentId" || reflect.DeepEqual(a[key], b[key]) {
			continue
		}
		own := weight
		switch key {
		case "logFileSuffix", "proxyPassword", "controllerServiceApis", "externalControllerServiceReferences", "source", "destination", "targetUri":
			own = environmental
		case coordinates:
			own = importance(c.a.parent == nil || sameVersion(a[key], b[key]))
		}
		if changeType := extraType(key); changeType != "" {
			c.changed(changeType, own, "Setting "+show(key), a[key], b[key])
		} else if key == coordinates {
			c.report("Versioned Flow Coordinates Changed", own, "Its place in a flow registry changed")
		} else {
			c.report(otherSetting, own, "Setting %s changed", show(key))
		}
	}
}

// sameVersion says whether two sets of coordinates differ only in where the registry is.
func sameVersion(a, b any) bool {
	before, _ := a.(map[string]any)
	after, _ := b.(map[string]any)
	for _, key := range []string{"bucketId", "flowId", "version"} {
		if !reflect.DeepEqual(before[key], after[key]) {
			return false
		}
	}
	return before != nil && after != nil
}

func extraType(key string) string {
	switch key {
	case "concurrentlySchedulableTaskCount", "maxConcurrentTasks":
		return "Concurrent Tasks Changed"
	case "scheduledState":
		return "Scheduled State Changed"
	case "portFunction":
		return "Port Function Changed"
	case "executionEngine":
		return "Execution Engine Changed"
	case "statelessFlowTimeout":
		return "Timeout Changed"
	case "logFileSuffix":
		return "Log File Suffix Changed"
	case "yieldDuration":
		return "Yield Duration Changed"
	case "communicationsTimeout":
		return "Remote Process Group Communications Timeout Changed"
	case "localNetworkInterface":
		return "Remote Process Group Network Interface Changed"
	case "proxyHost":
		return "Remote Process Group Proxy Host Changed"
	case "proxyPort":
		return "Remote Process Group Proxy Port Changed"
	case "proxyUser":
		return "Remote Process Group Proxy User Changed"
	case "transportProtocol":
		return "Remote Process Group Transport Protocol Changed"
	case "batchSize":
		return "Remote Process Group Port's Batch Size Changed"
	case "useCompression":
		return "Remote Process Group Port's Compression Flag Changed"
	case "parameterGroupName":
		return "Mapped Parameter Group Name Changed"
	case "synchronized":
		return "Parameter Context Synchronization Changed"
	}
	return ""
}
