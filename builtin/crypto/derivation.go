package crypto

import (
	"bytes"
	"crypto/pbkdf2"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // bcrypt is made of it
	"golang.org/x/crypto/scrypt"
)

const (
	derivedSize  = 16
	saltSize     = 16
	pbkdf2Rounds = 160_000
	// A salt names its own costs, which may be this high.
	maxKDFMemory = 256 << 20
	maxKDFPasses = 16
)

var (
	errSalt       = errors.New("its salt is not one of this key derivation function, or asks for over 256 MB or 16 passes")
	bcryptDigits  = base64.NewEncoding("./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789").WithPadding(base64.NoPadding)
	saltsWithCost = map[string]string{"ARGON2": "$argon2id$v=19$m=65536,t=5,p=8$", "SCRYPT": "$s0$e0801$", "BCRYPT": "$2a$12$"}
)

// deriver keeps its last key, as making one is slow on purpose. So all that it encrypts
// until a stop has one salt, and IVs of its own.
type deriver struct {
	kdf, password string
	mu            sync.Mutex
	last          *derived
}

type derived struct {
	// written is the salt as the content has it. text is the same, if that names costs.
	written, salt []byte
	text          string
	// keys has the key, and for bcrypt the one that early releases of NiFi made.
	keys [][]byte
}

func (d *deriver) digits() *base64.Encoding {
	if d.kdf == "BCRYPT" {
		return bcryptDigits
	}
	return base64.RawStdEncoding
}

func (d *deriver) forSealing() (_ *derived, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.last == nil {
		salt := randomBytes(saltSize)
		if costs := saltsWithCost[d.kdf]; costs != "" {
			salt = d.digits().AppendEncode([]byte(costs), salt)
		}
		d.last, err = d.derive(salt)
	}
	return d.last, err
}

func (d *deriver) forOpening(written []byte) (_ *derived, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.last == nil || !bytes.Equal(d.last.written, written) {
		d.last, err = d.derive(written)
	}
	return d.last, err
}

func (d *deriver) derive(written []byte) (_ *derived, err error) {
	result, costs := &derived{written: written, salt: written}, ""
	if d.kdf != "PBKDF2" {
		result.text = string(written)
		costs = result.text[:strings.LastIndexByte(result.text, '$')+1]
		if result.salt, err = d.digits().DecodeString(result.text[len(costs):]); err != nil || len(result.salt) < 8 {
			return nil, errSalt
		}
	}
	if result.keys, err = d.keys(costs, result.salt); err != nil {
		return nil, err
	}
	return result, nil
}

func (d *deriver) keys(costs string, salt []byte) ([][]byte, error) {
	switch d.kdf {
	case "ARGON2":
		var kilobytes, passes uint32
		var lanes uint8
		if _, err := fmt.Sscanf(costs, "$argon2id$v=19$m=%d,t=%d,p=%d$", &kilobytes, &passes, &lanes); err != nil ||
			kilobytes > maxKDFMemory>>10 || passes < 1 || passes > maxKDFPasses || lanes < 1 {
			return nil, errSalt
		}
		return [][]byte{argon2.IDKey([]byte(d.password), salt, passes, kilobytes, lanes, derivedSize)}, nil
	case "SCRYPT":
		var packed uint32
		_, err := fmt.Sscanf(costs, "$s0$%x$", &packed)
		n, r, p := 1<<min(packed>>16, 30), int(packed>>8&0xff), int(packed&0xff)
		if err != nil || r < 1 || p < 1 || 128*n*r > maxKDFMemory || p > maxKDFPasses {
			return nil, errSalt
		}
		key, err := scrypt.Key([]byte(d.password), salt, n, r, p, derivedSize)
		return [][]byte{key}, err
	case "BCRYPT":
		return bcryptKeys(d.password, costs, salt)
	}
	key, err := pbkdf2.Key(sha512.New, d.password, salt, pbkdf2Rounds, derivedSize)
	return [][]byte{key}, err
}

// bcryptKeys hashes with a given salt, which the library's bcrypt does not offer.
func bcryptKeys(password, costs string, salt []byte) ([][]byte, error) {
	const maxCost, hashSize = 16, 23
	var version rune
	var cost uint
	if _, err := fmt.Sscanf(costs, "$2%c$%2d$", &version, &cost); err != nil || cost > maxCost {
		return nil, errSalt
	}
	key := append([]byte(password), 0)
	block, err := blowfish.NewSaltedCipher(key, salt)
	if err != nil {
		return nil, err
	}
	for range 1 << cost {
		blowfish.ExpandKey(key, block)
		blowfish.ExpandKey(salt, block)
	}
	text := []byte("OrpheanBeholderScryDoubt")
	for i := range 64 * len(text) / blowfish.BlockSize {
		part := text[i/64*blowfish.BlockSize:]
		block.Encrypt(part, part)
	}
	hash := bcryptDigits.EncodeToString(text[:hashSize])
	current, early := sha512.Sum512([]byte(hash)), sha512.Sum512(fmt.Appendf(nil, "$2a$%02d$%s%s", cost, bcryptDigits.EncodeToString(salt), hash))
	return [][]byte{current[:derivedSize], early[:derivedSize]}, nil
}
