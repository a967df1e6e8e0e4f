package grant

import "github.com/runnelhq/runnel/sdk"

// SharedPort gives a port on which both sets may listen, if there is one.
func (s Set) SharedPort(other Set) (port int, found bool) {
	theirs := other.Only(sdk.ListenPorts)
	for _, a := range s.Only(sdk.ListenPorts) {
		for _, b := range theirs {
			if port := max(a.ports.low, b.ports.low); a.ports.has(port) && b.ports.has(port) {
				return port, true
			}
		}
	}
	return 0, false
}
