package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
)

// tenantHeader lets an admin of the main tenant act within another.
const tenantHeader = "Runnel-Tenant"

// guard keeps other sites' pages from using a browser against the server. No cookie
// carries a login, so a forged request would also lack that.
func (s *Server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		if r.ContentLength != 0 {
			c.Set(deadlineKey, http.NewResponseController(c.Response().Writer))
			setBodyDeadline(c, bodyPatience)
		}
		if !s.answersTo(r.Host) && r.URL.Path != healthPath {
			return echo.NewHTTPError(http.StatusMisdirectedRequest, "This server does not answer to the name in the Host header. See --public-url.")
		}
		if err := s.origins.Check(r); err != nil {
			return refusal.Forbidden.Wrap(err)
		}
		// A proxy may keep its path or strip it, and NiFi takes a trailing slash.
		for _, path := range []*string{&r.URL.Path, &r.URL.RawPath} {
			if s.PublicURL != nil && strings.HasPrefix(*path, s.PublicURL.Path+"/") {
				*path = strings.TrimPrefix(*path, s.PublicURL.Path)
			}
			if strings.HasPrefix(*path, nifiAPI+"/") {
				*path = strings.TrimSuffix(*path, "/")
			}
		}
		return next(c)
	}
}

const deadlineKey = "deadline"

func setBodyDeadline(c echo.Context, patience time.Duration) {
	if controller, ok := c.Get(deadlineKey).(*http.ResponseController); ok {
		_ = controller.SetReadDeadline(time.Now().Add(patience)) // only a test's recorder lacks deadlines
	}
}

// answersTo defeats DNS rebinding, which needs a name.
func (s *Server) answersTo(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" {
		return true
	}
	_, domain, _ := strings.Cut(name, ".")
	return s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname()) || slices.ContainsFunc(s.Hosts, func(known string) bool {
		return strings.EqualFold(known, name) || strings.EqualFold(known, "*."+domain)
	})
}

func (c *call) limitBody(limit int64) error {
	r := c.Request()
	if r.ContentLength > limit {
		return refusal.TooLarge.Errorf("This request may have %s at most.", formatSize(limit))
	}
	if r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit); limit > maxBody {
		setBodyDeadline(c, uploadPatience)
	}
	return nil
}

func (c *call) identify() (auth.Identity, error) {
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if token = strings.TrimSpace(token); !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	who, err := c.server.Hub.Users.Identify(token)
	if err != nil && token != "" && c.server.OIDC != nil && !auth.IsOwn(token) {
		return c.server.OIDC.Identify(c.ctx(), c.server.Hub.Users, token)
	}
	return who, err
}

// admit finds out who is calling, and refuses unless the route is for them.
func (c *call) admit(r *route) (err error) {
	if r.role == anyone {
		return nil
	}
	if c.who, err = c.identify(); err != nil {
		return err
	}
	if !c.who.Role.Covers(r.role) {
		return refusal.Forbidden.Errorf("This needs the role %s, and you have the role %s.", r.role, c.who.Role)
	}
	name := cmp.Or(c.Request().Header.Get(tenantHeader), c.who.Tenant)
	if r.mainOnly && c.who.Tenant != tenant.Main || name != c.who.Tenant && !c.managesServer() {
		return refusal.Forbidden.Errorf("This is for those who run the server.")
	}
	if c.tenant, err = c.server.Hub.Tenant(name); err != nil {
		return err
	}
	if c.live, err = c.tenant.Live(); err == nil {
		c.see(c.live.View())
	} else if !r.flowless {
		return err
	}
	return nil
}

func (c *call) managesServer() bool { return c.who.Tenant == tenant.Main && c.who.Role == auth.Admin }
