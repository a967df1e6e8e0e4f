// Package api is the REST API: NiFi's at /nifi-api, and what NiFi lacks at
// /runnel-api. A handler decodes, calls the workspace, and encodes.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
)

// Options configure a Server.
type Options struct {
	Hub *tenant.Hub
	// Hosts are the names that it answers to, beside localhost and IP addresses.
	Hosts []string
	// PublicURL is where a reverse proxy offers it, if one does.
	PublicURL *url.URL
	OIDC      *auth.OIDC
	// UI has the web UI's index.html and its assets. It is nil in a build without them.
	UI fs.FS
}

// Server is an http.Handler.
type Server struct {
	Options
	router   *echo.Echo
	routes   []*route
	origins  *http.CrossOriginProtection
	results  results
	tickets  tickets
	steps    results
	streams  streams
	started  time.Time
	document func() ([]byte, error)

	// closing ends the event streams.
	closing context.Context
	close   context.CancelFunc
}

// New gives a server for a hub.
func New(options Options) (*Server, error) {
	s := &Server{Options: options, router: echo.New(), routes: routes(), origins: http.NewCrossOriginProtection(), started: time.Now()}
	s.closing, s.close = context.WithCancel(context.Background())
	s.document = sync.OnceValues(func() ([]byte, error) { return openAPI(s.routes, false) })
	s.router.IPExtractor = echo.ExtractIPDirect()
	if u := s.PublicURL; u != nil {
		s.router.IPExtractor = func(r *http.Request) string {
			// Only the last address is the proxy's word; a client can write the others.
			forwarded := strings.Split(strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ","), ",")
			return cmp.Or(strings.TrimSpace(forwarded[len(forwarded)-1]), echo.ExtractIPDirect()(r))
		}
		if err := s.origins.AddTrustedOrigin(u.Scheme + "://" + u.Host); err != nil {
			return nil, err
		}
	}
	s.router.HTTPErrorHandler = s.fail
	s.router.Pre(s.guard)
	for _, r := range s.routes {
		s.router.Add(r.method, echoPath(r.path), s.handler(r))
	}
	s.addLacking()
	s.addHealth()
	s.addUI()
	return s, nil
}

var parameterPattern = regexp.MustCompile(`\{([^}]+)\}`)

func echoPath(path string) string { return parameterPattern.ReplaceAllString(path, ":$1") }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// EndStreams ends the event streams, which would hold up a shutdown.
func (s *Server) EndStreams() { s.close() }

func (s *Server) handler(r *route) echo.HandlerFunc {
	return func(e echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		c := &call{Context: e, server: s}
		if err := c.admit(r); err != nil {
			return err
		}
		if err := c.limitBody(r.limit); err != nil {
			return err
		}
		return r.handle(c)
	}
}

// fail answers in plain text, as NiFi does.
func (s *Server) fail(err error, c echo.Context) {
	status, message := statusOf(err), err.Error()
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		status, message = routing.Code, fmt.Sprint(routing.Message)
	}
	if status == http.StatusInternalServerError && c.Request().Context().Err() == nil {
		s.Hub.Log.Error("a request failed", "request", c.Request().Method+" "+c.Request().URL.Path, "error", err)
		message = "An unexpected error has occurred. The server's log has the details."
	}
	if c.Response().Committed {
		return
	}
	switch status {
	case http.StatusUnauthorized:
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Response().Header().Set(echo.HeaderRetryAfter, "10")
	}
	_ = c.String(status, message) // the client has gone
}

func statusOf(err error) int {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge
	}
	return map[refusal.Kind]int{
		refusal.None:            http.StatusInternalServerError,
		refusal.Invalid:         http.StatusBadRequest,
		refusal.Unauthenticated: http.StatusUnauthorized,
		refusal.Forbidden:       http.StatusForbidden,
		refusal.NotFound:        http.StatusNotFound,
		refusal.Conflict:        http.StatusConflict,
		refusal.TooLarge:        http.StatusRequestEntityTooLarge,
		refusal.Throttled:       http.StatusTooManyRequests,
		refusal.Unsupported:     http.StatusNotImplemented,
		refusal.Unavailable:     http.StatusServiceUnavailable,
	}[refusal.KindOf(err)]
}
