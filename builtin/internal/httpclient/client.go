// Package httpclient is the HTTP client of processors and services. It connects
// only through an [sdk.Env], and follows NiFi's client where net/http differs.
package httpclient

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/encoding/charmap"

	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const maxRedirects = 20

// ErrRedirects ends a request that is sent round in circles.
var ErrRedirects = fmt.Errorf("more than %d redirects", maxRedirects)

// Options are a client's settings. A timeout of zero is none.
type Options struct {
	// TLS may be nil, for the system's authorities.
	TLS   tlscontext.Provider
	Proxy proxy.Server
	// HTTP1Only keeps HTTP/2 from being offered over TLS.
	HTTP1Only bool

	// ReadTimeout and WriteTimeout bound each wait for the server, and not their sum.
	ConnectTimeout, ReadTimeout, WriteTimeout time.Duration
	IdleTimeout                               time.Duration
	IdleConnections                           int

	Redirects, Cookies bool
	// Digest is the account with which digest challenges are answered, or nil.
	Digest *url.Userinfo
	// CacheSize is how many bytes of responses are kept, for conditional requests.
	CacheSize int64
}

// Client is safe for concurrent use.
type Client struct {
	options    Options
	env        sdk.Env
	transport  *http.Transport
	jar        http.CookieJar
	challenges challenges
	cache      *cache
}

// New makes a client, which connects only when it is used.
func New(env sdk.Env, options Options) *Client {
	c := &Client{options: options, env: env, cache: newCache(options.CacheSize)}
	c.transport = c.newTransport()
	if options.Cookies {
		c.jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	}
	return c
}

// Close drops the connections that are idle, or still being made.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Request is what to send.
type Request struct {
	Method string
	URL    *url.URL
	Header Header
	// Body is nil if there is none.
	Body *Body

	// elsewhere means that a redirect has led to another server.
	elsewhere bool
}

// Body is a request's content, which a redirect or challenge may ask for again.
type Body struct {
	// Bytes is the content, unless there is an Open.
	Bytes []byte
	// Open streams Length bytes. They are read on another goroutine, maybe until
	// after the response is closed.
	Open func() io.Reader
	// Length is -1 to send it in chunks.
	Length int64
}

// Response is the last answer to a request. It must be closed.
type Response struct {
	Status  int
	Message string
	// URL is where the redirects led.
	URL    *url.URL
	Header Header
	// TLS is nil for plain HTTP.
	TLS  *tls.ConnectionState
	Body io.ReadCloser

	upload *upload
}

// ErrUnsent is why an answer that came early does not count.
var ErrUnsent = errors.New("the server answered before it took the whole request")

// Delivered waits until the request's body is sent or given up. Call it when done
// with the Body, and before Close.
func (r *Response) Delivered() error {
	if r.upload == nil {
		return nil
	}
	return r.upload.wait()
}

// Do sends a request. Errors quote neither its headers nor its URL.
func (c *Client) Do(ctx context.Context, request Request) (*Response, error) {
	for range maxRedirects + 1 {
		response, err := c.sendCached(ctx, request)
		if err != nil {
			return nil, err
		}
		if !c.options.Redirects || !request.follow(response) {
			return response, nil
		}
		response.Close()
	}
	return nil, ErrRedirects
}

// Close ends the exchange.
func (r *Response) Close() { r.Body.Close() }

// follow turns the request into the one that a response redirects to, if any.
func (r *Request) follow(response *Response) bool {
	location := response.Header.Get("Location")
	if location == "" || !slices.Contains([]int{300, 301, 302, 303, 307, 308}, response.Status) {
		return false
	}
	next, err := resolve(r.URL, location)
	if err != nil {
		return false
	}
	if response.Status < 307 && r.Method != http.MethodHead && r.Method != "PROPFIND" {
		r.Method, r.Body = http.MethodGet, nil
		r.Header = r.Header.Without("Content-Type", "Content-Encoding")
	}
	// Any other header may hold a secret that is meant for the first server alone.
	if next.Host != r.URL.Host || r.URL.Scheme == "https" && next.Scheme != "https" {
		r.Header = r.Header.only("Accept", "Accept-Encoding", "Accept-Language", "Content-Encoding", "Content-Type", "Date", "Range", "User-Agent")
		r.elsewhere = true
	}
	r.URL = next
	return true
}

// Basic gives the Authorization header for an account, in ISO-8859-1 if that can spell it.
func Basic(user, password string) string {
	account := user + ":" + password
	if latin, err := charmap.ISO8859_1.NewEncoder().String(account); err == nil {
		account = latin
	}
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(account))
}

func (c *Client) sendWithCookies(ctx context.Context, request Request) (*Response, error) {
	if c.jar == nil {
		return c.send(ctx, request)
	}
	var pairs []string
	for _, cookie := range c.jar.Cookies(request.URL) {
		pairs = append(pairs, cookie.String())
	}
	if pairs != nil {
		request.Header = request.Header.With("Cookie", strings.Join(pairs, "; "))
	}
	response, err := c.send(ctx, request)
	if err == nil {
		c.jar.SetCookies(request.URL, (&http.Response{Header: response.Header.canonical()}).Cookies())
	}
	return response, err
}
