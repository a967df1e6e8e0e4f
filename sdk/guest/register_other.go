//go:build !wasip1

package guest

import "github.com/runnelhq/runnel/sdk"

// Register offers processors to the host. Outside WebAssembly there is none, so
// it does nothing, and a plugin's package can be tested like any other.
func Register(...sdk.ProcessorType) {}
