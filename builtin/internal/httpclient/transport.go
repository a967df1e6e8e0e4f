package httpclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"time"
)

const maxHeadSize = 256 << 10

func (c *Client) newTransport() *http.Transport {
	o := &c.options
	return &http.Transport{
		// An HTTP proxy forwards plain requests. All others go through a tunnel.
		Proxy: func(r *http.Request) (*url.URL, error) {
			if o.Proxy.IsHTTP() && r.URL.Scheme == "http" {
				return o.Proxy.URL, nil
			}
			return nil, nil
		},
		DialContext: c.dialPlain, DialTLSContext: c.dialTLS, ForceAttemptHTTP2: !o.HTTP1Only,
		ResponseHeaderTimeout: o.ReadTimeout, IdleConnTimeout: o.IdleTimeout, ExpectContinueTimeout: time.Second,
		MaxIdleConns: o.IdleConnections, MaxIdleConnsPerHost: o.IdleConnections, DisableKeepAlives: o.IdleConnections <= 0,
		DisableCompression: true, MaxResponseHeaderBytes: maxHeadSize,
	}
}

func within(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

func (c *Client) dialPlain(ctx context.Context, network, address string) (conn net.Conn, err error) {
	ctx, cancel := within(ctx, c.options.ConnectTimeout)
	defer cancel()
	if c.options.Proxy.IsHTTP() {
		conn, err = c.env.Dial(ctx, network, address) // the proxy's own
	} else {
		conn, err = c.options.Proxy.Dial(ctx, c.env, address)
	}
	if err != nil {
		return nil, err
	}
	return &tappedConn{Conn: conn}, nil
}

// HandshakeError is a failure to agree on TLS.
type HandshakeError struct{ error }

func (e HandshakeError) Unwrap() error { return e.error }

func (c *Client) dialTLS(ctx context.Context, _, address string) (net.Conn, error) {
	connecting, cancel := within(ctx, c.options.ConnectTimeout)
	defer cancel()
	plain, err := c.options.Proxy.Dial(connecting, c.env, address)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{}
	if c.options.TLS != nil {
		config = c.options.TLS.TLSConfig()
	}
	config.ServerName, _, _ = net.SplitHostPort(address)
	if config.NextProtos = []string{"h2", "http/1.1"}; c.options.HTTP1Only {
		config.NextProtos = config.NextProtos[1:]
	}
	conn := tls.Client(plain, config)
	greeting, cancel := within(ctx, c.options.ReadTimeout)
	defer cancel()
	if err := conn.HandshakeContext(greeting); err != nil {
		plain.Close()
		return nil, HandshakeError{err}
	}
	state := conn.ConnectionState()
	if state.NegotiatedProtocol == "h2" {
		return conn, nil
	}
	return &tappedConn{Conn: conn, tls: &state}, nil
}

// send makes one exchange.
func (c *Client) send(ctx context.Context, request Request) (*Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	writing, head, response := newWatchdog(c.options.WriteTimeout, "sending", cancel), new(head), &Response{URL: request.URL}
	out := (&http.Request{Method: request.Method, URL: request.URL}).WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(got httptrace.GotConnInfo) {
			writing.arm()
			if conn, ok := got.Conn.(*tappedConn); ok {
				head.tap(conn)
			}
		},
		WroteRequest: func(httptrace.WroteRequestInfo) { writing.disarm() },
	}))
	if body := request.Body; body != nil && body.Length != 0 {
		out.ContentLength = body.Length
		out.GetBody = func() (io.ReadCloser, error) {
			if body.Open == nil {
				return io.NopCloser(bytes.NewReader(body.Bytes)), nil
			}
			response.upload = newUpload(ctx, body.Open(), writing)
			return response.upload, nil
		}
		out.Body, _ = out.GetBody()
	}
	var in *http.Response
	err := request.Header.copyTo(out)
	if err == nil {
		in, err = c.transport.RoundTrip(out) //nolint:bodyclose // the Response takes it over
	}
	if err != nil {
		err = causeOf(ctx, err)
		writing.disarm()
		cancel(nil)
		return nil, err
	}
	response.Status = in.StatusCode
	response.Body = &download{ctx: ctx, source: in.Body, reading: newWatchdog(c.options.ReadTimeout, "receiving", cancel)}
	if in.ProtoMajor == 2 {
		response.Header, response.TLS = lowerCase(in.Header), in.TLS
	} else {
		_, response.Message, _ = strings.Cut(strings.ToValidUTF8(in.Status, "\uFFFD"), " ")
		response.Header, response.TLS = head.fields()
	}
	return response, nil
}

func lowerCase(header http.Header) (fields Header) {
	for name, values := range header {
		for _, value := range values {
			fields = append(fields, Field{strings.ToLower(name), strings.ToValidUTF8(value, "\uFFFD")})
		}
	}
	return fields
}
