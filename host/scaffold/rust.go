package scaffold

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const rustTarget = "wasm32-unknown-unknown"

func rustLanguage() language {
	return language{name: "rust", marker: "Cargo.toml", sdk: rustSDK, build: buildRust}
}

func rustSDK() (files, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// The module `testing` runs this where the PATH has no runnel.
	all := files{"runnel-sdk/maker": []byte(self)}
	return all, fs.WalkDir(sdk.Source, "rust", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all["runnel-sdk"+strings.TrimPrefix(path, "rust")], err = sdk.Source.ReadFile(path)
		}
		return err
	})
}

func buildRust(ctx context.Context, dir, file string, log io.Writer) error {
	build := exec.CommandContext(ctx, "cargo", "build", "--quiet", "--release", "--target", rustTarget, "--message-format=json-render-diagnostics",
		"--config", "target."+rustTarget+`.rustflags=["-Ctarget-feature=+simd128"]`)
	build.Dir, build.Stderr = dir, log
	messages, err := build.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("building a Rust plugin needs Rust 1.91 or later on the PATH, with the target %s", rustTarget)
	} else if err != nil {
		return fmt.Errorf("cargo build: %w", err)
	}
	// The package's own artifact comes after those of its dependencies.
	var built string
	for line := range bytes.Lines(messages) {
		var artifact struct{ Filenames []string }
		_ = json.Unmarshal(line, &artifact) // a macro may print any text
		for _, name := range artifact.Filenames {
			if strings.HasSuffix(name, ".wasm") {
				built = name
			}
		}
	}
	if built == "" {
		return errors.New(`cargo built no module; Cargo.toml needs crate-type = ["cdylib"] under [lib]`)
	}
	module, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	return os.WriteFile(file, module, 0o666)
}
