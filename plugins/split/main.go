// Command split is a plugin that splits text of any size by lines.
package main

import "github.com/runnelhq/runnel/sdk/guest"

func init() { //nolint:gochecknoinits // a plugin's main is never called
	guest.Describe(guest.Plugin{Name: "split", Version: "1.0.0"})
	guest.Register(splitType())
}

func main() {}
