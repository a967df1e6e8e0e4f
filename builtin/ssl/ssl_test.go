package ssl_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/stretchr/testify/require"
	"software.sslmate.com/src/go-pkcs12"

	"github.com/runnelhq/runnel/builtin/internal/testpki"
	"github.com/runnelhq/runnel/builtin/ssl"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

type settings = map[string]string

// configOf gives what a processor gets from the service.
func configOf(t *testing.T, env *grant.Env, service sdk.ServiceType, layers ...settings) (config *tls.Config, err error) {
	user := sdk.ProcessorType{
		Descriptor: sdk.Descriptor{Type: "User", Input: sdk.InputForbidden, Properties: []sdk.Property{{Name: "TLS", Service: tlscontext.API}}},
		New: func(c sdk.Config) (sdk.Processor, error) {
			return sdk.TriggerFunc(func(context.Context, sdk.Session) error {
				config = tlscontext.Of(c.Get("TLS")).TLSConfig()
				return nil
			}), nil
		},
	}
	properties := settings{"TLS": service.Name()}
	for _, layer := range layers {
		for name, value := range maps.All(layer) {
			properties["TLS."+name] = value
		}
	}
	runner, err := flowtest.Open(flowtest.Setup{Type: user, Properties: properties, Services: []sdk.ServiceType{service}, Env: env})
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	err = runner.Run(t.Context())
	return config, err
}

func write(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "store")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func stores(format, keys, trust string) settings {
	return settings{"Keystore Filename": keys, "Keystore Type": format, "Keystore Password": "store-secret",
		"Truststore Filename": trust, "Truststore Type": format, "Truststore Password": "store-secret"}
}

func jks(t *testing.T, authority, holder *testpki.Identity) string {
	store, out := keystore.New(), new(bytes.Buffer)
	require.NoError(t, store.SetTrustedCertificateEntry("ca", keystore.TrustedCertificateEntry{
		Certificate: keystore.Certificate{Type: "X509", Content: authority.Certificate.Raw}}))
	if holder != nil {
		require.NoError(t, store.SetPrivateKeyEntry("me", keystore.PrivateKeyEntry{PrivateKey: holder.KeyDER,
			CertificateChain: []keystore.Certificate{{Type: "X509", Content: holder.Certificate.Raw}}}, []byte("key-secret")))
	}
	require.NoError(t, store.Store(out, []byte("store-secret")))
	return write(t, out.Bytes())
}

func TestEveryFormatGivesTheSameKeysAndAuthorities(t *testing.T) {
	authority := testpki.New(t, "ca", nil)
	holder := testpki.New(t, "me", authority)
	keys, err := pkcs12.Modern.Encode(holder.Key, authority.Certificate, []*x509.Certificate{holder.Certificate}, "store-secret")
	require.NoError(t, err)
	trust, err := pkcs12.LegacyDES.EncodeTrustStore([]*x509.Certificate{authority.Certificate}, "store-secret")
	require.NoError(t, err)
	fromWindows := func(text string) string { return write(t, []byte("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))) }

	check := func(service sdk.ServiceType, layers ...settings) {
		config, err := configOf(t, nil, service, append(layers, settings{"TLS Protocol": "TLSv1.3"})...)
		require.NoError(t, err, layers)
		require.Equal(t, holder.Certificate.Raw, config.Certificates[0].Certificate[0])
		require.True(t, holder.Key.Equal(config.Certificates[0].PrivateKey))
		require.True(t, authority.Config().RootCAs.Equal(config.RootCAs))
		require.EqualValues(t, tls.VersionTLS13, config.MinVersion)
	}
	check(ssl.StandardContextService(), stores("PKCS12", write(t, keys), write(t, trust)))
	check(ssl.StandardContextService(), stores("JKS", write(t, keys), write(t, trust)))
	check(ssl.RestrictedContextService(), stores("JKS", jks(t, authority, holder), jks(t, authority, nil)), settings{"key-password": "key-secret"})
	check(ssl.PEMContextProvider(), settings{"Private Key": strings.ReplaceAll(holder.KeyPEM(), "\n", " "),
		"Certificate Chain": holder.CertificatePEM(), "Certificate Authorities": authority.CertificatePEM()})
	check(ssl.PEMContextProvider(), settings{"Private Key Source": "FILES", "Private Key Location": fromWindows(holder.KeyPEM()),
		"Certificate Chain Location": fromWindows(holder.CertificatePEM()), "Certificate Authorities": fromWindows(authority.CertificatePEM())})
}

func TestBadStoresNameTheCause(t *testing.T) {
	authority := testpki.New(t, "ca", nil)
	keys, trust := jks(t, authority, authority), jks(t, authority, nil)
	for cause, properties := range map[string]settings{
		"either the keystore or the truststore": {},
		"is required with a Keystore Filename":  {"Keystore Filename": keys},
		"BCFKS cannot be read":                  stores("BCFKS", keys, trust),
		"the Key Password is wrong":             stores("JKS", keys, trust),
		"holds no private key":                  stores("JKS", trust, trust),
		"not a regular file":                    stores("JKS", t.TempDir(), trust),
		"the password is wrong":                 {"Truststore Filename": trust, "Truststore Type": "JKS", "Truststore Password": "other-secret"},
	} {
		_, err := configOf(t, nil, ssl.StandardContextService(), properties)
		require.ErrorContains(t, err, cause)
		require.NotContains(t, err.Error(), "-secret")
	}
}

func TestOnlyGrantedFilesAndAssetsAreRead(t *testing.T) {
	trust := jks(t, testpki.New(t, "ca", nil), nil)
	properties := settings{"Truststore Filename": trust, "Truststore Type": "JKS", "Truststore Password": "store-secret"}
	_, err := configOf(t, &grant.Env{Confined: true}, ssl.StandardContextService(), properties)
	require.ErrorContains(t, err, sdk.ErrDenied.Error())
	_, err = configOf(t, &grant.Env{Confined: true, Assets: filepath.Dir(trust)}, ssl.StandardContextService(), properties)
	require.NoError(t, err)
}
