// Package oauth holds the service that gets OAuth 2.0 access tokens.
package oauth

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// API names the service. Its instances are a [TokenSource].
const API = "org.apache.nifi.oauth2.OAuth2AccessTokenProvider"

// TokenSource gives access tokens. It is safe for concurrent use.
type TokenSource interface {
	// Token gives one that has not expired.
	Token(ctx context.Context) (string, error)
	// Reject makes a token count as expired.
	Reject(token string)
}

const (
	serverURL  = "Authorization Server URL"
	grantType  = "Grant Type"
	sslService = "SSL Context Service"
	formPrefix = "FORM."

	passwordGrant = "password"
	clientGrant   = "client_credentials"
	refreshGrant  = "refresh_token"
)

// AccessTokenProvider declares StandardOauth2AccessTokenProvider.
func AccessTokenProvider() sdk.ServiceType {
	const scope = sdk.EnvironmentScope
	was := func(names ...string) []string { return names }
	return sdk.ServiceType{New: newSource, Provides: []string{API}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.oauth2.StandardOauth2AccessTokenProvider",
		Bundle:      "nifi-oauth2-provider-nar",
		Description: "Gets OAuth 2.0 access tokens, and renews them as they expire.",
		Tags:        []string{"oauth2", "token", "authorization", "http"},
		Needs:       []sdk.Grant{sdk.Connect},
		Properties: []sdk.Property{
			{Name: serverURL, EarlierNames: was("authorization-server-url"), Required: true, Expressions: scope, Description: "The token endpoint."},
			{Name: "Client Authentication Strategy", EarlierNames: was("client-authentication-strategy"), Default: "REQUEST_BODY", Required: true,
				Allowed: sdk.Choices("REQUEST_BODY", "BASIC_AUTHENTICATION"), Description: "Where the Client ID and Client Secret are sent."},
			{Name: grantType, EarlierNames: was("grant-type"), Default: passwordGrant, Required: true,
				Allowed: sdk.Choices(passwordGrant, clientGrant, refreshGrant), Description: "What is shown to get a token."},
			{Name: "Username", EarlierNames: was("service-user-name"), Required: true, Expressions: scope, When: sdk.If(grantType, passwordGrant),
				Description: "The user's name."},
			{Name: "Password", EarlierNames: was("service-password"), Required: true, Sensitive: true, When: sdk.If(grantType, passwordGrant),
				Description: "The user's password."},
			{Name: "Refresh Token", EarlierNames: was("refresh-token"), Required: true, Sensitive: true, Expressions: scope,
				When: sdk.If(grantType, refreshGrant), Description: "The refresh token to begin with."},
			{Name: "Client ID", EarlierNames: was("client-id"), Expressions: scope, Description: "The client's name."},
			{Name: "Client Secret", EarlierNames: was("Client secret", "client-secret"), Required: true, Sensitive: true, When: sdk.If("Client ID"),
				Description: "The client's password."},
			{Name: "Scope", EarlierNames: was("scope"), Description: "The scopes to ask for, with blanks between them."},
			{Name: "Resource", EarlierNames: was("resource"), Description: "The URI of what the token is for."},
			{Name: "Audience", EarlierNames: was("audience"), Description: "The name of the service that the token is for."},
			{Name: "Refresh Window", EarlierNames: was("refresh-window"), Kind: sdk.Duration, Default: "0 s", Required: true,
				Description: "How long before it expires a token is renewed."},
			{Name: "Default Expiration Time", Kind: sdk.Duration, Default: "1 hour", Required: true,
				Description: "How long a token lasts if the server does not say."},
			{Name: sslService, EarlierNames: was("ssl-context-service"), Service: tlscontext.API, Description: "The keys and authorities for HTTPS."},
			{Name: "HTTP Protocols", Default: "H2_HTTP_1_1", Required: true, Allowed: sdk.Choices("HTTP_1_1", "H2_HTTP_1_1", "H2"),
				When: sdk.If(sslService), Description: "The versions offered over HTTPS. HTTP/1.1 always is."},
			proxy.Property(),
		},
		Dynamic: &sdk.DynamicProperty{Name: formPrefix + "NAME", Description: "A further field of the token request.", Kind: sdk.AnyText, Expressions: scope},
	}}
}

func newSource(c sdk.Config) (any, error) {
	const patience = 10 * time.Second
	s := &source{
		grant: url.Values{"grant_type": {c.Get(grantType).Text}}, common: url.Values{}, turn: make(chan struct{}, 1),
		window: c.Get("Refresh Window").Duration(), lifetime: c.Get("Default Expiration Time").Duration(),
		header: httpclient.Header{{Name: "Content-Type", Value: "application/x-www-form-urlencoded"}, {Name: "Accept", Value: "application/json"}},
		client: httpclient.New(c.Host, httpclient.Options{
			TLS: tlscontext.Of(c.Get(sslService)), Proxy: proxy.Of(c), HTTP1Only: c.Get("HTTP Protocols").Text == "HTTP_1_1",
			ConnectTimeout: patience, ReadTimeout: patience, WriteTimeout: patience,
		}),
	}
	fill := func(form url.Values, properties ...string) {
		for _, name := range properties {
			if value := c.Get(name); value.IsSet {
				form.Set(strings.ReplaceAll(strings.ToLower(name), " ", "_"), value.Text)
			}
		}
	}
	fill(s.grant, "Username", "Password", "Refresh Token")
	fill(s.common, "Scope", "Resource", "Audience")

	var problems []error
	switch id := c.Get("Client ID"); {
	case !id.IsSet && c.Get(grantType).Text == clientGrant:
		problems = append(problems, sdk.Invalid(id.Name, "is required for the %s grant", clientGrant))
	case id.IsSet && c.Get("Client Authentication Strategy").Text == "BASIC_AUTHENTICATION":
		s.header = s.header.With("Authorization", httpclient.Basic(id.Text, c.Get("Client Secret").Text))
	default:
		fill(s.common, "Client ID", "Client Secret")
	}
	for _, field := range c.Dynamic {
		if name, ok := strings.CutPrefix(field.Name, formPrefix); !ok {
			problems = append(problems, sdk.Invalid(field.Name, "is no property, and does not start with %q", formPrefix))
		} else if name != "" {
			s.common.Add(name, field.Text)
		}
	}
	var err error
	if s.endpoint, err = httpclient.ParseURL(c.Get(serverURL).Text); err != nil {
		problems = append(problems, sdk.Invalid(serverURL, "%v", err))
	}
	return s, errors.Join(problems...)
}
