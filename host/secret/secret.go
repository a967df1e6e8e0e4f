// Package secret encrypts sensitive values before they are stored.
package secret

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"os"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	header  = "runnel key 1 "
	keySize = 32
)

// ErrWrongKey means that a value was sealed with another key, or has been changed.
var ErrWrongKey = errors.New("the key does not fit")

// Box seals values with AES-256-GCM.
type Box struct{ aead cipher.AEAD }

// CreateKey durably writes a new key that only its owner can read.
func CreateKey(path string) error {
	key := make([]byte, keySize)
	rand.Read(key)
	return disk.WriteWhole(path, bytes.NewReader(fmt.Appendf(nil, "%s%x\n", header, key)))
}

// Open reads a key.
func Open(path string) (*Box, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, named := bytes.CutPrefix(bytes.TrimSpace(data), []byte(header))
	key, err := hex.DecodeString(string(text))
	if !named || err != nil || len(key) != keySize {
		return nil, fmt.Errorf("%s is not a Runnel key", path)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &Box{aead}, err
}

// Seal encrypts a value for one place, so that it cannot be moved to another.
func (b *Box) Seal(value, place string) []byte {
	return b.aead.Seal(nil, nil, []byte(value), []byte(place))
}

// Unseal undoes Seal.
func (b *Box) Unseal(sealed []byte, place string) (string, error) {
	value, err := b.aead.Open(nil, nil, sealed, []byte(place))
	if err != nil {
		return "", ErrWrongKey
	}
	return string(value), nil
}
