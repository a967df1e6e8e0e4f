package flowfile

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/sdk"
)

// DefaultPath is the path attribute until it is set.
const DefaultPath = "./"

// Run is one opening of a store. Its random salt keeps uuids unique even when a
// restored or copied directory gives out the same IDs again.
type Run struct{ FirstID, Salt uint64 }

// Identities gives out IDs, and derives each one's uuid by encrypting it, so
// that no uuid is stored or even formatted until someone asks for it.
type Identities struct {
	cipher cipher.Block
	runs   []Run // in ID order
	next   atomic.Uint64
}

// NewIdentities continues from the FirstID of the last run.
func NewIdentities(key []byte, runs []Run) (*Identities, error) {
	block, err := aes.NewCipher(key)
	ids := &Identities{cipher: block, runs: runs}
	ids.next.Store(runs[len(runs)-1].FirstID)
	return ids, err
}

// New gives an unused ID.
func (ids *Identities) New() uint64 { return ids.next.Add(1) - 1 }

// Next is above every ID given so far.
func (ids *Identities) Next() uint64 { return ids.next.Load() }

// UUID gives an ID's uuid, in the form of a random one.
func (ids *Identities) UUID(id uint64) string {
	later := sort.Search(len(ids.runs), func(i int) bool { return ids.runs[i].FirstID > id })
	var u uuid.UUID
	binary.BigEndian.PutUint64(u[:], ids.runs[max(later-1, 0)].Salt)
	binary.BigEndian.PutUint64(u[8:], id)
	ids.cipher.Encrypt(u[:], u[:])
	u[6], u[8] = u[6]&0x0f|0x40, u[8]&0x3f|0x80
	return u.String()
}

// Find gives the ID that has a uuid, if this store gave it out.
func (ids *Identities) Find(text string) (id uint64, ok bool) {
	u, err := uuid.Parse(text)
	if err != nil {
		return 0, false
	}
	// The uuid's version and variant replaced six bits.
	for lost := range byte(64) {
		block := u
		block[6], block[8] = u[6]&0x0f|lost<<4, u[8]&0x3f|lost>>4<<6
		ids.cipher.Decrypt(block[:], block[:])
		if id = binary.BigEndian.Uint64(block[8:]); id != 0 && id < ids.Next() && ids.UUID(id) == u.String() {
			return id, true
		}
	}
	return 0, false
}

// Lookup gives an attribute of f, including those that are not stored.
func (ids *Identities) Lookup(f *FlowFile, name string) (string, bool) {
	if value, ok := f.Attributes.Lookup(name); ok {
		return value, true
	}
	switch name {
	case sdk.UUID, sdk.Filename:
		return ids.UUID(f.ID), true
	case sdk.Path:
		return DefaultPath, true
	}
	return "", false
}

// List gives all attributes of f in name order, including those that are not stored.
func (ids *Identities) List(f *FlowFile) []Change {
	all := f.Attributes.List()
	for _, name := range []string{sdk.Filename, sdk.Path, sdk.UUID} {
		if at, stored := slices.BinarySearchFunc(all, Change{Name: name}, byName); !stored {
			value, _ := ids.Lookup(f, name)
			all = slices.Insert(all, at, Change{Name: name, Value: value})
		}
	}
	return all
}
