package peers

import (
	"context"
	_ "embed" // Bento's main
	"errors"
	"os"
	"path/filepath"
)

// BentoVersion is the release that Bento builds.
const BentoVersion = "v1.20.0"

//go:embed bento/main.go.txt
var bentoMain string

// Bento gives the path of Bento's program, with its pure, I/O, SQLite and WebAssembly
// components. It listens on every address unless its configuration sets
// http.enabled to false.
func Bento(ctx context.Context) (string, error) {
	const module = "module bento\n\ngo 1.26.0\n\nrequire github.com/warpstreamlabs/bento " + BentoVersion + "\n"
	dir, err := cached("bento", []byte(module+bentoMain), func(dir string) error {
		if err := errors.Join(
			os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o644),
			os.WriteFile(filepath.Join(dir, "main.go"), []byte(bentoMain), 0o644),
		); err != nil {
			return err
		}
		return runTool(ctx, dir, "go", "build", "-mod=mod", "-trimpath", "-o", "bento", ".")
	})
	return filepath.Join(dir, "bento"), err
}
