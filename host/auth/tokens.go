package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/meta"
)

const (
	tokensCollection = "tokens"
	// SessionLife is how long the token from a login lasts.
	SessionLife = 12 * time.Hour
	// tokensPerUser holds for sessions, of which the oldest end, and for API tokens.
	tokensPerUser = 1000
)

// Token is what the server knows of one. Only its digest is kept.
type Token struct {
	ID, User string
	// Name is empty for a session.
	Name string
	// Role is the most that it allows, whatever its user may do.
	Role    Role
	Created time.Time
	// Expires is zero for never.
	Expires time.Time
}

func (t Token) expired() bool { return !t.Expires.IsZero() && time.Now().After(t.Expires) }

// Identity is who is calling.
type Identity struct {
	User, Tenant string
	Role         Role
	// Token is the one that was shown, unless an identity provider made that.
	Token Token
}

func digestOf(text string) string {
	digest := sha256.Sum256([]byte(text))
	return hex.EncodeToString(digest[:])
}

// StartSession gives a token for a user who has logged in.
func (d *Directory) StartSession(u User) (string, error) {
	text, _, err := d.issue(Token{User: u.Name, Role: Admin, Expires: time.Now().Add(SessionLife)})
	return text, err
}

// IssueToken gives an API token.
func (d *Directory) IssueToken(to Identity, name string, role Role, expires time.Time) (string, Token, error) {
	if err := role.check(); err != nil {
		return "", Token{}, err
	}
	switch {
	case name == "" || len(name) > maxName:
		return "", Token{}, refusal.Invalid.Errorf("A token's name has from 1 to %d bytes.", maxName)
	case to.Token.Name != "":
		return "", Token{}, refusal.Forbidden.Errorf("An API token cannot make another; log in instead.")
	case !to.Role.Covers(role):
		return "", Token{}, refusal.Forbidden.Errorf("A token cannot allow more than its user may do.")
	}
	return d.issue(Token{User: to.User, Name: name, Role: role, Expires: expires})
}

func (d *Directory) issue(t Token) (string, Token, error) {
	t.ID, t.Created = uuid.NewString(), time.Now()
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, ok := d.users[t.User]; !ok {
		return "", t, errUnknownToken
	}
	var ending, alike []string
	for _, digest := range d.digestsOf(t.User) {
		if other := d.tokens[digest]; other.expired() {
			ending = append(ending, digest)
		} else if (other.Name == "") == (t.Name == "") {
			alike = append(alike, digest)
		}
	}
	if len(alike) >= tokensPerUser {
		if t.Name != "" {
			return "", t, refusal.Conflict.Errorf("A user may have %d API tokens at most.", tokensPerUser)
		}
		ending = append(ending, alike[0])
	}
	text := t.spell()
	if err := d.revoke(ending, meta.Write{Collection: tokensCollection, Key: digestOf(text), Value: t}); err != nil {
		return "", t, err
	}
	d.tokens[digestOf(text)] = t
	return text, t, nil
}

// spell gives a token the form of NiFi's, a JWT, since scripts read the expiry from
// that. Its last part is random, and it is checked by look-up alone.
func (t Token) spell() string {
	claims := map[string]any{"iss": "runnel", "sub": t.User, "jti": t.ID, "iat": t.Created.Unix()}
	if !t.Expires.IsZero() {
		claims["exp"] = t.Expires.Unix()
	}
	payload, _ := json.Marshal(claims)
	secret := make([]byte, sha256.Size)
	rand.Read(secret)
	return tokenPrefix + base64.RawURLEncoding.EncodeToString(payload) + "." + base64.RawURLEncoding.EncodeToString(secret)
}

// tokenPrefix is the header {"alg":"HS256","kid":"runnel"}.
const tokenPrefix = "eyJhbGciOiJIUzI1NiIsImtpZCI6InJ1bm5lbCJ9."

// IsOwn says whether a token has the form of those that Runnel makes.
func IsOwn(token string) bool { return strings.HasPrefix(token, tokenPrefix) }

// digestsOf lists a user's tokens, oldest first.
func (d *Directory) digestsOf(user string) (digests []string) {
	for digest, t := range d.tokens {
		if t.User == user {
			digests = append(digests, digest)
		}
	}
	slices.SortFunc(digests, func(a, b string) int { return d.tokens[a].Created.Compare(d.tokens[b].Created) })
	return digests
}

func (d *Directory) revoke(digests []string, writes ...meta.Write) error {
	for _, digest := range digests {
		writes = append(writes, meta.Write{Collection: tokensCollection, Key: digest})
	}
	if err := d.documents.Save(writes...); err != nil {
		return err
	}
	for _, digest := range digests {
		delete(d.tokens, digest)
	}
	return nil
}

var errUnknownToken = refusal.Unauthenticated.Errorf("The access token is missing, expired or revoked. Log in at /nifi-api/access/token.")

// Identify says whose a token is.
func (d *Directory) Identify(text string) (Identity, error) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	t, known := d.tokens[digestOf(text)]
	u, exists := d.users[t.User]
	if !known || !exists || t.expired() {
		return Identity{}, errUnknownToken
	}
	if u.Role.Covers(t.Role) {
		u.Role = t.Role
	}
	return Identity{User: u.Name, Tenant: u.Tenant, Role: u.Role, Token: t}, nil
}

// manages keeps a token from touching one that allows more.
func (who Identity) manages(t Token) bool {
	return t.User == who.User && (who.Token.Name == "" || who.Token.Role.Covers(t.Role))
}

// Tokens lists the caller's API tokens, oldest first.
func (d *Directory) Tokens(who Identity) (tokens []Token) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	for _, digest := range d.digestsOf(who.User) {
		if t := d.tokens[digest]; t.Name != "" && who.manages(t) && !t.expired() {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// Revoke ends one of the caller's tokens or sessions.
func (d *Directory) Revoke(who Identity, id string) (Token, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for digest, t := range d.tokens {
		if who.manages(t) && t.ID == id {
			return t, d.revoke([]string{digest})
		}
	}
	return Token{}, refusal.NotFound.Errorf("There is no token %q.", id)
}
