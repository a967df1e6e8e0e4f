// Package testpki makes certificates for tests.
package testpki

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Identity is a key with a certificate that is good for 127.0.0.1.
type Identity struct {
	Key         *ecdsa.PrivateKey
	KeyDER      []byte
	Certificate *x509.Certificate
}

// New makes an identity. Without an issuer, it is an authority.
func New(t testing.TB, name string, issuer *Identity) *Identity {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	id := &Identity{Key: key, Certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: name, Organization: []string{"Runnel"}}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: issuer == nil, BasicConstraintsValid: true,
	}}
	if issuer == nil {
		issuer = id
	}
	der, err := x509.CreateCertificate(rand.Reader, id.Certificate, issuer.Certificate, key.Public(), issuer.Key)
	require.NoError(t, err)
	id.Certificate, err = x509.ParseCertificate(der)
	require.NoError(t, err)
	id.KeyDER, err = x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	return id
}

// KeyPEM gives the key as text.
func (id *Identity) KeyPEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: id.KeyDER}))
}

// CertificatePEM gives the certificate as text.
func (id *Identity) CertificatePEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: id.Certificate.Raw}))
}

// Config trusts the authority id, and shows the holders' certificates.
func (id *Identity) Config(holders ...*Identity) *tls.Config {
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AddCert(id.Certificate)
	config.ClientCAs = config.RootCAs
	for _, holder := range holders {
		config.Certificates = append(config.Certificates, tls.Certificate{PrivateKey: holder.Key, Certificate: [][]byte{holder.Certificate.Raw}})
	}
	return config
}
