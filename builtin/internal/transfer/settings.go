package transfer

import (
	"crypto/sha256"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
)

// Fingerprint gives text that differs once one of some properties does.
func Fingerprint(c sdk.Config, properties ...string) string {
	hash := sha256.New()
	for _, name := range properties {
		fmt.Fprintf(hash, "%q", c.Get(name).Text)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// Adopt empties state that was kept under another [Fingerprint], and says whether it is new.
func Adopt(state sdk.State, fingerprint string) (fresh bool) {
	const key = "settings"
	if earlier, _ := state.Get(key); earlier == fingerprint {
		return false
	}
	Clear(state)
	state.Set(key, fingerprint)
	return true
}

// Clear empties state.
func Clear(state sdk.State) {
	for key := range state.All() {
		state.Delete(key)
	}
}

// ScopeOf reads a property that says Local or Remote.
func ScopeOf(location sdk.Value) sdk.StateScope {
	if location.Text == "Remote" {
		return sdk.ClusterState
	}
	return sdk.NodeState
}
