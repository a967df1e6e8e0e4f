package web

import (
	"crypto/tls"
	"errors"
	"net/http"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	sslService = "SSL Context Service"
	noName     = "none"
)

// security is how a listener speaks TLS, and whom it lets in.
type security struct {
	// provider is nil for plain HTTP.
	provider          tlscontext.Provider
	http1, http2      bool
	authentication    string
	subjects, issuers *javaregex.Regexp
	style             tlscontext.NameStyle
}

func newSecurity(c sdk.Config, authentication string) security {
	protocols := c.Get("HTTP Protocols").Text
	s := security{
		provider: tlscontext.Of(c.Get(sslService)), http1: protocols != "H2", http2: protocols != "HTTP_1_1",
		authentication: authentication, style: tlscontext.RFC1779,
	}
	if c.Dialect == sdk.NiFi1 {
		s.style = tlscontext.NiFi1
	}
	return s
}

func newListenerSecurity(c sdk.Config) (security, error) {
	s := newSecurity(c, c.Get("Client Authentication").Text)
	var subjectsErr, issuersErr error
	s.subjects, subjectsErr = pattern.Optional(c.Get("Authorized Subject DN Pattern"))
	s.issuers, issuersErr = pattern.Optional(c.Get("Authorized Issuer DN Pattern"))
	return s, errors.Join(subjectsErr, issuersErr)
}

// serverConfig gives nil for plain HTTP.
func (s *security) serverConfig(authentication string) (*tls.Config, error) {
	if s.provider == nil {
		return nil, nil
	}
	config := s.provider.TLSConfig()
	if len(config.Certificates) == 0 {
		return nil, sdk.Invalid(sslService, "has no key, which a server needs")
	}
	if s.http2 {
		config.NextProtos = append(config.NextProtos, "h2")
	}
	if s.http1 {
		config.NextProtos = append(config.NextProtos, "http/1.1")
	}
	switch {
	case authentication == "REQUIRED", authentication == "AUTO" && config.ClientCAs != nil:
		config.ClientAuth = tls.RequireAndVerifyClientCert
	case authentication == "WANT":
		config.ClientAuth = tls.VerifyClientCertIfGiven
	}
	return config, nil
}

// peer is who a client's certificate says it is.
type peer struct{ subject, issuer string }

// admit answers a client whose certificate has the wrong names. One that needed
// to show none is let in, as in NiFi.
func (l *listener) admit(w http.ResponseWriter, r *http.Request) (_ peer, ok bool) {
	if r.TLS == nil || len(r.TLS.PeerCertificates) == 0 {
		return peer{noName, noName}, true
	}
	s, certificate := &l.security, r.TLS.PeerCertificates[0]
	p := peer{tlscontext.Name(certificate.RawSubject, s.style), tlscontext.Name(certificate.RawIssuer, s.style)}
	subjectOK, subjectErr := s.subjects.Matches(p.subject)
	issuerOK, issuerErr := s.issuers.Matches(p.issuer)
	if ok = subjectOK && issuerOK && subjectErr == nil && issuerErr == nil; !ok {
		l.host.Log().Warn("a certificate is not authorized", "client", r.RemoteAddr, "subject", p.subject, "issuer", p.issuer)
		refuse(w, http.StatusForbidden)
	}
	return p, ok
}
