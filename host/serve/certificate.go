package serve

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	// certificateLife is the longest that Apple's systems accept.
	certificateLife = 825 * 24 * time.Hour
	renewBefore     = 30 * 24 * time.Hour
)

// loadCertificate gives the user's certificate, or else one of the server's own.
func loadCertificate(options Options) (tls.Certificate, error) {
	if options.CertFile != "" {
		return tls.LoadX509KeyPair(options.CertFile, options.KeyFile)
	}
	dir := filepath.Join(options.Hub.Dir, "server")
	certFile, keyFile := filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key")
	options.Hub.Log.Info("the certificate is self-signed; give it to clients, or use --tls-cert", "file", certFile)
	if own, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil && time.Until(own.Leaf.NotAfter) > renewBefore {
		return own, nil
	}
	if err := makeCertificate(options, certFile, keyFile); err != nil {
		return tls.Certificate{}, err
	}
	return tls.LoadX509KeyPair(certFile, keyFile)
}

func makeCertificate(options Options, certFile, keyFile string) error {
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Runnel"}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(certificateLife - time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	machine, _ := os.Hostname()
	listened, _, _ := net.SplitHostPort(options.Listen)
	names := []string{"localhost", machine, listened}
	if public := options.API.PublicURL; public != nil {
		names = append(names, public.Hostname())
	}
	addresses, _ := net.InterfaceAddrs() // the names will do without them
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok {
			names = append(names, network.IP.String())
		}
	}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else if name != "" {
			template.DNSNames = append(template.DNSNames, name)
		}
	}

	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	certificate, badCertificate := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, badKey := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(badCertificate, badKey); err != nil {
		return err
	}
	write := func(path, kind string, der []byte) error {
		return disk.WriteWhole(path, bytes.NewReader(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	return errors.Join(write(keyFile, "PRIVATE KEY", private), write(certFile, "CERTIFICATE", certificate))
}
