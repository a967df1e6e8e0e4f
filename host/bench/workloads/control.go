package workloads

import "maps"

func cached(properties settings) settings {
	maps.Copy(properties, settings{"Distributed Cache Service": "MapCacheClientService", "Distributed Cache Service.Server Hostname": "localhost"})
	return properties
}

func controls() []Workload {
	order := settings{"kind": "order", "customer": "4711", "n": "0"}
	all := []Workload{
		{Processor: "AttributesToCSV"},
		{Processor: "AttributesToJSON"},
		{Processor: "ControlRate", Properties: settings{"Maximum Rate": "1000 TB", "Grouping Attribute": "kind"}},
		{Processor: "DetectDuplicate", Properties: cached(settings{"Cache Entry Identifier": "${random():mod(5000)}", "FlowFile Description": "${kind}"})},
		{Processor: "DistributeLoad", Properties: settings{"Number of Relationships": "4"}},
		{Processor: "DuplicateFlowFile", Properties: settings{"Number of Copies": "3"}},
		{Processor: "EnforceOrder", Properties: settings{"Group Identifier": "${kind}", "Order Attribute": "n", "Initial Order": "1", "Maximum Order": "1"},
			Attributes: settings{"kind": "order", "n": "1"}},
		{Processor: "FetchDistributedMapCache", Properties: cached(settings{"Cache Entry Identifier": "${customer}"})},
		{Processor: "GenerateFlowFile", Properties: settings{"File Size": "1 KB", "Batch Size": "100"}, Send: "none"},
		{Processor: "LogAttribute", Properties: settings{"Log Level": "debug"}},
		{Processor: "LogMessage", Properties: settings{"Log Level": "debug", "Log Message": "${kind}"}},
		{Processor: "LookupAttribute", Properties: settings{"Lookup Service": "SimpleKeyValueLookupService", "Lookup Service.4711": "gold", "tier": "${customer}"}},
		{Processor: "MergeContent", Properties: settings{"Minimum Number of Entries": "20", "Maximum Number of Entries": "20"}, Batch: 20, Input: LogLines, Streams: true},
		{Processor: "MergeContent", Variant: "zip", Input: LogLines, Streams: true, Properties: settings{"Merge Format": "ZIP", "Maximum Number of Entries": "1"}},
		{Processor: "MonitorActivity"},
		{Processor: "Notify", Properties: cached(settings{"Release Signal Identifier": "${customer}"})},
		{Processor: "PutDistributedMapCache", Properties: cached(settings{"Cache Entry Identifier": "${random():mod(5000)}"})},
		{Processor: "RetryFlowFile"},
		{Processor: "RouteOnAttribute", Properties: settings{"orders": "${kind:equals('order')}"}},
		{Processor: "UpdateAttribute", Properties: settings{"key": "${kind}-${customer}"}},
		{Processor: "UpdateCounter", Properties: settings{"Counter Name": "${kind}"}},
		{Processor: "Wait", Properties: cached(settings{"Release Signal Identifier": "${customer}"})},
	}
	for i := range all {
		if all[i].Attributes == nil {
			all[i].Attributes = order
		}
	}
	return all
}
