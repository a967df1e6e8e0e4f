package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

const (
	// maxConnections are served at once on a port. Others wait to be accepted.
	maxConnections = 4096
	// patience is how long a client may keep the server waiting.
	patience = 30 * time.Second
)

func (l *listener) serve(ctx context.Context, port int, authentication string, handle http.HandlerFunc) error {
	config, err := l.security.serverConfig(authentication)
	if err != nil {
		return err
	}
	socket, err := l.host.Listen(ctx, "", port)
	if err != nil {
		return err
	}
	socket = netutil.LimitListener(socket, maxConnections)
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// MaxHeaderBytes alone lets 4 KB more through.
			if headerSize(r) > l.maxHeaderSize {
				refuse(w, http.StatusRequestHeaderFieldsTooLarge)
				return
			}
			if r.TLS == nil && config != nil {
				r.TLS = recordedTLS(r)
			}
			handle(w, r)
		}),
		MaxHeaderBytes: l.maxHeaderSize, ReadTimeout: patience, WriteTimeout: patience, DisableGeneralOptionsHandler: true,
		ErrorLog: slog.NewLogLogger(l.host.Log().Handler(), slog.LevelWarn),
	}
	if config != nil {
		socket, server.Protocols = tls.NewListener(socket, config), new(http.Protocols)
		server.Protocols.SetHTTP1(l.security.http1)
		server.Protocols.SetHTTP2(l.security.http2)
		// Recording hides from net/http that a connection is encrypted.
		server.Protocols.SetUnencryptedHTTP2(l.security.http2 && l.headers != nil)
	}
	if l.headers != nil {
		socket, server.ConnContext = recordingListener{socket, l.maxHeaderSize}, withRecording
	}
	l.servers = append(l.servers, server)
	l.host.Log().Info("listening", "address", socket.Addr().String())
	l.serving.Go(func() {
		if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			l.host.Log().Error("stopped listening", "error", err)
		}
	})
	return nil
}

func headerSize(r *http.Request) int {
	size := len(r.Method) + len(r.RequestURI) + len(r.Proto) + len(r.Host) + len("  \r\nHost: \r\n\r\n")
	for name, values := range r.Header {
		for _, value := range values {
			size += len(name) + len(value) + len(": \r\n")
		}
	}
	return size
}
