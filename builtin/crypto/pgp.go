package crypto

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	"github.com/ProtonMail/go-crypto/openpgp/s2k"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/sdk"
)

const (
	armoredPGP = "PGP_ASCII_ARMOR"
	maxKeyring = 64 << 20
	// nifiStretch is how many bytes NiFi hashes to make a key of a password.
	nifiStretch = 65536
)

type pgp struct {
	sdk.Config
	password          []byte
	encrypts, armored bool
	options           *packet.Config
	// keyring names the file of keys, which replace the password.
	keyring sdk.Value
	keys    openpgp.EntityList
}

func newPGP(c sdk.Config, password string, encrypts bool) (sdk.Processor, error) {
	p := &pgp{Config: c, password: []byte(password), encrypts: encrypts, armored: c.Get(algorithmProperty).Text == armoredPGP}
	p.options = &packet.Config{
		DefaultCipher:          packet.CipherFunction(c.Get("pgp-symmetric-cipher").Int()),
		DefaultCompressionAlgo: packet.CompressionZIP, CompressionConfig: &packet.CompressionConfig{Level: packet.BestSpeed},
		S2KConfig: &s2k.Config{S2KMode: s2k.IteratedSaltedS2K, S2KCount: nifiStretch},
	}
	needed := c.Get("private-keyring-passphrase")
	if p.keyring = c.Get("private-keyring-file"); encrypts {
		p.keyring, needed = c.Get("public-keyring-file"), c.Get("public-key-user-id")
	}
	switch cipher := p.options.DefaultCipher; {
	case !p.keyring.IsSet && password == "":
		return nil, sdk.Invalid(p.keyring.Name, "is required, unless there is a Password")
	case p.keyring.IsSet && !needed.IsSet && encrypts:
		return nil, sdk.Invalid(needed.Name, "is required with %s", p.keyring.Name)
	case encrypts && (cipher < packet.CipherAES128 || cipher > packet.CipherAES256):
		return nil, sdk.Unsupported("pgp-symmetric-cipher", "must be 7, 8 or 9 to encrypt, which are AES")
	}
	return p, nil
}

func (p *pgp) Start(context.Context) error {
	if !p.keyring.IsSet {
		return nil
	}
	if err := p.loadKeys(); err != nil {
		return fmt.Errorf("cannot use the keys in %s: %w", p.keyring.Text, err)
	}
	return nil
}

func (p *pgp) loadKeys() error {
	data, err := namedfile.Read(p.Host, p.keyring.Text, maxKeyring)
	if err != nil {
		return err
	}
	binary, err := unarmor(bytes.NewReader(data))
	if err != nil {
		return err
	}
	all, err := openpgp.ReadKeyRing(binary)
	user, passphrase := p.Get("public-key-user-id").Text, []byte(p.Get("private-keyring-passphrase").Text)
	for _, key := range all {
		if p.encrypts && p.keys == nil && isOf(key, user) || !p.encrypts && key.PrivateKey != nil && key.DecryptPrivateKeys(passphrase) == nil {
			p.keys = append(p.keys, key)
		}
	}
	switch {
	case p.keys != nil || err != nil:
		return err
	case p.encrypts:
		return fmt.Errorf("none has the user id %q", user)
	}
	return errors.New("the passphrase opens none of them")
}

func isOf(key *openpgp.Entity, user string) bool {
	for id := range key.Identities {
		if strings.EqualFold(id, user) {
			return true
		}
	}
	return false
}

// unarmor tells the forms apart by the first bit, which every packet has set.
func unarmor(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(3); string(start) == "\ufeff" {
		_, _ = buffered.Discard(len(start)) // they were just seen
	} else if len(start) > 0 && start[0] >= 0x80 {
		return buffered, nil
	}
	block, err := armor.Decode(buffered)
	if err != nil {
		return nil, errors.New("it is not OpenPGP data")
	}
	return block.Body, nil
}

func (p *pgp) Trigger(ctx context.Context, s sdk.Session) error {
	return sdk.Each(func(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		return sdk.Success, sdk.Rewrite(ff, func(r io.Reader, w io.Writer) error {
			if w = compression.AllowanceFor(ctx, ff.Size()).Limit(w); p.encrypts {
				return p.encrypt(w, r, ff.Get(sdk.Filename))
			}
			return p.decrypt(w, r)
		})
	}).Trigger(ctx, s)
}

func (p *pgp) encrypt(w io.Writer, r io.Reader, filename string) error {
	if !p.armored {
		return p.encryptBinary(w, r, filename)
	}
	text, err := armor.Encode(w, "PGP MESSAGE", nil)
	if err != nil {
		return err
	}
	return cmp.Or(p.encryptBinary(text, r, filename), text.Close())
}

func (p *pgp) encryptBinary(w io.Writer, r io.Reader, filename string) (err error) {
	var plain io.WriteCloser
	if hints := (&openpgp.FileHints{IsBinary: true, FileName: filename}); p.keys != nil {
		plain, err = openpgp.Encrypt(w, p.keys, nil, hints, p.options)
	} else {
		plain, err = openpgp.SymmetricallyEncrypt(w, p.password, hints, p.options)
	}
	if err != nil {
		return err
	}
	_, err = io.Copy(plain, r)
	return cmp.Or(err, plain.Close())
}

func (p *pgp) decrypt(w io.Writer, r io.Reader) error {
	binary, err := unarmor(r)
	if err != nil {
		return err
	}
	tried := false
	message, err := openpgp.ReadMessage(binary, p.keys, func(_ []openpgp.Key, symmetric bool) ([]byte, error) {
		if tried || !symmetric {
			return nil, errWrongKey
		}
		tried = true
		return p.password, nil
	}, nil)
	if err != nil {
		return err
	} else if !message.IsEncrypted {
		return errors.New("it is OpenPGP data, but not encrypted")
	}
	return compression.Copy(w, message.UnverifiedBody) // its end says whether it was changed
}
