//go:build integration

package sandbox

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
)

func TestAPluginInCNeedsNoSDK(t *testing.T) {
	file := filepath.Join(t.TempDir(), "rot13.wasm")
	output, err := exec.Command("clang", "--target=wasm32", "-O2", "-Wall", "-Werror", "-nostdlib", "-Wl,--no-entry", "-o", file, "testdata/rot13.c").CombinedOutput()
	require.NoError(t, err, "%s", output)
	plugin, err := LoadFile(t.Context(), file, Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, plugin.Close()) })

	test := flowtest.New(t, flowtest.Setup{Type: typeNamed(plugin.Processors(), "Rot13")})
	results := test.Enqueue(strings.Repeat("Héllo, Zoe! ", 20_000)).Enqueue("a\x00").Enqueue("").Process()
	require.Equal(t, []string{strings.Repeat("Uéyyb, Mbr! ", 20_000), "a\x00", ""}, column(results, content))
	require.Equal(t, []string{"rot13", "", "rot13"}, column(results, attribute("cipher")))
	require.Equal(t, "the content is not text", failureOf(t, results[1:2]))
}
