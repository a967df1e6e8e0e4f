// Package cache holds the map and set caches, and the processors that use them.
package cache

import (
	"github.com/runnelhq/runnel/sdk"
)

const (
	standard = "org.apache.nifi.processors.standard."
	bundle   = "nifi-standard-nar"
)

// These name services of the type [Map]. A set's values are empty.
const (
	MapAPI    = "org.apache.nifi.distributed.cache.client.DistributedMapCacheClient"
	AtomicAPI = "org.apache.nifi.distributed.cache.client.AtomicDistributedMapCacheClient"
	SetAPI    = "org.apache.nifi.distributed.cache.client.DistributedSetCacheClient"
)

const (
	// ServiceProperty refers to a cache.
	ServiceProperty = "Distributed Cache Service"
	keyProperty     = "Cache Entry Identifier"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{DetectDuplicate(), FetchMap(), Notify(), PutMap(), Wait()}
}

// Services gives the family's controller services.
func Services() []sdk.ServiceType {
	return []sdk.ServiceType{
		client("Map", MapAPI, AtomicAPI), server("Map", "map."), client("Set", SetAPI), server("Set", ""),
		redisPool(), redisClient("", MapAPI, AtomicAPI), redisClient("Simple", MapAPI),
	}
}
