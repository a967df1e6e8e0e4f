// Package cache holds the map and set caches, and the processors that use them.
package cache

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{} }

// Services gives the family's controller services.
func Services() []sdk.ServiceType { return []sdk.ServiceType{} }
