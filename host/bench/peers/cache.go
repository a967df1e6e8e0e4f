// Package peers builds and runs the systems that Runnel is compared with: Apache
// NiFi, from its released Maven artifacts, and Bento. Each is built once, into the
// user's cache directory.
//
// NiFi's server is not among the artifacts that every Maven mirror has, and neither
// is UpdateAttribute. So NiFi comes in two parts: its flow controller and
// repositories (StartNiFi), and its expression engine (TimeExpressions).
package peers

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// cached gives the directory that build filled. A change of recipe builds anew.
func cached(name string, recipe []byte, build func(dir string) error) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	root = filepath.Join(root, "runnel", "peers")
	digest := sha256.Sum256(recipe)
	dir := filepath.Join(root, fmt.Sprintf("%s-%x", name, digest[:6]))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(root, "draft-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := build(draft); err != nil {
		return "", fmt.Errorf("building %s: %w", name, err)
	}
	// Of two builds at once, the first to finish wins.
	if err := os.Rename(draft, dir); err != nil && !os.IsExist(err) {
		return "", err
	}
	return dir, nil
}

func runTool(ctx context.Context, dir, tool string, args ...string) error {
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(tool), err, output)
	}
	return nil
}
