// Package plugintest tests a plugin in the real sandbox, through the runnel command.
//
// That is the one named by $RUNNEL, or else the one on the PATH, or else the one that
// made the project.
package plugintest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// makerFile is where a project keeps the path of the runnel that made it.
const makerFile = "runnel-sdk/maker"

// Plugin is a module that was built for a test.
type Plugin struct{ runnel, file string }

// Build builds the package under test.
func Build(t testing.TB) *Plugin {
	t.Helper()
	p := &Plugin{runnel: cmp.Or(os.Getenv("RUNNEL"), installed()), file: filepath.Join(t.TempDir(), "plugin.wasm")}
	if output, err := exec.CommandContext(t.Context(), p.runnel, "plugin", "build", ".", "-o", p.file).CombinedOutput(); err != nil {
		t.Fatalf("runnel plugin build: %v\n%s", err, output)
	}
	return p
}

func installed() string {
	maker, _ := os.ReadFile(makerFile) // a clone of the project has none
	if _, err := exec.LookPath("runnel"); err != nil && len(maker) > 0 {
		return string(maker)
	}
	return "runnel"
}

// Input is a processor's settings, and one FlowFile for it.
type Input struct {
	Properties map[string]string
	// Grants are such as connect:127.0.0.1:8080 or env:TOKEN.
	Grants     []string
	Attributes map[string]string
	Content    string
}

// Output is a FlowFile that the processor transferred.
type Output struct {
	Relationship string
	Attributes   map[string]string
	Content      string
}

// Try runs a processor. It fails the test if that is invalid, crashes or breaks a limit.
func (p *Plugin) Try(t testing.TB, processor string, in Input) (outputs []Output) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.runnel, "try", processor, "--json", "--plugin", p.file)
	for flag, values := range map[string]map[string]string{"-p": in.Properties, "-a": in.Attributes} {
		for name, value := range values {
			cmd.Args = append(cmd.Args, flag, name+"="+value)
		}
	}
	for _, grant := range in.Grants {
		cmd.Args = append(cmd.Args, "--grant", grant)
	}
	var log strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(in.Content), &log
	lines, err := cmd.Output()
	for line := range bytes.Lines(lines) {
		var output struct {
			Output
			ContentBase64 []byte
		}
		err = errors.Join(err, json.Unmarshal(line, &output))
		output.Content += string(output.ContentBase64)
		outputs = append(outputs, output.Output)
	}
	if err != nil {
		t.Fatalf("runnel try %s: %v\n%s", processor, err, &log)
	} else if log.Len() > 0 {
		t.Log(&log)
	}
	return outputs
}
