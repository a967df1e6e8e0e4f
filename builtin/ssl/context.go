// Package ssl holds the services that give other components their TLS keys and authorities.
package ssl

import (
	"context"
	"crypto/tls"
	"crypto/x509"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/sdk"
)

const (
	bundle      = "nifi-ssl-context-service-nar"
	protocol    = "TLS Protocol"
	maxFileSize = 16 << 20
)

// sslContext reads its files when it starts. A nil loader has nothing to load.
type sslContext struct {
	loadKeys        func() ([]tls.Certificate, error)
	loadAuthorities func() ([]*x509.Certificate, error)
	version         uint16

	keys        []tls.Certificate
	authorities *x509.CertPool
}

func protocolProperty(required bool, values ...string) sdk.Property {
	return sdk.Property{Name: protocol, EarlierNames: []string{"SSL Protocol"}, Default: "TLS", Required: required, Allowed: sdk.Choices(values...),
		Description: "The one version to speak. Without a number, it is the best of 1.2 and 1.3 that the other side has."}
}

func newContext(c sdk.Config) *sslContext {
	versions := map[string]uint16{"TLSv1": tls.VersionTLS10, "TLSv1.1": tls.VersionTLS11, "TLSv1.2": tls.VersionTLS12, "TLSv1.3": tls.VersionTLS13}
	return &sslContext{version: versions[c.Get(protocol).Text]}
}

func (s *sslContext) Start(context.Context) (err error) {
	if s.loadKeys != nil {
		if s.keys, err = s.loadKeys(); err != nil {
			return err
		}
	}
	if s.loadAuthorities == nil {
		return nil
	}
	authorities, err := s.loadAuthorities()
	s.authorities = x509.NewCertPool()
	for _, authority := range authorities {
		s.authorities.AddCert(authority)
	}
	return err
}

func (s *sslContext) TLSConfig() *tls.Config {
	return &tls.Config{Certificates: s.keys, RootCAs: s.authorities, ClientCAs: s.authorities, MinVersion: s.version, MaxVersion: s.version}
}

// load decodes the file that a property names.
func load[T any](env sdk.Env, path sdk.Value, decode func([]byte) (T, error)) (decoded T, err error) {
	data, err := namedfile.Read(env, path.Text, maxFileSize)
	if err == nil {
		decoded, err = decode(data)
	}
	if err != nil {
		err = sdk.Invalid(path.Name, "cannot use %s: %v", path.Text, err)
	}
	return decoded, err
}
