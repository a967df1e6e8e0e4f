// Package auth knows the server's users, and who is calling.
package auth

import (
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/crypto/bcrypt"

	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/meta"
)

const (
	usersCollection = "users"
	minPassword     = 8
	// maxPassword is bcrypt's.
	maxPassword    = 72
	maxName        = 254
	usersPerTenant = 10_000
)

// User is someone who can log in. Names are unique on a server.
type User struct {
	Name, Tenant string
	Role         Role
	// Hash is nil for one who logs in through OpenID Connect.
	Hash []byte
}

// Directory is the users and their tokens. It is safe for concurrent use.
type Directory struct {
	documents meta.Documents
	throttle  *throttle
	// hashing keeps logins from taking more than one core.
	hashing sync.Mutex
	// decoy is checked for unknown users, so that they take as long as others.
	decoy func() ([]byte, error)

	mu     sync.RWMutex
	users  map[string]User
	tokens map[string]Token
}

// Open reads the users and tokens.
func Open(documents meta.Documents) (*Directory, error) {
	d := &Directory{documents: documents, throttle: newThrottle(), users: map[string]User{}, tokens: map[string]Token{}}
	d.decoy = sync.OnceValues(func() ([]byte, error) { return d.hash(rand.Text()) })
	return d, errors.Join(
		meta.Each(documents, usersCollection, func(name string, u *User) { d.users[name] = *u }),
		meta.Each(documents, tokensCollection, func(digest string, t *Token) { d.tokens[digest] = *t }),
	)
}

func (d *Directory) hash(password string) ([]byte, error) {
	if len(password) < minPassword || len(password) > maxPassword {
		return nil, refusal.Invalid.Errorf("A password has from %d to %d bytes.", minPassword, maxPassword)
	}
	d.hashing.Lock()
	defer d.hashing.Unlock()
	return bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
}

// User finds a user.
func (d *Directory) User(name string) (User, bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	u, ok := d.users[name]
	return u, ok
}

// Users lists a tenant's users by name.
func (d *Directory) Users(tenant string) []User {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.usersOf(tenant)
}

func (d *Directory) usersOf(tenant string) []User {
	users := slices.SortedFunc(maps.Values(d.users), func(a, b User) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(users, func(u User) bool { return u.Tenant != tenant })
}

// Add makes a user. One with no password logs in through OpenID Connect.
func (d *Directory) Add(u User, password *string) (err error) {
	unfit := func(r rune) bool { return !unicode.IsGraphic(r) || unicode.IsSpace(r) || r == '/' }
	if u.Name == "" || len(u.Name) > maxName || strings.ContainsFunc(u.Name, unfit) {
		return refusal.Invalid.Errorf("A user's name has from 1 to %d bytes, and no blank or slash.", maxName)
	}
	if err := u.Role.check(); err != nil {
		return err
	}
	if password != nil {
		if u.Hash, err = d.hash(*password); err != nil {
			return err
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, taken := d.users[u.Name]; taken {
		return refusal.Conflict.Errorf("The name %q is not available.", u.Name)
	}
	if len(d.usersOf(u.Tenant)) >= usersPerTenant {
		return refusal.Conflict.Errorf("A tenant may have %d users at most.", usersPerTenant)
	}
	return d.store(u.Name, &u, nil)
}

// Update changes a user's role, unless that is empty, and password, unless that is
// nil. A new password revokes all of the user's tokens.
func (d *Directory) Update(tenant, name string, role Role, password *string) (u User, err error) {
	if found, _ := d.User(name); found.Tenant != tenant {
		return u, errNoUser(name)
	}
	var hash []byte
	if password != nil {
		if hash, err = d.hash(*password); err != nil {
			return u, err
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if u, err = d.find(tenant, name); err != nil {
		return u, err
	}
	if role != "" && role != u.Role {
		if err := errors.Join(role.check(), d.checkNotLastAdmin(u)); err != nil {
			return u, err
		}
		u.Role = role
	}
	if hash == nil {
		return u, d.store(name, &u, nil)
	}
	u.Hash = hash
	return u, d.store(name, &u, d.digestsOf(name))
}

// Remove deletes a user and the user's tokens.
func (d *Directory) Remove(tenant, name string) (User, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	u, err := d.find(tenant, name)
	if err == nil {
		err = d.checkNotLastAdmin(u)
	}
	if err != nil {
		return u, err
	}
	return u, d.store(name, nil, d.digestsOf(name))
}

// RemoveTenant deletes all of a tenant's users.
func (d *Directory) RemoveTenant(tenant string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, u := range d.usersOf(tenant) {
		if err := d.store(u.Name, nil, d.digestsOf(u.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Directory) find(tenant, name string) (User, error) {
	if u, ok := d.users[name]; ok && u.Tenant == tenant {
		return u, nil
	}
	return User{}, errNoUser(name)
}

func errNoUser(name string) error { return refusal.NotFound.Errorf("There is no user %q.", name) }

func (d *Directory) checkNotLastAdmin(u User) error {
	if u.Role == Admin && !slices.ContainsFunc(d.usersOf(u.Tenant), func(other User) bool { return other.Role == Admin && other.Name != u.Name }) {
		return refusal.Conflict.Errorf("%s is the last admin of the tenant.", u.Name)
	}
	return nil
}

// store saves or, given nil, deletes a user, and revokes some tokens.
func (d *Directory) store(name string, u *User, revoked []string) error {
	write := meta.Write{Collection: usersCollection, Key: name}
	if u != nil {
		write.Value = u
	}
	if err := d.revoke(revoked, write); err != nil {
		return err
	}
	if delete(d.users, name); u != nil {
		d.users[name] = *u
	}
	return nil
}

// CheckPassword gives the user with a name and a password. Failures are throttled,
// also by the address that they come from.
func (d *Directory) CheckPassword(name, password, address string) (User, error) {
	name = name[:min(len(name), maxName+1)]
	refund, err := d.throttle.attempt(name, address)
	if err != nil {
		return User{}, err
	}
	decoy, err := d.decoy()
	if err != nil {
		return User{}, err
	}
	u, _ := d.User(name)
	hash := u.Hash
	if hash == nil {
		hash = decoy
	}
	d.hashing.Lock()
	defer d.hashing.Unlock()
	if bcrypt.CompareHashAndPassword(hash, []byte(password)) != nil || u.Hash == nil || len(password) > maxPassword {
		return User{}, refusal.Invalid.Errorf("The supplied username and password are not valid.")
	}
	refund()
	return u, nil
}
