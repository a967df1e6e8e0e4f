// Package client calls a server's REST API, with the bodies of package dto.
package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	// answerPatience starts once a request has been sent whole.
	answerPatience = 10 * time.Minute
	maxRefusal     = 64 << 10
)

// Options configure a Client.
type Options struct {
	// Server is a URL that ParseServer takes.
	Server string
	Token  string
	// Tenant is the one to act within, if not the user's own.
	Tenant string
	// CAFile has, in PEM, the only certificates to trust.
	CAFile string
}

// Client is safe for concurrent use.
type Client struct {
	Options
	http *http.Client
}

// ParseServer gives a server's URL in one spelling. It refuses one to which a
// password or token would travel in clear.
func ParseServer(text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return "", errors.New("the server must be like https://flows.example.com:8443 or http://127.0.0.1:8080")
	}
	u.Host = strings.ToLower(u.Host)
	if ip, _ := netip.ParseAddr(u.Hostname()); u.Scheme == "http" && !ip.IsLoopback() && u.Hostname() != "localhost" {
		return "", fmt.Errorf("plain HTTP would show your password or token to the network; use https://%s", u.Host)
	}
	// People copy the address of the API or of the canvas.
	path := strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/nifi-api"), "/nifi")
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: path}).String(), nil
}

// New gives a client. It opens no connection.
func New(options Options) (c *Client, err error) {
	if options.Server, err = ParseServer(options.Server); err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = answerPatience
	if options.CAFile != "" {
		certificates, err := os.ReadFile(options.CAFile)
		if err != nil {
			return nil, err
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(bytes.TrimPrefix(certificates, []byte("\ufeff"))) {
			return nil, fmt.Errorf("%s has no certificate in PEM", options.CAFile)
		}
	}
	// A redirect could take a password anywhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{options, &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Error is a server's refusal.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// StatusOf gives the status code of a refusal, and 0 for any other error.
func StatusOf(err error) int {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Status
	}
	return 0
}

// Body is a request's content, to be sent as it is.
type Body struct {
	Media string
	io.Reader
}

// Do makes a request of a path such as /runnel-api/users, with any query, and decodes
// the reply. It sends in as JSON, unless that is nil, an io.Reader or a Body. An Out
// of []byte is the reply as it came.
func Do[Out any](ctx context.Context, c *Client, method, path string, in any) (out Out, err error) {
	body, err := bodyOf(in)
	if err != nil {
		return out, err
	}
	request, err := http.NewRequestWithContext(ctx, method, c.Server+path, body.Reader)
	if err != nil {
		return out, err
	}
	if body.Media != "" {
		request.Header.Set("Content-Type", body.Media)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	if c.Tenant != "" {
		request.Header.Set("Runnel-Tenant", c.Tenant)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return out, fmt.Errorf("cannot reach %s: %w", c.Server, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return out, c.refusalIn(response)
	}
	if raw, ok := any(&out).(*[]byte); ok {
		*raw, err = io.ReadAll(response.Body)
	} else {
		err = json.UnmarshalRead(response.Body, &out)
	}
	if err != nil {
		return out, fmt.Errorf("cannot read the reply from %s: %w", c.Server, err)
	}
	return out, nil
}

func bodyOf(in any) (Body, error) {
	switch in := in.(type) {
	case nil:
		return Body{}, nil
	case Body:
		return in, nil
	case io.Reader:
		return Body{"application/octet-stream", in}, nil
	}
	data, err := json.Marshal(in)
	return Body{"application/json", bytes.NewReader(data)}, err
}

func (c *Client) refusalIn(response *http.Response) error {
	text, _ := io.ReadAll(io.LimitReader(response.Body, maxRefusal)) // the status will do
	message := strings.TrimSpace(string(text))
	if location := response.Header.Get("Location"); location != "" {
		message = fmt.Sprintf("%s redirects to %s, which is not followed", c.Server, location)
	} else if media := response.Header.Get("Content-Type"); message == "" || media != "" && !strings.HasPrefix(media, "text/plain") {
		// It is a proxy's page, and not the server's sentence.
		message = fmt.Sprintf("%s answered %s", c.Server, response.Status)
	}
	return &Error{response.StatusCode, message}
}

// LogIn starts a session, whose token the client uses from then on. No other call
// may be under way.
func (c *Client) LogIn(ctx context.Context, user, password string) error {
	form := url.Values{"username": {user}, "password": {password}}.Encode()
	token, err := Do[[]byte](ctx, c, http.MethodPost, "/nifi-api/access/token", Body{"application/x-www-form-urlencoded", strings.NewReader(form)})
	if err == nil {
		c.Token = string(token)
	}
	return err
}

// LogOut revokes the client's token.
func (c *Client) LogOut(ctx context.Context) error {
	_, err := Do[[]byte](ctx, c, http.MethodDelete, "/nifi-api/access/logout", nil)
	return err
}
