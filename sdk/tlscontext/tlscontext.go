// Package tlscontext is what listeners and connectors ask of an SSL context service.
package tlscontext

import (
	"crypto/tls"

	"github.com/runnelhq/runnel/sdk"
)

// API names the service, for [sdk.Property.Service] and [sdk.ServiceType.Provides].
const API = "org.apache.nifi.ssl.SSLContextProvider"

// Provider is a service that holds keys and trusted authorities. It is safe for concurrent use.
type Provider interface {
	// TLSConfig gives a new configuration for a client or a server, from Start on.
	// Its RootCAs and ClientCAs are nil if the system's authorities are trusted.
	TLSConfig() *tls.Config
}

// Of gives the service that a property refers to, or nil.
func Of(value sdk.Value) Provider {
	provider, _ := value.Service.(Provider)
	return provider
}
