package parity_test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// file is there before a case runs. A name that ends in a slash is a directory.
type file struct {
	Content text
	Mode    fs.FileMode
	// Link makes it a symbolic link.
	Link string
	// Fresh files changed just now, and the others in 2020.
	Fresh bool
}

func (f *file) UnmarshalYAML(node *yaml.Node) error {
	type fields file
	return decodeShort(node, &f.Content, (*fields)(f))
}

func makeFiles(t *testing.T, files map[string]file) string {
	if files == nil {
		return ""
	}
	// The name of t.TempDir holds the case's, which may read as an expression.
	dir, err := os.MkdirTemp("", "parity-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	for name, f := range files {
		path := dir + "/" + name
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		switch {
		case f.Link != "":
			require.NoError(t, os.Symlink(strings.ReplaceAll(f.Link, "@DIR@", dir), path))
		case !strings.HasSuffix(name, "/"):
			require.NoError(t, os.WriteFile(path, []byte(f.Content), cmp.Or(f.Mode, 0o644)))
			changed := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
			if f.Fresh {
				changed = time.Now().Add(-time.Second)
			}
			require.NoError(t, os.Chtimes(path, changed, changed))
		}
	}
	return dir
}

func (tr *trial) noteFiles() {
	if tr.dir == "" {
		return
	}
	require.NoError(tr.t, fs.WalkDir(os.DirFS(tr.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		switch {
		case err != nil:
		case info.IsDir():
			tr.note("directory %s %o", brief(name), info.Mode().Perm())
		case !info.Mode().IsRegular():
			tr.note("link %s", brief(name))
		default:
			var content []byte
			content, err = os.ReadFile(filepath.Join(tr.dir, name))
			tr.note("file %s %o %s %s", brief(tr.steady(name)), info.Mode().Perm(), steadyTime(info.ModTime()), brief(string(content)))
		}
		return err
	}))
}

// round changes files in the order of its fields. All that is written in the nth has the time of the files, and n hours more.
type round struct {
	Append       map[string]text
	Copy, Rename map[string]string
	Write        map[string]text
	// Same leaves out those hours.
	Same bool
}

func (tr *trial) playRounds() {
	for i, r := range tr.Rounds {
		changed := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
		if !r.Same {
			changed = changed.Add(time.Duration(i+1) * time.Hour)
		}
		write := func(name string, flag int, content []byte) {
			f, err := os.OpenFile(filepath.Join(tr.dir, name), os.O_WRONLY|os.O_CREATE|flag, 0o644)
			require.NoError(tr.t, err)
			_, err = f.Write(content)
			require.NoError(tr.t, cmp.Or(err, f.Close(), os.Chtimes(f.Name(), changed, changed)))
		}
		for name, content := range r.Append {
			write(name, os.O_APPEND, []byte(content))
		}
		for from, to := range r.Copy {
			content, err := os.ReadFile(filepath.Join(tr.dir, from))
			require.NoError(tr.t, err)
			write(to, os.O_TRUNC, content)
		}
		for from, to := range r.Rename {
			require.NoError(tr.t, os.Rename(filepath.Join(tr.dir, from), filepath.Join(tr.dir, to)))
		}
		for name, content := range r.Write {
			write(name, os.O_TRUNC, []byte(content))
		}
		tr.system.triggerAgain(tr.t)
	}
}
