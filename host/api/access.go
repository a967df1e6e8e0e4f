package api

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
)

const (
	oidcPath = "/oidc"
	// oidcCookie ties the provider's answer to the browser that asked.
	oidcCookie = "runnel-login"
	oidcLife   = 10 * 60
)

func accessRoutes() []*route {
	return []*route{
		raw(http.MethodPost, "/access/token", anyone, "Gives a token for the form's username and password", echo.MIMETextPlain, logIn).
			creates().taking(echo.MIMEApplicationForm).upTo(maxLogin),
		raw(http.MethodDelete, "/access/logout", auth.Viewer, "Revokes the token that is shown", "", logOut).withoutFlow(),
		get("/authentication/configuration", anyone, "Tells how to log in", func(c *call) (out dto.AuthenticationConfigurationEntity, err error) {
			if out.AuthenticationConfiguration.LoginSupported = true; c.server.OIDC != nil {
				out.AuthenticationConfiguration.LoginURI = c.root() + runnelAPI + oidcPath + "/login"
			}
			return out, nil
		}),
		get("/flow/current-user", auth.Viewer, "Tells what the caller may do", func(c *call) (dto.CurrentUserEntity, error) {
			both := func(role auth.Role) *dto.PermissionsDTO {
				return &dto.PermissionsDTO{CanRead: c.who.Role.Covers(role), CanWrite: c.who.Role.Covers(role)}
			}
			return dto.CurrentUserEntity{
				Identity: c.who.User, LogoutSupported: true, CanVersionFlows: c.who.Role.Covers(auth.Editor),
				ControllerPermissions: c.permissions(auth.Admin), ParameterContextPermissions: c.permissions(auth.Editor), CountersPermissions: c.permissions(auth.Operator),
				ProvenancePermissions: both(auth.Operator), TenantsPermissions: both(auth.Admin), SystemPermissions: &dto.PermissionsDTO{CanRead: c.who.Tenant == tenant.Main},
			}, nil
		}).withoutFlow(),
	}
}

func oidcRoutes() []*route {
	return []*route{
		raw(http.MethodGet, oidcPath+"/login", anyone, "Sends a browser to the identity provider", "", beginOIDC).answers(http.StatusFound),
		raw(http.MethodGet, oidcPath+"/callback", anyone, "Takes the provider's answer, and sends the browser to /nifi/ with a token in the fragment", "", finishOIDC).
			answers(http.StatusFound).with("state", "code"),
	}
}

func (c *call) checkPassword(name, password string) (auth.User, error) {
	u, err := c.server.Hub.Users.CheckPassword(name, password, c.RealIP())
	if refusal.KindOf(err) == refusal.Invalid {
		// A name that nobody has may be a password in the wrong field.
		known, _ := c.server.Hub.Users.User(name)
		c.server.Hub.Log.Warn("a login failed", "user", known.Name, "from", c.RealIP())
	}
	return u, err
}

func (c *call) startSession(u auth.User) (string, error) {
	c.who = auth.Identity{User: u.Name, Tenant: u.Tenant}
	t, err := c.server.Hub.Tenant(u.Tenant)
	if err != nil {
		return "", err
	}
	c.live, _ = t.Live() // without it, the server's log has the record
	if err := c.record(audit.Action{Operation: "Log In", Details: "From " + c.RealIP()}); err != nil {
		return "", err
	}
	return c.server.Hub.Users.StartSession(u)
}

func logIn(c *call) error {
	if err := c.Request().ParseForm(); err != nil {
		return refusal.Invalid.Errorf("The request is not a URL-encoded form.")
	}
	form := c.Request().PostForm
	if form.Get("username") == "" || form.Get("password") == "" {
		return missing("The username and password")
	}
	u, err := c.checkPassword(form.Get("username"), form.Get("password"))
	if err != nil {
		return err
	}
	token, err := c.startSession(u)
	if err != nil {
		return err
	}
	return c.String(http.StatusCreated, token)
}

func logOut(c *call) error {
	if c.who.Token.ID == "" {
		return refusal.Conflict.Errorf("This token is the identity provider's, and only that can revoke it.")
	}
	if _, err := c.server.Hub.Users.Revoke(c.who, c.who.Token.ID); err != nil {
		return err
	}
	return c.NoContent(http.StatusOK)
}

var errNoOIDC = refusal.NotFound.Errorf("This server has no identity provider.")

func (c *call) callbackURI() string { return c.root() + runnelAPI + oidcPath + "/callback" }

func (c *call) setLoginCookie(value string, seconds int) {
	c.SetCookie(&http.Cookie{
		Name: oidcCookie, Value: value, MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.root(), "https:"),
	})
}

func beginOIDC(c *call) error {
	if c.server.OIDC == nil {
		return errNoOIDC
	}
	page, verifier, err := c.server.OIDC.Begin(c.ctx(), c.callbackURI())
	if err != nil {
		return err
	}
	c.setLoginCookie(verifier, oidcLife)
	return c.Redirect(http.StatusFound, page)
}

func finishOIDC(c *call) error {
	if c.server.OIDC == nil {
		return errNoOIDC
	}
	var verifier string
	if cookie, err := c.Cookie(oidcCookie); err == nil {
		verifier = cookie.Value
	}
	c.setLoginCookie("", -1)
	u, err := c.server.OIDC.Finish(c.ctx(), c.server.Hub.Users, c.callbackURI(), verifier, c.QueryParam("state"), c.QueryParam("code"))
	if err != nil {
		return err
	}
	token, err := c.startSession(u)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusFound, c.root()+"/nifi/#"+url.Values{"token": {token}}.Encode())
}
