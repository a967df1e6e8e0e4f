// Command golang is the benchmark's Go plugin.
package main

import (
	"github.com/runnelhq/runnel/host/bench/guests/upper"
	"github.com/runnelhq/runnel/sdk/guest"
)

func init() { guest.Register(upper.Type()) } //nolint:gochecknoinits // a plugin's main is never called

func main() {}
