package crypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash"
	"slices"
	"unicode/utf16"

	"golang.org/x/crypto/twofish" //nolint:staticcheck // NiFi offers it
)

const (
	opensslMark     = "Salted__"
	opensslSaltSize = 8
	legacyRounds    = 1000
)

// stretcher makes a key and an IV of a password.
type stretcher func(newHash func() hash.Hash, password string, salt []byte, rounds, keySize, ivSize int) (key, iv []byte)

// legacyScheme is one of Bouncy Castle's password-based ciphers.
type legacyScheme struct {
	name    string
	newHash func() hash.Hash
	stretch stretcher
	// newBlock is nil for RC4, which has no blocks.
	newBlock           func(key []byte) (cipher.Block, error)
	keySize, blockSize int
	broken             bool
}

func legacySchemes() []legacyScheme {
	newTwofish := func(key []byte) (cipher.Block, error) { return twofish.NewCipher(key) }
	newTripleDES := func(key []byte) (cipher.Block, error) { return des.NewTripleDESCipher(slices.Concat(key, key)[:24]) }
	return []legacyScheme{
		{"MD5_128AES", md5.New, bytesToKey, aes.NewCipher, 16, 16, false},
		{"MD5_192AES", md5.New, bytesToKey, aes.NewCipher, 24, 16, false},
		{"MD5_256AES", md5.New, bytesToKey, aes.NewCipher, 32, 16, false},
		{"SHA_128AES", sha1.New, pkcs12, aes.NewCipher, 16, 16, false},
		{"SHA_192AES", sha1.New, pkcs12, aes.NewCipher, 24, 16, false},
		{"SHA_256AES", sha1.New, pkcs12, aes.NewCipher, 32, 16, false},
		{"SHA256_128AES", sha256.New, pkcs12, aes.NewCipher, 16, 16, false},
		{"SHA256_192AES", sha256.New, pkcs12, aes.NewCipher, 24, 16, false},
		{"SHA256_256AES", sha256.New, pkcs12, aes.NewCipher, 32, 16, false},
		{"SHA_TWOFISH", sha1.New, pkcs12, newTwofish, 32, 16, false},
		{"MD5_DES", md5.New, pbkdf1, des.NewCipher, 8, 8, true},
		{"SHA1_DES", sha1.New, pbkdf1, des.NewCipher, 8, 8, true},
		{"MD5_RC2", md5.New, pbkdf1, newRC2, 8, 8, true},
		{"SHA1_RC2", sha1.New, pbkdf1, newRC2, 8, 8, true},
		{"SHA_40RC2", sha1.New, pkcs12, newRC2, 5, 8, true},
		{"SHA_128RC2", sha1.New, pkcs12, newRC2, 16, 8, true},
		{"SHA_40RC4", sha1.New, pkcs12, nil, 5, 0, true},
		{"SHA_128RC4", sha1.New, pkcs12, nil, 16, 0, true},
		{"SHA_2KEYTRIPLEDES", sha1.New, pkcs12, newTripleDES, 16, 8, true},
		{"SHA_3KEYTRIPLEDES", sha1.New, pkcs12, newTripleDES, 24, 8, true},
	}
}

// legacy has a salt and then the ciphertext. In OpenSSL's form the salt has a mark before it, or is left out.
type legacy struct {
	legacyScheme
	password string
	openssl  bool
}

func (l *legacy) seal() (envelope, error) {
	if l.openssl {
		return l.envelope(append([]byte(opensslMark), randomBytes(opensslSaltSize)...), true)
	}
	return l.envelope(randomBytes(l.blockSize), true)
}

func (l *legacy) open(start []byte) (envelope, error) {
	size := max(l.blockSize, opensslSaltSize)
	if l.openssl {
		if size = 0; bytes.HasPrefix(start, []byte(opensslMark)) {
			size = len(opensslMark) + opensslSaltSize
		}
	}
	if len(start) < max(size, opensslSaltSize) {
		return envelope{}, errors.New("it is shorter than a salt")
	}
	return l.envelope(start[:size], false)
}

func (l *legacy) envelope(header []byte, encrypts bool) (envelope, error) {
	e, rounds := envelope{header: header, salt: header}, legacyRounds
	if l.openssl {
		e.salt, rounds = bytes.TrimPrefix(header, []byte(opensslMark)), 1
	}
	key, iv := l.stretch(l.newHash, l.password, e.salt, rounds, l.keySize, l.blockSize)
	if l.newBlock == nil {
		keys, err := rc4.NewCipher(key) //nolint:staticcheck // it only decrypts
		e.ways = []transform{stream(keys)}
		return e, err
	}
	block, err := l.newBlock(key)
	if err == nil {
		e.iv, e.ways = iv, []transform{cbc(block, iv, encrypts, true)}
	}
	return e, err
}

// lowBytes is how Bouncy Castle reads a password for these: a byte of each UTF-16 unit.
func lowBytes(password string) (low []byte) {
	for _, unit := range utf16.Encode([]rune(password)) {
		low = append(low, byte(unit))
	}
	return low
}

func hashRounds(newHash func() hash.Hash, data []byte, rounds int) []byte {
	h := newHash()
	for range rounds {
		h.Reset()
		h.Write(data)
		data = h.Sum(data[:0])
	}
	return data
}

// bytesToKey is OpenSSL's, which hashes once whatever the rounds.
func bytesToKey(newHash func() hash.Hash, password string, salt []byte, _, keySize, ivSize int) (key, iv []byte) {
	var all, last []byte
	for len(all) < keySize+ivSize {
		last = hashRounds(newHash, slices.Concat(last, lowBytes(password), salt), 1)
		all = append(all, last...)
	}
	return all[:keySize], all[keySize : keySize+ivSize]
}

func pbkdf1(newHash func() hash.Hash, password string, salt []byte, rounds, keySize, ivSize int) (key, iv []byte) {
	all := hashRounds(newHash, slices.Concat(lowBytes(password), salt), rounds)
	return all[:keySize], all[keySize : keySize+ivSize]
}

// pkcs12 is that of RFC 7292, appendix B.
func pkcs12(newHash func() hash.Hash, password string, salt []byte, rounds, keySize, ivSize int) (key, iv []byte) {
	v := newHash().BlockSize()
	fill := func(part []byte) []byte { return bytes.Repeat(part, v)[:(len(part)+v-1)/v*v] }
	var text []byte
	for _, unit := range append(utf16.Encode([]rune(password)), 0) {
		text = binary.BigEndian.AppendUint16(text, unit)
	}
	derive := func(purpose byte, size int) (all []byte) {
		for input := slices.Concat(fill(salt), fill(text)); len(all) < size; {
			sum := hashRounds(newHash, append(bytes.Repeat([]byte{purpose}, v), input...), rounds)
			all = append(all, sum...)
			for block := range slices.Chunk(input, v) {
				for i, carry := v-1, 1; i >= 0; i-- {
					carry += int(block[i]) + int(sum[i%len(sum)])
					block[i], carry = byte(carry), carry>>8
				}
			}
		}
		return all[:size]
	}
	return derive(1, keySize), derive(2, ivSize)
}
