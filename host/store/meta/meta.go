// Package meta keeps a data directory's slowly changing facts in bbolt. It is
// never written for a FlowFile.
package meta

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
)

// FileName is the database's name in the data directory.
const FileName = "metadata.db"

const (
	storeBucket = "store"
	namesBucket = "names"
	identityKey = "identity"
	// lockPatience lets a process that was just killed finish dying.
	lockPatience = 500 * time.Millisecond
)

// ErrInUse means that another process has the data directory open.
var ErrInUse = errors.New("in use by another Runnel process")

// ErrLost means that a directory holds data, but not the metadata to read it by.
var ErrLost = fmt.Errorf("%w: %s is missing or empty, and only a backup can replace it", disk.ErrDamaged, FileName)

// DB is the metadata of one data directory. Its file lock guards the whole directory.
type DB struct {
	bolt *bbolt.DB
	Identity
}

// Identity is what makes a data directory itself.
type Identity struct {
	Version int `json:"version"`
	// UUIDKey turns IDs into uuids, and Seed starts the journal's checksums.
	UUIDKey []byte         `json:"uuidKey"`
	Seed    uint32         `json:"seed"`
	Runs    []flowfile.Run `json:"runs"`
}

// Open locks a data directory and reads its metadata.
func Open(dir string) (*DB, error) {
	bolt, err := bbolt.Open(filepath.Join(dir, FileName), 0o600, &bbolt.Options{Timeout: lockPatience})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", FileName, err)
	}
	db := &DB{bolt, Identity{Version: disk.Version, UUIDKey: randomBytes(16), Seed: uint32(random())}}
	err = bolt.View(func(tx *bbolt.Tx) error {
		if bucket := tx.Bucket([]byte(storeBucket)); bucket != nil {
			return json.Unmarshal(bucket.Get([]byte(identityKey)), &db.Identity)
		}
		return disk.SyncDirectory(dir)
	})
	if err == nil && db.Version != disk.Version {
		err = fmt.Errorf("it has format version %d, and this Runnel reads version %d", db.Version, disk.Version)
	}
	if err != nil {
		return nil, errors.Join(err, bolt.Close())
	}
	return db, nil
}

// Close releases the directory.
func (db *DB) Close() error { return db.bolt.Close() }

// BeginRun records that IDs from firstID on belong to this opening.
func (db *DB) BeginRun(firstID uint64) error {
	db.Runs = slices.DeleteFunc(db.Runs, func(run flowfile.Run) bool { return run.FirstID >= firstID })
	db.Runs = append(db.Runs, flowfile.Run{FirstID: firstID, Salt: random()})
	return db.update(storeBucket, func(bucket *bbolt.Bucket) error { return put(bucket, identityKey, db.Identity) })
}

// Name ties a component's or connection's ID to the short number that stands for
// it in the journal.
type Name struct {
	ID     string `json:"-"`
	Number uint32 `json:"number"`
	// Label is what people call it. It outlives the component, for provenance
	// and for messages about data left behind.
	Label string `json:"label"`
	// Type is a processor's or service's.
	Type string `json:"type,omitempty"`
}

// Names gives every name ever registered.
func (db *DB) Names() (names []Name, err error) {
	err = db.bolt.View(func(tx *bbolt.Tx) error {
		bucket := tx.Bucket([]byte(namesBucket))
		if bucket == nil {
			return nil
		}
		return bucket.ForEach(func(id, value []byte) error {
			names = append(names, Name{ID: string(id)})
			return json.Unmarshal(value, &names[len(names)-1])
		})
	})
	return names, err
}

// SaveNames adds or replaces names.
func (db *DB) SaveNames(names []Name) error {
	return db.update(namesBucket, func(bucket *bbolt.Bucket) error {
		for _, name := range names {
			if err := put(bucket, name.ID, name); err != nil {
				return err
			}
		}
		return nil
	})
}

func (db *DB) update(name string, change func(*bbolt.Bucket) error) error {
	return db.bolt.Update(func(tx *bbolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists([]byte(name))
		if err != nil {
			return err
		}
		return change(bucket)
	})
}

func put(bucket *bbolt.Bucket, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return bucket.Put([]byte(key), data)
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}

func random() uint64 { return binary.LittleEndian.Uint64(randomBytes(8)) }
