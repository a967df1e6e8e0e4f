package ssl

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// StandardContextService declares StandardSSLContextService.
func StandardContextService() sdk.ServiceType {
	return standard("StandardSSLContextService", "Gives TLS the keys of a keystore, and the authorities of a truststore.",
		"SSL", "TLS", "TLSv1.3", "TLSv1.2", "TLSv1.1", "TLSv1")
}

// RestrictedContextService declares StandardRestrictedSSLContextService.
func RestrictedContextService() sdk.ServiceType {
	return standard("StandardRestrictedSSLContextService", "A StandardSSLContextService that offers nothing older than TLS 1.2.",
		"TLS", "TLSv1.3", "TLSv1.2")
}

func standard(name, description string, protocols ...string) sdk.ServiceType {
	formats := sdk.Choices("BCFKS", "PKCS12", "JKS")
	return sdk.ServiceType{New: newStandard, Provides: []string{tlscontext.API}, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.ssl." + name, Bundle: bundle, Description: description,
		Tags:  []string{"ssl", "tls", "certificate", "keystore", "truststore", "jks", "pkcs12"},
		Needs: []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: "Keystore Filename", Expressions: sdk.EnvironmentScope, Description: "The file with this side's key and certificate."},
			{Name: "Keystore Password", Sensitive: true, Description: "The keystore's password."},
			{Name: "Key Password", EarlierNames: []string{"key-password"}, Sensitive: true, Description: "The key's password, if it has its own."},
			{Name: "Keystore Type", Allowed: formats, Description: "The keystore's format. BCFKS is unsupported."},
			{Name: "Truststore Filename", Expressions: sdk.EnvironmentScope,
				Description: "The file with the authorities to trust. Without one, the system's are trusted."},
			{Name: "Truststore Password", Kind: sdk.AnyText, Sensitive: true, Description: "The truststore's password."},
			{Name: "Truststore Type", Allowed: formats, Description: "The truststore's format. BCFKS is unsupported."},
			protocolProperty(false, protocols...),
		},
	}}
}

func newStandard(c sdk.Config) (any, error) {
	s := newContext(c)
	keystore, keystorePassword, keystoreType := c.Get("Keystore Filename"), c.Get("Keystore Password"), c.Get("Keystore Type")
	truststore, truststoreType := c.Get("Truststore Filename"), c.Get("Truststore Type")
	problems := []error{allOrNone(keystore, keystorePassword, keystoreType), allOrNone(truststore, truststoreType)}
	if !keystore.IsSet && !truststore.IsSet {
		problems = append(problems, sdk.Invalid(keystore.Name, "either the keystore or the truststore must be set"))
	}
	for _, format := range []sdk.Value{keystoreType, truststoreType} {
		if format.Text == "BCFKS" {
			problems = append(problems, sdk.Unsupported(format.Name, "BCFKS cannot be read; convert the file to PKCS12"))
		}
	}
	if keystore.IsSet {
		s.loadKeys = func() ([]tls.Certificate, error) {
			return load(c.Host, keystore, func(data []byte) ([]tls.Certificate, error) {
				return keysOf(data, keystorePassword.Text, cmp.Or(c.Get("Key Password").Text, keystorePassword.Text))
			})
		}
	}
	if truststore.IsSet {
		s.loadAuthorities = func() ([]*x509.Certificate, error) {
			return load(c.Host, truststore, func(data []byte) ([]*x509.Certificate, error) {
				return authoritiesOf(data, c.Get("Truststore Password").Text)
			})
		}
	}
	return s, errors.Join(problems...)
}

func allOrNone(values ...sdk.Value) error {
	for _, given := range values {
		for _, missing := range values {
			if given.IsSet && !missing.IsSet {
				return sdk.Invalid(missing.Name, "is required with a %s", given.Name)
			}
		}
	}
	return nil
}
