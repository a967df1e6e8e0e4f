//go:build !integration

package sandbox

import "github.com/runnelhq/runnel/host/sandbox/sandboxtest"

// How the specimen's language tells of a crash.
const (
	missingValue = "nil pointer dereference"
	panicPlace   = `.* stack=.*specimen.misbehave.*specimen.go:\d+`
)

func buildSpecimen() ([]byte, error) { return sandboxtest.Build("./testdata/guest") }
