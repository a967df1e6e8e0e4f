// Command redact is a plugin that masks personal data in text.
package main

import "github.com/runnelhq/runnel/sdk/guest"

func init() { //nolint:gochecknoinits // a plugin's main is never called
	guest.Describe(guest.Plugin{Name: "redact", Version: "1.0.0"})
	guest.Register(redactType())
}

func main() {}
