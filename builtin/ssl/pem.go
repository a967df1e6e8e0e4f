package ssl

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"regexp"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	keySource         = "Private Key Source"
	authoritiesSource = "Certificate Authorities Source"
	fromProperties    = "PROPERTIES"
	fromFiles         = "FILES"
)

// PEMContextProvider declares PEMEncodedSSLContextProvider.
func PEMContextProvider() sdk.ServiceType {
	return sdk.ServiceType{New: newPEM, Provides: []string{tlscontext.API}, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.ssl.PEMEncodedSSLContextProvider", Bundle: bundle,
		Description: "Gives TLS a key, its certificates and the authorities to trust, from PEM text or files.",
		Tags:        []string{"ssl", "tls", "certificate", "pem"},
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			protocolProperty(true, "TLS", "TLSv1.3", "TLSv1.2"),
			{Name: keySource, Default: fromProperties, Required: true, Allowed: sdk.Choices("UNDEFINED", fromProperties, fromFiles),
				Description: "Where this side's key and certificates are, if it has any."},
			{Name: "Private Key", Required: true, Sensitive: true, When: sdk.If(keySource, fromProperties), Description: "The key, not encrypted."},
			{Name: "Private Key Location", Required: true, When: sdk.If(keySource, fromFiles), Description: "The file with the key, not encrypted."},
			{Name: "Certificate Chain", Required: true, When: sdk.If(keySource, fromProperties), Description: "The key's certificate, then its issuers."},
			{Name: "Certificate Chain Location", Required: true, When: sdk.If(keySource, fromFiles), Description: "The file with those certificates."},
			{Name: authoritiesSource, Default: fromProperties, Required: true, Allowed: sdk.Choices(fromProperties, "SYSTEM"),
				Description: "Whether to trust the Certificate Authorities, or the system's."},
			{Name: "Certificate Authorities", Required: true, When: sdk.If(authoritiesSource, fromProperties),
				Description: "The certificates to trust, or the name of their file."},
		},
	}}
}

func newPEM(c sdk.Config) (any, error) {
	s := newContext(c)
	switch c.Get(keySource).Text {
	case fromProperties:
		s.loadKeys = func() ([]tls.Certificate, error) {
			return pemPair([]byte(c.Get("Certificate Chain").Text), []byte(c.Get("Private Key").Text))
		}
	case fromFiles:
		s.loadKeys = func() ([]tls.Certificate, error) {
			chain, err := load(c.Host, c.Get("Certificate Chain Location"), func(data []byte) ([]byte, error) { return data, nil })
			if err != nil {
				return nil, err
			}
			return load(c.Host, c.Get("Private Key Location"), func(key []byte) ([]tls.Certificate, error) { return pemPair(chain, key) })
		}
	}
	if authorities := c.Get("Certificate Authorities"); authorities.IsSet {
		s.loadAuthorities = func() ([]*x509.Certificate, error) {
			if strings.Contains(authorities.Text, "-----BEGIN") {
				return pemCertificates([]byte(authorities.Text))
			}
			return load(c.Host, authorities, pemCertificates)
		}
	}
	return s, nil
}

var boundary = regexp.MustCompile(`-----(BEGIN|END) [A-Z0-9 ]+-----`)

// tidy gives each boundary a line of its own, for text that was indented, pasted
// as one line, or saved with a byte order mark.
func tidy(text []byte) []byte { return boundary.ReplaceAll(text, []byte("\n$0\n")) }

func pemPair(chain, key []byte) ([]tls.Certificate, error) {
	if bytes.Contains(key, []byte("ENCRYPTED")) {
		return nil, errors.New("the private key is encrypted")
	}
	pair, err := tls.X509KeyPair(tidy(chain), tidy(key))
	return []tls.Certificate{pair}, err
}

func pemCertificates(text []byte) ([]*x509.Certificate, error) {
	var der []byte
	for block, rest := pem.Decode(tidy(text)); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		return nil, errors.New("the certificate authorities hold no PEM certificate")
	}
	return x509.ParseCertificates(der)
}
