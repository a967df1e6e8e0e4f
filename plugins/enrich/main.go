// Command enrich is a plugin that adds attributes from an HTTP service.
package main

import "github.com/runnelhq/runnel/sdk/guest"

func init() { //nolint:gochecknoinits // a plugin's main is never called
	guest.Describe(guest.Plugin{Name: "enrich", Version: "1.0.0"})
	guest.Register(enrichType())
}

func main() {}
