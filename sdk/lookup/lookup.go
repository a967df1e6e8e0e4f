// Package lookup is the contract of the controller services that find a value by a key.
package lookup

import (
	"context"

	"github.com/runnelhq/runnel/sdk"
)

// The APIs that a lookup service provides.
const (
	API       = "org.apache.nifi.lookup.LookupService"
	StringAPI = "org.apache.nifi.lookup.StringLookupService"
)

// Service is what provides [StringAPI]. It is safe for concurrent use.
type Service interface {
	// Find gives a key's value, and whether there is one. The session is the asking processor's.
	Find(ctx context.Context, s sdk.Session, key string) (value string, found bool, err error)
}
