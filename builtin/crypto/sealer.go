package crypto

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// maxHeader is more than any salt and IV with their marks.
const maxHeader = 160

var errWrongKey = errors.New("the key or password is wrong, or the data is damaged")

// envelope is what stands before the ciphertext, and what follows from that.
type envelope struct {
	header, salt, iv []byte
	// saltText is the salt with its function's costs.
	saltText string
	// ways are tried in turn, until one does not find the key wrong.
	ways []transform
}

// transform encrypts or decrypts so many bytes.
type transform func(w io.Writer, r io.Reader, size int64) error

type scheme interface {
	seal() (envelope, error)
	// open is given the start of the content.
	open(start []byte) (envelope, error)
}

// sealer handles the formats that are not PGP.
type sealer struct {
	scheme
	algorithm, kdf string
	encrypts       bool
}

func randomBytes(count int) []byte {
	data := make([]byte, count)
	_, _ = rand.Read(data) // it never fails
	return data
}

func (p *sealer) process(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	before, work := ff.Size(), p.decrypt
	if p.encrypts {
		work = p.encrypt
	}
	e, err := work(ff)
	if err == nil {
		p.describe(ff, e, before)
	}
	return sdk.Success, err
}

func (p *sealer) encrypt(ff sdk.FlowFile) (envelope, error) {
	e, err := p.seal()
	if err != nil {
		return e, err
	}
	return e, sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error {
		if _, err := w.Write(e.header); err != nil {
			return err
		}
		return e.ways[0](w, r, ff.Size())
	})
}

// decrypt writes plaintext before it is proved, but only a closed writer changes the FlowFile.
func (p *sealer) decrypt(ff sdk.FlowFile) (e envelope, err error) {
	start := make([]byte, min(ff.Size(), maxHeader))
	if _, err := io.ReadFull(ff.Reader(), start); err != nil {
		return e, err
	}
	if e, err = p.open(start); err != nil {
		return e, err
	}
	ff.Slice(int64(len(e.header)), ff.Size()-int64(len(e.header)))
	for _, way := range e.ways {
		if err = sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error { return way(w, r, ff.Size()) }); !errors.Is(err, errWrongKey) {
			break
		}
	}
	return e, err
}

func (p *sealer) describe(ff sdk.FlowFile, e envelope, before int64) {
	set := func(name, value string) { ff.Set("encryptcontent."+name, value) }
	setSized := func(name, value string, size int) {
		set(name, value)
		set(name+"_length", strconv.Itoa(size))
	}
	action, plain, secret := "decrypted", ff.Size(), before
	if p.encrypts {
		action, plain, secret = "encrypted", before, ff.Size()
	}
	set("action", action)
	set("algorithm", p.algorithm)
	set("kdf", p.kdf)
	set("timestamp", time.Now().Format("2006-01-02 15:04:05.000 -0700"))
	set("plaintext_length", strconv.FormatInt(plain, 10))
	set("cipher_text_length", strconv.FormatInt(secret, 10))
	if setSized("iv", hex.EncodeToString(e.iv), len(e.iv)); e.iv == nil {
		set("iv", "N/A")
	}
	if p.kdf != noKDF {
		setSized("salt", hex.EncodeToString(e.salt), len(e.salt))
	}
	if e.saltText != "" {
		setSized("kdf_salt", e.saltText, len(e.saltText))
	}
	if p.encrypts && p.kdf == "PBKDF2" {
		set("pbkdf2_iterations", strconv.Itoa(pbkdf2Rounds))
	}
}
