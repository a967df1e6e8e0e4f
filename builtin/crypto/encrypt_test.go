package crypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func run(t *testing.T, mode string, properties settings, contents ...string) []flowtest.Result {
	properties = maps.Clone(properties)
	properties["Mode"] = mode
	test := flowtest.New(t, flowtest.Setup{Type: EncryptContent(), Properties: properties})
	for _, content := range contents {
		test.Enqueue(content)
	}
	return test.Process()
}

// Decrypting is checked against NiFi's ciphertexts, so this checks encrypting too.
func TestWhatIsEncryptedDecrypts(t *testing.T) {
	pairs := [][2]string{{aesGCM, noKDF}, {aesCBC, "SCRYPT"}, {aesCTR, "PBKDF2"}, {aesGCM, "ARGON2"}, {aesGCM, "BCRYPT"}, {"PGP", noKDF}, {armoredPGP, noKDF}}
	for i, s := range legacySchemes() {
		if !s.broken {
			pairs = append(pairs, [2]string{s.name, []string{legacyKDF, opensslKDF}[i%2]})
		}
	}
	contents := []string{"", "é", "é", string(noise(pieceSize)), string(noise(2*pieceSize + 1))}
	for _, pair := range pairs {
		t.Run(pair[0]+"/"+pair[1], func(t *testing.T) {
			t.Parallel()
			properties := settings{algorithmProperty: pair[0], kdfProperty: pair[1], "Password": "pässword 123", rawKeyProperty: "000102030405060708090a0b0c0d0e0f"}
			var secrets []string
			for _, r := range run(t, "Encrypt", properties, contents...) {
				require.NotContains(t, append(secrets, contents...), r.Content)
				secrets = append(secrets, r.Content)
			}
			changed := []byte(secrets[4])
			changed[len(changed)/2] ^= 1
			results := run(t, "Decrypt", properties, append(secrets, string(changed))...)
			for i, want := range contents {
				require.True(t, want == results[i].Content, "%d: %s", i, results[i].Attributes[sdk.ErrorAttribute])
			}
			if last := results[len(contents)]; pair[0] == aesGCM || pair[0] == "PGP" || pair[0] == armoredPGP {
				require.Equal(t, sdk.Failure, last.Relationship)
				require.True(t, string(changed) == last.Content)
			}
		})
	}
}

func TestStreamedGCMIsTheLibrarys(t *testing.T) {
	all := noise(3 * pieceSize)
	rapid.Check(t, func(t *rapid.T) {
		plain := all[:rapid.IntRange(0, len(all)).Draw(t, "size")]
		block, err := aes.NewCipher(rapid.SliceOfN(rapid.Byte(), 32, 32).Draw(t, "key"))
		require.NoError(t, err)
		aead, err := cipher.NewGCMWithNonceSize(block, aes.BlockSize)
		require.NoError(t, err)

		// The IV is worked out from a counter that soon comes round. H to the power of 2¹²⁸ − 2 undoes H.
		h, inverse := newGCMStream(block, aead, all[:aes.BlockSize]).h, element{high: 1 << 63}
		for range 127 {
			h = h.times(h)
			inverse = inverse.times(h)
		}
		counter := element{7, 1<<40 - 1 - rapid.Uint64Range(0, 50_000).Draw(t, "blocks before the turn")}
		iv := counter.times(inverse).plus(element{low: 128}).times(inverse).bytes()

		var secret, back bytes.Buffer
		require.NoError(t, streamGCM(&secret, bytes.NewReader(plain), int64(len(plain)), newGCMStream(block, aead, iv), true))
		require.True(t, bytes.Equal(aead.Seal(nil, iv, plain, nil), secret.Bytes()))
		require.NoError(t, streamGCM(&back, &secret, int64(secret.Len()), newGCMStream(block, aead, iv), false))
		require.True(t, bytes.Equal(plain, back.Bytes()))
	})
}

func TestACostlySaltIsRefused(t *testing.T) {
	for kdf, costs := range map[string]string{"ARGON2": "$argon2id$v=19$m=4000000,t=1,p=1$", "SCRYPT": "$s0$1e0801$", "BCRYPT": "$2a$31$"} {
		result := run(t, "Decrypt", settings{kdfProperty: kdf, "Password": "long enough"}, costs+"AAAAAAAAAAAAAAAAAAAAAA"+saltMark+"0123456789abcdef"+ivMark)[0]
		require.Equal(t, errSalt.Error(), result.Attributes[sdk.ErrorAttribute], kdf)
	}
}

func FuzzHeaders(f *testing.F) {
	f.Add([]byte("$s0$10101$AAAAAAAAAAAAAAAAAAAAAA" + saltMark + "0123456789abcdef" + ivMark))
	f.Add([]byte(opensslMark + "01234567"))
	f.Fuzz(func(t *testing.T, start []byte) {
		for _, s := range []scheme{
			&keyed{mode: aesCBC, rawKey: make([]byte, 16)}, &keyed{mode: aesGCM, deriver: &deriver{kdf: "SCRYPT"}}, &legacy{legacySchemes()[0], "a", true},
		} {
			if e, err := s.open(start); err == nil {
				require.True(t, bytes.HasPrefix(start, e.header))
				require.Len(t, e.iv, aes.BlockSize)
			}
		}
	})
}
