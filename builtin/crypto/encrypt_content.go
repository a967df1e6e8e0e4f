package crypto

import (
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/runnelhq/runnel/sdk"
)

const (
	algorithmProperty = "Encryption Algorithm"
	kdfProperty       = "key-derivation-function"
	rawKeyProperty    = "raw-key-hex"

	noKDF      = "NONE"
	legacyKDF  = "NIFI_LEGACY"
	opensslKDF = "OPENSSL_EVP_BYTES_TO_KEY"

	minPassword = 10
)

// EncryptContent declares the processor of that name, which NiFi 2 lacks.
func EncryptContent() sdk.ProcessorType {
	algorithms := []string{aesGCM, aesCTR, aesCBC, aesUnpadded, "PGP", armoredPGP}
	for _, s := range legacySchemes() {
		algorithms = append(algorithms, s.name)
	}
	return sdk.ProcessorType{New: newEncryptor, Descriptor: sdk.Descriptor{
		Type: standard + "EncryptContent", Bundle: bundle,
		Description: "Encrypts or decrypts content as a stream, in the formats of NiFi 1.x, OpenSSL and OpenPGP. DES, RC2 and RC4 are only decrypted.",
		Tags:        []string{"encrypt", "decrypt", "aes", "pgp", "gpg"},
		Properties: []sdk.Property{
			{Name: "Mode", Allowed: sdk.Choices("Encrypt", "Decrypt"), Default: "Encrypt", Required: true, Description: "Which way."},
			{Name: kdfProperty, Default: noKDF, Required: true, Allowed: sdk.Choices(noKDF, "ARGON2", "SCRYPT", "BCRYPT", "PBKDF2", opensslKDF, legacyKDF),
				Description: "How a Password becomes a key. The AES_ algorithms take NONE, for a raw key, or one of the next four. Those named after a hash take the last two."},
			{Name: algorithmProperty, Allowed: sdk.Choices(algorithms...), Default: aesGCM, Required: true,
				Description: "The cipher. Only AES_GCM and PGP notice changed data. With OpenSSL's derivation, MD5_256AES is `openssl enc -aes-256-cbc -md md5`."},
			{Name: "allow-weak-crypto", Allowed: sdk.Choices("allowed", "not-allowed"), Default: "not-allowed", Required: true,
				Description: "Whether the Password may have fewer than 10 bytes."},
			{Name: "Password", Sensitive: true, Description: "The password."},
			{Name: rawKeyProperty, Sensitive: true, Description: "A key of 128, 192 or 256 bits, in hexadecimal."},
			{Name: "public-keyring-file", Description: "For PGP, a file of public keys, binary or armored."},
			{Name: "public-key-user-id", Description: "The whole user id of the key in it to encrypt to."},
			{Name: "private-keyring-file", Description: "For PGP, a file of secret keys."},
			{Name: "private-keyring-passphrase", Sensitive: true, Expressions: sdk.EnvironmentScope, Description: "Their passphrase."},
			{Name: "pgp-symmetric-cipher", Allowed: sdk.Choices("1", "2", "3", "4", "6", "7", "8", "9", "10", "11", "12", "13"), Default: "7",
				Description: "PGP's cipher, by its number. Only 7, 8 and 9, which are AES, encrypt."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "The results."},
			{Name: sdk.Failure, Description: "FlowFiles that cannot be decrypted with these settings."},
		},
		Writes: []sdk.Attribute{{Name: "encryptcontent.*", Description: "Except with PGP: the action, algorithm, kdf, timestamp, salt, iv and lengths."}},
	}}
}

func newEncryptor(c sdk.Config) (sdk.Processor, error) {
	algorithm, kdf, password := c.Get(algorithmProperty).Text, c.Get(kdfProperty).Text, norm.NFC.String(c.Get("Password").Text)
	encrypts := c.Get("Mode").Text == "Encrypt"
	if strings.HasPrefix(algorithm, "PGP") {
		return newPGP(c, password, encrypts)
	}
	p := &sealer{algorithm: algorithm, kdf: kdf, encrypts: encrypts}
	i := slices.IndexFunc(legacySchemes(), func(s legacyScheme) bool { return s.name == algorithm })
	switch isLegacy := i >= 0; {
	case isLegacy != (kdf == legacyKDF || kdf == opensslKDF):
		return nil, sdk.Invalid(kdfProperty, "%s does not go with %s", kdf, algorithm)
	case encrypts && algorithm == aesUnpadded:
		return nil, sdk.Invalid(algorithmProperty, "%s can only decrypt", algorithm)
	case encrypts && isLegacy && legacySchemes()[i].broken:
		return nil, sdk.Unsupported(algorithmProperty, "%s is broken, and can only decrypt", algorithm)
	case isLegacy:
		p.scheme = &legacy{legacySchemes()[i], password, kdf == opensslKDF}
	case kdf == noKDF:
		key, err := hex.DecodeString(c.Get(rawKeyProperty).Text)
		if err != nil || !slices.Contains([]int{16, 24, 32}, len(key)) {
			return nil, sdk.Invalid(rawKeyProperty, "must have 32, 48 or 64 hexadecimal digits")
		}
		p.scheme = &keyed{mode: algorithm, rawKey: key}
		return sdk.Each(p.process), nil
	default:
		p.scheme = &keyed{mode: algorithm, deriver: &deriver{kdf: kdf, password: password}}
	}
	return sdk.Each(p.process), checkPassword(c, password)
}

func checkPassword(c sdk.Config, password string) error {
	if password == "" {
		return sdk.Invalid("Password", "is required")
	} else if len(password) < minPassword && c.Get("allow-weak-crypto").Text != "allowed" {
		return sdk.Invalid("Password", "has fewer than %d bytes, which allow-weak-crypto does not allow", minPassword)
	}
	return nil
}
