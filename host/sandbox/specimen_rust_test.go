//go:build integration

package sandbox

import (
	"context"
	"os"

	"github.com/runnelhq/runnel/host/scaffold"
)

// How the specimen's language tells of a crash.
const (
	missingValue = "`Option::unwrap()` on a `None` value"
	panicPlace   = `, at src/lib.rs:\d+:\d+.* stack=.*runnel_trigger`
)

// buildSpecimen has all of this package's tests judge the Rust SDK in place of Go's.
func buildSpecimen() ([]byte, error) {
	return scaffold.Build(context.Background(), "testdata/rust", os.Stderr)
}
