package proxy

import (
	"bufio"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/proxy"

	"github.com/runnelhq/runnel/sdk"
)

// IsHTTP says whether the proxy can also forward plain HTTP requests itself.
func (s Server) IsHTTP() bool { return s.URL != nil && s.URL.Scheme == "http" }

// Dial opens a TCP connection to address, through the proxy if there is one.
func (s Server) Dial(ctx context.Context, env sdk.Env, address string) (net.Conn, error) {
	switch {
	case s.URL == nil:
		return env.Dial(ctx, "tcp", address)
	case s.IsHTTP():
		return s.tunnel(ctx, env, address)
	}
	socks, err := proxy.FromURL(s.URL, envDialer{env})
	if err != nil {
		return nil, err
	}
	return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
}

type envDialer struct{ env sdk.Env }

func (d envDialer) Dial(network, address string) (net.Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d envDialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	return d.env.Dial(ctx, network, address)
}

func (s Server) tunnel(ctx context.Context, env sdk.Env, address string) (net.Conn, error) {
	conn, err := env.Dial(ctx, "tcp", s.URL.Host)
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	rest, err := s.connect(conn, address)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("proxy %s: %w", s.URL.Host, err)
	}
	return tunnelled{conn, rest}, nil
}

// connect gives what follows the proxy's answer.
func (s Server) connect(conn net.Conn, address string) (io.Reader, error) {
	const maxAnswer = 64 << 10
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, ok := s.URL.User.Password(); ok {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(s.URL.User.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(io.LimitReader(conn, maxAnswer))
	answer, err := http.ReadResponse(reader, request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return nil, err
	}
	if answer.StatusCode/100 != 2 {
		return nil, fmt.Errorf("the tunnel was refused with status %d", answer.StatusCode)
	}
	return io.MultiReader(io.LimitReader(reader, int64(reader.Buffered())), conn), nil
}

type tunnelled struct {
	net.Conn
	reader io.Reader
}

func (t tunnelled) Read(p []byte) (int, error) { return t.reader.Read(p) }
