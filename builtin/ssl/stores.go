package ssl

import (
	"bytes"
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"software.sslmate.com/src/go-pkcs12"
)

// isJKS decides in place of the declared type, since Java opens either format
// under either name, and keytool writes PKCS12 to files called .jks.
func isJKS(data []byte) bool { return bytes.HasPrefix(data, []byte{0xFE, 0xED, 0xFE, 0xED}) }

func openJKS(data []byte, password string) (keystore.KeyStore, error) {
	store := keystore.New(keystore.WithOrderedAliases(), keystore.WithCaseExactAliases())
	if err := store.Load(bytes.NewReader(data), []byte(password)); err != nil {
		return store, fmt.Errorf("the password is wrong, or the file is damaged: %w", err)
	}
	return store, nil
}

func keysOf(data []byte, password, keyPassword string) (keys []tls.Certificate, err error) {
	if !isJKS(data) {
		key, first, others, err := pkcs12.DecodeChain(data, password)
		if err != nil {
			return nil, err
		}
		pair, err := pairOf(key, append([]*x509.Certificate{first}, others...))
		return []tls.Certificate{pair}, err
	}
	store, err := openJKS(data, password)
	if err != nil {
		return nil, err
	}
	for _, alias := range slices.DeleteFunc(store.Aliases(), store.IsTrustedCertificateEntry) {
		pair, err := jksPair(store, alias, keyPassword)
		if err != nil {
			return nil, fmt.Errorf("key %q: %w", alias, err)
		}
		keys = append(keys, pair)
	}
	if keys == nil {
		return nil, errors.New("it holds no private key")
	}
	return keys, nil
}

func jksPair(store keystore.KeyStore, alias, password string) (tls.Certificate, error) {
	entry, err := store.GetPrivateKeyEntry(alias, []byte(password))
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("the Key Password is wrong: %w", err)
	}
	key, keyErr := x509.ParsePKCS8PrivateKey(entry.PrivateKey)
	chain, chainErr := parseAll(entry.CertificateChain)
	if err := errors.Join(keyErr, chainErr); err != nil {
		return tls.Certificate{}, err
	}
	return pairOf(key, chain)
}

func parseAll(certificates []keystore.Certificate) ([]*x509.Certificate, error) {
	var der []byte
	for _, certificate := range certificates {
		der = append(der, certificate.Content...)
	}
	return x509.ParseCertificates(der)
}

// pairOf puts the key's own certificate first, wherever the store had it.
func pairOf(key any, chain []*x509.Certificate) (tls.Certificate, error) {
	signer, signs := key.(crypto.Signer)
	own := slices.IndexFunc(chain, func(c *x509.Certificate) bool {
		public, ok := c.PublicKey.(interface{ Equal(crypto.PublicKey) bool })
		return signs && ok && public.Equal(signer.Public())
	})
	if own < 0 {
		return tls.Certificate{}, errors.New("no certificate belongs to the private key")
	}
	pair := tls.Certificate{PrivateKey: key, Leaf: chain[own], Certificate: [][]byte{chain[own].Raw}}
	for _, certificate := range slices.Delete(chain, own, own+1) {
		pair.Certificate = append(pair.Certificate, certificate.Raw)
	}
	return pair, nil
}

// authoritiesOf also trusts the certificates of a store's own keys, as Java does.
func authoritiesOf(data []byte, password string) ([]*x509.Certificate, error) {
	if !isJKS(data) {
		if _, first, others, err := pkcs12.DecodeChain(data, password); err == nil {
			return append(others, first), nil
		}
		return pkcs12.DecodeTrustStore(data, password)
	}
	store, err := openJKS(data, password)
	if err != nil {
		return nil, err
	}
	var trusted []keystore.Certificate
	for _, alias := range store.Aliases() {
		if entry, err := store.GetTrustedCertificateEntry(alias); err == nil {
			trusted = append(trusted, entry.Certificate)
		} else if chain, _ := store.GetPrivateKeyEntryCertificateChain(alias); len(chain) > 0 {
			trusted = append(trusted, chain[0])
		}
	}
	return parseAll(trusted)
}
