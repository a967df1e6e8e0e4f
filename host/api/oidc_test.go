package api

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"github.com/runnelhq/runnel/host/auth"
)

func TestOpenIDConnect(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	discovery := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.RS256}}}
	mux := http.NewServeMux()
	provider := httptest.NewServer(mux)
	t.Cleanup(provider.Close)
	discovery.SetIssuer(provider.URL)
	sign := func(changes object) string {
		claims := object{"iss": provider.URL, "aud": "runnel", "sub": "1", "exp": time.Now().Add(time.Hour).Unix(), "email": "op@example.com", "email_verified": true}
		maps.Copy(claims, changes)
		text, _ := json.Marshal(claims)
		return oidctest.SignIDToken(key, "k", oidc.RS256, string(text))
	}
	mux.Handle("/", discovery)
	// The code is the query of the login page, so the provider needs no memory.
	mux.HandleFunc("/token", func(w http.ResponseWriter, request *http.Request) {
		asked, _ := url.ParseQuery(request.FormValue("code"))
		if oauth2.S256ChallengeFromVerifier(request.FormValue("code_verifier")) != asked.Get("code_challenge") {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object{"access_token": "a", "id_token": sign(object{"nonce": asked.Get("nonce")})})
	})

	r := newRig(t, func(r *rig) { r.options.OIDC = &auth.OIDC{Issuer: provider.URL, ClientID: "runnel", Claim: "email"} })
	bearing := func(token string) reply {
		return client{t: t, url: r.url, token: token}.do("GET", "/runnel-api/me", nil)
	}
	bearing(sign(nil)).is(403, "No admin has added")
	r.do("POST", "/runnel-api/users", object{"name": "op@example.com", "role": "operator", "oidc": true}).is(201)
	bearing(sign(nil)).is(200, "operator")
	bearing(sign(object{"aud": "another"})).is(401)
	bearing(sign(object{"exp": 1})).is(401)
	bearing(sign(object{"email_verified": false})).is(403)
	bearing(sign(object{"email": "admin"})).is(403)
	r.tryLogIn("op@example.com", "anything at all").is(400)

	browser := client{t: t, url: r.url}
	begun := browser.do("GET", "/runnel-api/oidc/login", nil).is(302)
	page, err := url.Parse(begun.header.Get("Location"))
	require.NoError(t, err)
	callback := "/runnel-api/oidc/callback?" + url.Values{"state": {page.Query().Get("state")}, "code": {page.RawQuery}}.Encode()
	browser.do("GET", callback, nil).is(401)
	cookie, _, _ := strings.Cut(begun.header.Get("Set-Cookie"), ";")
	_, token, _ := strings.Cut(browser.with("Cookie", cookie).do("GET", callback, nil).is(302).header.Get("Location"), "/nifi/#token=")
	bearing(token).is(200, "op@example.com")
}
