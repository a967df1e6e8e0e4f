package socket

import (
	"context"
	"crypto/tls"
	"net"
	"slices"
	"time"
)

func (d *destination) secure(ctx context.Context, l *link) error {
	config, asked, welcomed := d.provider.TLSConfig(), false, make(welcome, 1)
	config.ServerName, _, _ = net.SplitHostPort(d.address)
	config.ClientSessionCache = welcomed
	config.GetClientCertificate = func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
		asked = true
		if i := slices.IndexFunc(config.Certificates, func(c tls.Certificate) bool { return request.SupportsCertificate(&c) == nil }); i >= 0 {
			return &config.Certificates[i], nil
		}
		return new(tls.Certificate), nil
	}
	secured, began := tls.Client(l.conn, config), time.Now()
	if err := secured.HandshakeContext(ctx); err != nil {
		return err
	}
	l.conn = secured
	go l.watch()
	if !asked || secured.ConnectionState().Version < tls.VersionTLS13 {
		return nil
	}
	// In TLS 1.3 a client's certificate is refused after the handshake, when writes already succeed.
	select {
	case <-l.ended:
		return l.cause
	case <-welcomed:
	case <-time.After(2*time.Since(began) + 250*time.Millisecond):
	}
	return nil
}

// welcome hears of a session ticket, which a server sends only to a client that it has accepted.
type welcome chan struct{}

func (welcome) Get(string) (*tls.ClientSessionState, bool) { return nil, false }

func (w welcome) Put(_ string, ticket *tls.ClientSessionState) {
	if ticket != nil && len(w) == 0 {
		w <- struct{}{}
	}
}
