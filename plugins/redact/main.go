// Command redact is a plugin that masks personal data in text.
package main

import "github.com/runnelhq/runnel/sdk/guest"

func init() { guest.Register(redactType()) } //nolint:gochecknoinits // a plugin's main is never called

func main() {}
