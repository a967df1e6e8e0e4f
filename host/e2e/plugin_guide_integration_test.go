//go:build integration

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const shoutFlow = `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: héllo}}
  - {name: Shout, type: Shout, properties: {Prefix: "${fileSize}: "}, terminate: failure}
  - {name: Put, type: PutFile, properties: {Directory: %q}, terminate: [success, failure]}
connections:
  - {from: Make, to: Shout}
  - {from: Shout, to: Put}
`

func TestIntegrationThreeCommandsPutAPluginOnAServer(t *testing.T) {
	guide, err := os.ReadFile(filepath.Join(repository, "docs", "plugins.md"))
	require.NoError(t, err)
	for language, ownTest := range map[string][2]string{"go": {"go test", `ok\s+example.com/shout`}, "rust": {"cargo test --lib", "ok. 1 passed"}} {
		t.Run(language, func(t *testing.T) {
			s := newServer(t)
			// The compilers keep the user's own home, and may fetch nothing.
			script := func(text string) string {
				cmd := exec.CommandContext(t.Context(), "sh", "-ec", text)
				cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"), "RUNNEL_SERVER="+s.url,
					"RUNNEL_TOKEN="+s.admin.Token, "GOPROXY=off", "GOFLAGS=", "CARGO_NET_OFFLINE=true", "CARGO_TARGET_DIR="+s.path("target"))
				output, err := cmd.CombinedOutput()
				require.NoError(t, err, "%s", output)
				return string(output)
			}
			var commands []string
			for _, pattern := range []string{"new shout --lang " + language, "build shout ", "push shout"} {
				commands = append(commands, regexp.MustCompile("(?m)^runnel plugin "+pattern+".*").FindString(string(guide)))
			}
			require.Contains(t, script(strings.Join(commands, "\n")), "Pushed shout 0.1.0, with Shout.", commands)

			s.write("shout.yaml", fmt.Sprintf(shoutFlow, s.path("out")))
			s.ok("flow", "apply", "shout.yaml", "--start")
			var written []string
			require.Eventually(t, func() bool {
				written, _ = filepath.Glob(s.path("out/[^.]*")) // it fails only on a bad pattern
				return len(written) > 0
			}, time.Minute, 10*time.Millisecond)
			require.Equal(t, "6: HÉLLO", s.files("out")[filepath.Base(written[0])])
			require.Regexp(t, ownTest[1], script("cd shout; "+ownTest[0]))
		})
	}
}
