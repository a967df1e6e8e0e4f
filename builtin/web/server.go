package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"github.com/runnelhq/runnel/sdk"
)

const (
	// maxConnections are served at once on a port. Others wait to be accepted.
	maxConnections = 4096
	// patience is how long a client may keep the server waiting.
	patience = 30 * time.Second
)

// endpoint is what processors that serve HTTP have in common.
type endpoint struct {
	host     sdk.Host
	dialect  sdk.Dialect
	hostname string
	security security
	// standard is nil unless the spelling of headers' names matters.
	standard      map[string]string
	maxHeaderSize int
	maxFormSize   int64

	servers []*http.Server
	serving sync.WaitGroup
	// streaming has a token for each body that is being written as it arrives.
	streaming chan struct{}
}

func newEndpoint(c sdk.Config, s security) *endpoint {
	return &endpoint{
		host: c.Host, dialect: c.Dialect, security: s, streaming: make(chan struct{}, maxStreaming),
		maxHeaderSize: int(c.Get("Request Header Maximum Size").Size()), maxFormSize: c.Get("Multipart Request Max Size").Size(),
	}
}

// Trigger is never called on a listener.
func (e *endpoint) Trigger(context.Context, sdk.Session) error { return nil }

// Stop lets the requests under way finish, for as long as ctx lasts.
func (e *endpoint) Stop(ctx context.Context) (err error) {
	for _, server := range e.servers {
		err = errors.Join(err, server.Shutdown(ctx), server.Close())
	}
	e.serving.Wait()
	return err
}

// whileStreaming waits for a turn to store a body as it arrives.
func (e *endpoint) whileStreaming(store func() error) error {
	select {
	case e.streaming <- struct{}{}:
		defer func() { <-e.streaming }()
		return store()
	case <-time.After(patience):
		return sdk.ErrBackPressure
	}
}

func (e *endpoint) serve(ctx context.Context, port int, authentication string, handle http.HandlerFunc) error {
	config, err := e.security.serverConfig(authentication)
	if err != nil {
		return err
	}
	socket, err := e.host.Listen(ctx, e.hostname, port)
	if err != nil {
		return err
	}
	socket = netutil.LimitListener(socket, maxConnections)
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// MaxHeaderBytes alone lets 4 KB more through.
			if headerSize(r) > e.maxHeaderSize {
				refuse(w, http.StatusRequestHeaderFieldsTooLarge)
				return
			}
			if r.TLS == nil && config != nil {
				r.TLS = recordedTLS(r)
			}
			handle(w, r)
		}),
		MaxHeaderBytes: e.maxHeaderSize, ReadTimeout: patience, WriteTimeout: patience, DisableGeneralOptionsHandler: true,
		ErrorLog: slog.NewLogLogger(e.host.Log().Handler(), slog.LevelWarn),
	}
	if config != nil {
		socket, server.Protocols = tls.NewListener(socket, config), new(http.Protocols)
		server.Protocols.SetHTTP1(e.security.http1)
		server.Protocols.SetHTTP2(e.security.http2)
		// Recording hides from net/http that a connection is encrypted.
		server.Protocols.SetUnencryptedHTTP2(e.security.http2 && e.standard != nil)
	}
	if e.standard != nil {
		socket, server.ConnContext = recordingListener{socket, e.maxHeaderSize}, withRecording
	}
	e.servers = append(e.servers, server)
	e.host.Log().Info("listening", "address", socket.Addr().String())
	e.serving.Go(func() {
		if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			e.host.Log().Error("stopped listening", "error", err)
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
