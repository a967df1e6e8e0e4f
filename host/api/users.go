package api

import (
	"cmp"
	"net/http"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
)

func userRoutes() []*route {
	routes := []*route{
		get("/me", auth.Viewer, "Tells who is calling", func(c *call) (dto.User, error) {
			u, _ := c.server.Hub.Users.User(c.who.User)
			u.Role = c.who.Role
			return showUser(c, u), nil
		}),
		put("/me/password", auth.Viewer, "Changes the caller's password, and revokes all of the caller's tokens", changeOwnPassword),
		get("/tokens", auth.Viewer, "Lists the caller's API tokens", func(c *call) (dto.Tokens, error) {
			return dto.Tokens{Tokens: each(c, c.server.Hub.Users.Tokens(c.who), showToken)}, nil
		}),
		post("/tokens", auth.Viewer, "Makes an API token, which is shown only here", func(c *call, in *dto.Token) (out dto.Token, err error) {
			text, token, err := c.server.Hub.Users.IssueToken(c.who, in.Name, cmp.Or(auth.Role(in.Role), c.who.Role), in.Expires)
			out = showToken(c, token)
			out.Token = text
			return out, c.recordUnless(err, "Add", "Token", in.Name, "Role "+out.Role)
		}).creates(),
		ask(http.MethodDelete, "/tokens/{id}", auth.Viewer, "Revokes one of the caller's API tokens", func(c *call) (dto.Token, error) {
			token, err := c.server.Hub.Users.Revoke(c.who, c.param("id"))
			return showToken(c, token), c.recordUnless(err, "Remove", "Token", token.Name, "")
		}),
		get("/users", auth.Admin, "Lists the tenant's users", func(c *call) (dto.Users, error) {
			return dto.Users{Users: each(c, c.server.Hub.Users.Users(c.tenant.Name), showUser)}, nil
		}),
		post("/users", auth.Admin, "Adds a user, with a password or as one of the identity provider's", addUser).creates(),
		put("/users/{name}", auth.Admin, "Changes a user's role or password", func(c *call, in *dto.User) (dto.User, error) {
			u, err := c.server.Hub.Users.Update(c.tenant.Name, c.param("name"), auth.Role(in.Role), in.Password)
			details := "Role " + string(u.Role)
			if in.Password != nil {
				details += ", and a new password"
			}
			return showUser(c, u), c.recordUnless(err, "Configure", "User", u.Name, details)
		}),
		ask(http.MethodDelete, "/users/{name}", auth.Admin, "Deletes a user", func(c *call) (dto.User, error) {
			u, err := c.server.Hub.Users.Remove(c.tenant.Name, c.param("name"))
			return showUser(c, u), c.recordUnless(err, "Remove", "User", u.Name, "")
		}),
	}
	for _, r := range routes {
		r.withoutFlow()
	}
	return routes
}

// recordUnless audits what has not failed.
func (c *call) recordUnless(err error, operation, kind, name, details string) error {
	if err != nil {
		return err
	}
	return c.record(audit.Action{Operation: operation, SourceType: kind, SourceName: name, Details: details})
}

func showUser(_ *call, u auth.User) dto.User {
	return dto.User{Name: u.Name, Tenant: u.Tenant, Role: string(u.Role), OIDC: u.Hash == nil}
}

func showToken(_ *call, t auth.Token) dto.Token {
	return dto.Token{ID: t.ID, Name: t.Name, Role: string(t.Role), Created: t.Created, Expires: t.Expires}
}

func addUser(c *call, in *dto.User) (out dto.User, err error) {
	if in.OIDC == (in.Password != nil) {
		return out, refusal.Invalid.Errorf("A user has either a password or oidc set.")
	}
	// Else any tenant could claim the provider's users, and have them log in to its flows.
	if in.OIDC && !c.managesServer() {
		return out, refusal.Forbidden.Errorf("Only those who run the server can add the identity provider's users.")
	}
	err = c.server.Hub.Users.Add(auth.User{Name: in.Name, Tenant: c.tenant.Name, Role: auth.Role(in.Role)}, in.Password)
	return dto.User{Name: in.Name, Tenant: c.tenant.Name, Role: in.Role, OIDC: in.OIDC}, c.recordUnless(err, "Add", "User", in.Name, "Role "+in.Role)
}

func changeOwnPassword(c *call, in *dto.PasswordChange) (out dto.User, err error) {
	u, err := c.checkPassword(c.who.User, in.Current)
	if err == nil {
		u, err = c.server.Hub.Users.Update(u.Tenant, u.Name, "", &in.Password)
	}
	return showUser(c, u), c.recordUnless(err, "Configure", "User", u.Name, "A new password")
}
