package auth

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/runnelhq/runnel/host/refusal"
)

// OIDC logs users in through an OpenID Connect provider, which is first asked when
// it is first needed. It admits only users who were added without a password.
type OIDC struct {
	Issuer, ClientID, ClientSecret string
	// Claim is the one that holds a user's name.
	Claim string

	mu       sync.Mutex
	provider *oidc.Provider
	failure  error
	tried    time.Time
}

const providerPatience = 10 * time.Second

func withClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Timeout: providerPatience})
}

func (o *OIDC) discover(ctx context.Context) (*oidc.Provider, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.provider == nil && time.Since(o.tried) > time.Second {
		o.provider, o.failure = oidc.NewProvider(withClient(context.WithoutCancel(ctx)), o.Issuer)
		o.tried = time.Now()
	}
	if o.provider == nil {
		return nil, refusal.Unavailable.Errorf("The identity provider cannot be reached: %w", o.failure)
	}
	return o.provider, nil
}

func (o *OIDC) config(provider *oidc.Provider, callback string) *oauth2.Config {
	return &oauth2.Config{
		ClientID: o.ClientID, ClientSecret: o.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: callback,
		Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
	}
}

// Begin gives the provider's login page, and a secret for the browser to bring back.
func (o *OIDC) Begin(ctx context.Context, callback string) (page, verifier string, err error) {
	provider, err := o.discover(ctx)
	if err != nil {
		return "", "", err
	}
	verifier = oauth2.GenerateVerifier()
	state := digestOf(verifier)
	return o.config(provider, callback).AuthCodeURL(state, oauth2.S256ChallengeOption(verifier), oidc.Nonce(state)), verifier, nil
}

// Finish gives the user that the provider's answer vouches for.
func (o *OIDC) Finish(ctx context.Context, users *Directory, callback, verifier, state, code string) (User, error) {
	if verifier == "" || state != digestOf(verifier) {
		return User{}, refusal.Unauthenticated.Errorf("This browser did not start the login, or took too long.")
	}
	provider, err := o.discover(ctx)
	if err != nil {
		return User{}, err
	}
	answer, err := o.config(provider, callback).Exchange(withClient(ctx), code, oauth2.VerifierOption(verifier))
	if err != nil {
		return User{}, refusal.Unauthenticated.Errorf("The identity provider refused the login: %w", err)
	}
	text, _ := answer.Extra("id_token").(string)
	return o.verify(ctx, users, text, &state)
}

// Identify accepts a token that the provider made for this client.
func (o *OIDC) Identify(ctx context.Context, users *Directory, text string) (Identity, error) {
	u, err := o.verify(ctx, users, text, nil)
	return Identity{User: u.Name, Tenant: u.Tenant, Role: u.Role}, err
}

func (o *OIDC) verify(ctx context.Context, users *Directory, text string, nonce *string) (User, error) {
	provider, err := o.discover(ctx)
	if err != nil {
		return User{}, err
	}
	token, err := provider.Verifier(&oidc.Config{ClientID: o.ClientID}).Verify(ctx, text)
	var claims map[string]any
	if err != nil || nonce != nil && token.Nonce != *nonce || token.Claims(&claims) != nil {
		return User{}, errUnknownToken
	}
	name, _ := claims[o.Claim].(string)
	if o.Claim == "email" && fmt.Sprint(claims["email_verified"]) != "true" {
		return User{}, refusal.Forbidden.Errorf("The identity provider has not verified the address %q.", name)
	}
	if u, ok := users.User(name); ok && u.Hash == nil {
		return u, nil
	}
	return User{}, refusal.Forbidden.Errorf("No admin has added %q as a user of the identity provider.", name)
}
