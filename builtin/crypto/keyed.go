package crypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"slices"
)

const (
	aesGCM      = "AES_GCM"
	aesCTR      = "AES_CTR"
	aesCBC      = "AES_CBC"
	aesUnpadded = "AES_CBC_NO_PADDING"

	// These follow the salt, if there is one, and the IV.
	saltMark = "NiFiSALT"
	ivMark   = "NiFiIV"
)

// keyed is AES in NiFi's own format, under a raw key or one that is derived.
type keyed struct {
	mode    string
	rawKey  []byte
	deriver *deriver
}

func (k *keyed) seal() (e envelope, err error) {
	keys := [][]byte{k.rawKey}
	if k.deriver != nil {
		d, err := k.deriver.forSealing()
		if err != nil {
			return e, err
		}
		keys, e.salt, e.saltText, e.header = d.keys[:1], d.salt, d.text, slices.Concat(d.written, []byte(saltMark))
	}
	e.iv = randomBytes(aes.BlockSize)
	e.header = slices.Concat(e.header, e.iv, []byte(ivMark))
	e.ways, err = k.ways(keys, e.iv, true)
	return e, err
}

func (k *keyed) open(start []byte) (e envelope, err error) {
	salt, rest, salted := bytes.Cut(start, []byte(saltMark))
	if !salted || k.deriver == nil && bytes.HasPrefix(start[min(aes.BlockSize, len(start)):], []byte(ivMark)) {
		salted, rest = false, start
	}
	if len(rest) < aes.BlockSize || !bytes.HasPrefix(rest[aes.BlockSize:], []byte(ivMark)) || k.deriver != nil && !salted {
		return e, errors.New("it does not start as NiFi's format for these settings does")
	}
	keys := [][]byte{k.rawKey}
	if k.deriver != nil {
		d, err := k.deriver.forOpening(salt)
		if err != nil {
			return e, err
		}
		keys, e.salt, e.saltText = d.keys, d.salt, d.text
	}
	e.iv, e.header = rest[:aes.BlockSize], start[:len(start)-len(rest)+aes.BlockSize+len(ivMark)]
	e.ways, err = k.ways(keys, e.iv, false)
	return e, err
}

func (k *keyed) ways(keys [][]byte, iv []byte, encrypts bool) (ways []transform, _ error) {
	for _, key := range keys {
		block, err := aes.NewCipher(key)
		if err != nil {
			return nil, err
		}
		switch k.mode {
		case aesGCM:
			ways = append(ways, gcm(block, iv, encrypts))
		case aesCTR:
			ways = append(ways, stream(cipher.NewCTR(block, iv)))
		default:
			ways = append(ways, cbc(block, iv, encrypts, k.mode == aesCBC))
		}
	}
	return ways, nil
}
