package meta

import (
	"bytes"
	"encoding/json"
	"fmt"

	"go.etcd.io/bbolt"
)

// documentsPrefix keeps the collections' buckets apart from the store's own.
const documentsPrefix = "documents "

// Documents are JSON values, by collection and key.
type Documents struct{ bolt *bbolt.DB }

// Documents gives the database's documents.
func (db *DB) Documents() Documents { return Documents{db.bolt} }

// Write sets one document or, if Value is nil, deletes it.
type Write struct {
	Collection, Key string
	Value           any
}

// Save durably makes all of the writes, or none.
func (d Documents) Save(writes ...Write) error {
	return d.bolt.Update(func(tx *bbolt.Tx) error {
		for _, w := range writes {
			bucket, err := tx.CreateBucketIfNotExists([]byte(documentsPrefix + w.Collection))
			if err == nil && w.Value == nil {
				err = bucket.Delete([]byte(w.Key))
			} else if err == nil {
				err = put(bucket, w.Key, w.Value)
			}
			if err != nil {
				return fmt.Errorf("saving %s: %w", w.Collection, err)
			}
		}
		return nil
	})
}

func (d Documents) view(collection string, read func(*bbolt.Bucket) error) error {
	return d.bolt.View(func(tx *bbolt.Tx) error {
		if bucket := tx.Bucket([]byte(documentsPrefix + collection)); bucket != nil {
			return read(bucket)
		}
		return nil
	})
}

// Load reads a document, and says whether there is one.
func (d Documents) Load(collection, key string, into any) (found bool, err error) {
	err = d.view(collection, func(bucket *bbolt.Bucket) error {
		data := bucket.Get([]byte(key))
		if found = data != nil; !found {
			return nil
		}
		return json.Unmarshal(data, into)
	})
	return found, err
}

// Each visits a collection's documents in the order of their keys. visit must not
// use the Documents.
func Each[T any](d Documents, collection string, visit func(key string, value *T)) error {
	return Within(d, collection, "", visit)
}

// Within is Each for the keys that start with a prefix.
func Within[T any](d Documents, collection, prefix string, visit func(key string, value *T)) error {
	return d.view(collection, func(bucket *bbolt.Bucket) error {
		cursor, start := bucket.Cursor(), []byte(prefix)
		for key, data := cursor.Seek(start); key != nil && bytes.HasPrefix(key, start); key, data = cursor.Next() {
			value := new(T)
			if err := json.Unmarshal(data, value); err != nil {
				return fmt.Errorf("%s %s: %w", collection, key, err)
			}
			visit(string(key), value)
		}
		return nil
	})
}

// Keys lists a collection's keys in order.
func (d Documents) Keys(collection string) (keys []string, err error) {
	err = d.view(collection, func(bucket *bbolt.Bucket) error {
		return bucket.ForEach(func(key, _ []byte) error {
			keys = append(keys, string(key))
			return nil
		})
	})
	return keys, err
}
