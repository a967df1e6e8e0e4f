package scaffold

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

func goLanguage() language { return language{name: "go", marker: "*.go", sdk: goSDK, build: buildGo} }

// goSDK is a module of its own, which the project's go.mod points to.
func goSDK() (files, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	all := files{
		"runnel-sdk/go.mod": []byte("module github.com/runnelhq/runnel\n\ngo 1.26.0\n"),
		// Package plugintest runs this where the PATH has no runnel.
		"runnel-sdk/maker": []byte(self),
	}
	return all, fs.WalkDir(sdk.Source, ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && path != "source.go" {
			all["runnel-sdk/sdk/"+path], err = sdk.Source.ReadFile(path)
		}
		return err
	})
}

func buildGo(ctx context.Context, dir, file string, log io.Writer) error {
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-buildmode=c-shared", "-o", file, ".")
	build.Dir, build.Stdout, build.Stderr = dir, log, log
	build.Env = append(build.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	if err := build.Run(); errors.Is(err, exec.ErrNotFound) {
		return errors.New("building a Go plugin needs Go 1.26 or later on the PATH")
	} else if err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	return nil
}
