//go:build integration

package crypto

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func tool(t *testing.T, input string, words ...string) string {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), t.Output()
	output, err := cmd.Output()
	require.NoError(t, err, words)
	return string(output)
}

func TestToolsOpenSSL(t *testing.T) {
	plain := string(noise(pieceSize + 5))
	for algorithm, cipher := range map[string]string{"MD5_128AES": "-aes-128-cbc", "MD5_256AES": "-aes-256-cbc"} {
		properties, enc := settings{algorithmProperty: algorithm, kdfProperty: opensslKDF, "Password": "long enough"}, []string{"openssl", "enc", cipher, "-md", "md5", "-k", "long enough"}
		require.True(t, plain == tool(t, run(t, "Encrypt", properties, plain)[0].Content, append(enc, "-d")...))
		for _, r := range run(t, "Decrypt", properties, tool(t, plain, enc...), tool(t, plain, append(enc, "-nosalt")...)) {
			require.True(t, plain == r.Content)
		}
	}
}

func TestToolsGnuPG(t *testing.T) {
	home, plain := t.TempDir(), string(noise(pieceSize+5))
	t.Cleanup(func() { require.NoError(t, exec.Command("gpgconf", "--homedir", home, "--kill", "all").Run()) })
	gpg := func(input string, words ...string) string {
		return tool(t, input, append([]string{"gpg", "--homedir", home, "--batch", "--quiet", "--pinentry-mode", "loopback", "--passphrase", "pässphrase", "--s2k-count", "65536"}, words...)...)
	}
	const user = "Flow <flow@example.org>"
	gpg("", "--quick-generate-key", user, "future-default")
	public, secret := filepath.Join(home, "public"), filepath.Join(home, "secret")
	require.NoError(t, os.WriteFile(public, []byte(gpg("", "--export", "--armor")), 0o600))
	require.NoError(t, os.WriteFile(secret, []byte(gpg("", "--export-secret-keys")), 0o600))

	for _, algorithm := range []string{"PGP", armoredPGP} {
		byPassword := settings{algorithmProperty: algorithm, "Password": "pässphrase"}
		byKey := settings{algorithmProperty: algorithm, "public-keyring-file": public, "public-key-user-id": user, "private-keyring-file": secret, "private-keyring-passphrase": "pässphrase"}
		for _, properties := range []settings{byPassword, byKey} {
			require.True(t, plain == gpg(run(t, "Encrypt", properties, plain)[0].Content, "--decrypt"))
		}
		results := append(run(t, "Decrypt", byPassword, gpg(plain, "-c"), gpg(plain, "-ca", "--cipher-algo", "AES256", "--compress-algo", "bzip2")),
			run(t, "Decrypt", byKey, gpg(plain, "-er", user), gpg(plain, "-sear", user))...)
		for _, r := range results {
			require.True(t, plain == r.Content, r.Attributes[sdk.ErrorAttribute])
		}
		require.Contains(t, run(t, "Decrypt", byKey, gpg(plain, "--store"))[0].Attributes[sdk.ErrorAttribute], "not encrypted")
	}
}
