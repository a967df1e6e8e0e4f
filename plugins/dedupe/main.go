// Command dedupe is a plugin that sets apart FlowFiles that it has seen before.
package main

import "github.com/runnelhq/runnel/sdk/guest"

func init() { //nolint:gochecknoinits // a plugin's main is never called
	guest.Describe(guest.Plugin{Name: "dedupe", Version: "1.0.0"})
	guest.Register(dedupeType())
}

func main() {}
