package codec

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"github.com/runnelhq/runnel/builtin/internal/compression"
)

const (
	zipAES        = 99
	zipAESField   = 0x9901
	zipDescriptor = 0x8
)

var errPassword = errors.New("the Password is wrong, or the file is damaged")

// extractEncrypted reads PKWARE's first encryption, and WinZip's AES.
func extractEncrypted(w io.Writer, entry *zip.File, password string) (encryption string, err error) {
	if password == "" {
		return "", errors.New("it is encrypted, and no Password is set")
	}
	raw, err := entry.OpenRaw()
	if err != nil {
		return "", err
	}
	if entry.Method == zipAES {
		return "AES", extractAES(w, entry, raw, password)
	}
	keys := &zipKeys{0x12345678, 0x23456789, 0x34567890}
	for _, b := range []byte(password) {
		keys.update(b)
	}
	plain, check := cipher.StreamReader{S: keys, R: raw}, byte(entry.CRC32>>24)
	if entry.Flags&zipDescriptor != 0 {
		check = byte(entry.ModifiedTime >> 8) //nolint:staticcheck // the format uses this very field
	}
	var header [12]byte
	if _, err := io.ReadFull(plain, header[:]); err != nil || header[11] != check {
		return "", errPassword
	}
	sum := crc32.NewIEEE()
	if err = inflate(io.MultiWriter(w, sum), plain, entry, entry.Method); err == nil && sum.Sum32() != entry.CRC32 {
		err = errPassword
	}
	return "ZIP_STANDARD", err
}

func inflate(w io.Writer, packed io.Reader, entry *zip.File, method uint16) error {
	if method == zip.Deflate {
		packed = flate.NewReader(packed)
	} else if method != zip.Store {
		return zip.ErrAlgorithm
	}
	declared := &io.LimitedReader{R: packed, N: int64(entry.UncompressedSize64) + 1}
	if err := compression.Copy(w, declared); err != nil || declared.N != 1 {
		return cmp.Or(err, errPassword)
	}
	return nil
}

type zipKeys [3]uint32

func (k *zipKeys) update(b byte) {
	step := func(crc uint32, b byte) uint32 { return crc32.IEEETable[byte(crc)^b] ^ crc>>8 }
	k[0] = step(k[0], b)
	k[1] = (k[1]+k[0]&0xff)*134775813 + 1
	k[2] = step(k[2], byte(k[1]>>24))
}

// XORKeyStream only decrypts.
func (k *zipKeys) XORKeyStream(plain, secret []byte) {
	for i, b := range secret {
		t := k[2] | 2
		plain[i] = b ^ byte(t*(t^1)>>8)
		k.update(plain[i])
	}
}

func extractAES(w io.Writer, entry *zip.File, raw io.Reader, password string) error {
	const verifierSize, macSize = 2, 10
	keySize, method := aesSettings(entry.Extra)
	if keySize == 0 {
		return zip.ErrAlgorithm
	}
	header := make([]byte, keySize/2+verifierSize)
	if _, err := io.ReadFull(raw, header); err != nil {
		return err
	}
	keys, err := pbkdf2.Key(sha1.New, password, header[:keySize/2], 1000, 2*keySize+verifierSize)
	if err != nil || !hmac.Equal(keys[2*keySize:], header[keySize/2:]) {
		return cmp.Or(err, errPassword)
	}
	block, err := aes.NewCipher(keys[:keySize])
	if err != nil {
		return err
	}
	mac := hmac.New(sha1.New, keys[keySize:2*keySize])
	secret := io.TeeReader(io.LimitReader(raw, int64(entry.CompressedSize64)-int64(len(header))-macSize), mac)
	if err := inflate(w, cipher.StreamReader{S: &littleEndianCTR{block: block}, R: secret}, entry, method); err != nil {
		return err
	}
	var stored [macSize]byte
	_, restErr := io.Copy(io.Discard, secret)
	if _, err := io.ReadFull(raw, stored[:]); err != nil || restErr != nil || !hmac.Equal(stored[:], mac.Sum(nil)[:macSize]) {
		return errPassword
	}
	return nil
}

// aesSettings gives a key size of 0 if the field is missing.
func aesSettings(extra []byte) (keySize int, method uint16) {
	for len(extra) >= 4 {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[4:min(4+size, len(extra))]
		if tag == zipAESField && len(field) >= 7 && field[4] >= 1 && field[4] <= 3 {
			return 8 + 8*int(field[4]), binary.LittleEndian.Uint16(field[5:])
		}
		extra = extra[4+len(field):]
	}
	return 0, 0
}

// littleEndianCTR counts from 1, and the other way round from the standard library's.
type littleEndianCTR struct {
	block        cipher.Block
	counter, pad [aes.BlockSize]byte
	used         int
}

func (c *littleEndianCTR) XORKeyStream(to, from []byte) {
	for i, b := range from {
		if c.used == 0 {
			binary.LittleEndian.PutUint64(c.counter[:], binary.LittleEndian.Uint64(c.counter[:])+1)
			c.block.Encrypt(c.pad[:], c.counter[:])
		}
		to[i], c.used = b^c.pad[c.used], (c.used+1)%aes.BlockSize
	}
}
