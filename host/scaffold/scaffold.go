// Package scaffold writes new plugin projects, and builds them.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// language is all that differs between kinds of project. Its templates are in the
// folder of its name.
type language struct {
	name string
	// marker is a pattern of file names that tells its projects from others.
	marker string
	// sdk gives the copy of the SDK, by paths in the project.
	sdk func() (files, error)
	// build leaves the module in an absolute file, and the compiler's words in log.
	build func(ctx context.Context, dir, file string, log io.Writer) error
}

func languages() []language { return []language{goLanguage(), rustLanguage()} }

// Languages gives the names that a [Project] may have.
func Languages() (names []string) {
	for _, l := range languages() {
		names = append(names, l.name)
	}
	return names
}

// files are contents by paths with slashes.
type files map[string][]byte

//go:embed all:templates
var templates embed.FS

// Project is a plugin with one processor.
type Project struct {
	Dir       string
	Processor string
	// Plugin is its name in the manifest.
	Plugin string

	language language
}

var (
	processorName = regexp.MustCompile(`^[A-Za-z]\w{0,63}$`)
	word          = regexp.MustCompile(`[A-Z]*[a-z0-9]+|[A-Z]+`)
)

// Plan checks a project's settings. The plugin is named after dir, and so is the
// processor if its name is "".
func Plan(dir, lang, processor string) (*Project, error) {
	i := slices.Index(Languages(), lang)
	if i < 0 {
		return nil, fmt.Errorf("the language %q is not one of: %s", lang, strings.Join(Languages(), ", "))
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	words, derived := word.FindAllString(filepath.Base(absolute), -1), ""
	for _, w := range words {
		derived += strings.ToUpper(w[:1]) + w[1:]
	}
	if !processorName.MatchString(derived) {
		derived = "MyProcessor"
		words = word.FindAllString(cmp.Or(processor, derived), -1)
	}
	if processor = cmp.Or(processor, derived); !processorName.MatchString(processor) {
		return nil, fmt.Errorf("the name %q must be a letter and up to 63 more letters, digits or _", processor)
	}
	plugin := strings.ToLower(strings.Join(words, "-"))
	return &Project{Dir: dir, Processor: processor, Plugin: plugin[:min(len(plugin), 64)], language: languages()[i]}, nil
}

// Write makes the project. It writes nothing if one of its files exists.
func (p *Project) Write() error {
	all, err := p.render()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if _, err := os.Lstat(filepath.Join(p.Dir, name)); err == nil {
			return fmt.Errorf("%s already exists", filepath.Join(p.Dir, name))
		}
	}
	for name, content := range all {
		path := filepath.Join(p.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		} else if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (p *Project) render() (files, error) {
	all, err := p.language.sdk()
	if err != nil {
		return nil, err
	}
	root := "templates/" + p.language.name
	return all, fs.WalkDir(templates, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.ParseFS(templates, path)
		if err != nil {
			return err
		}
		var content bytes.Buffer
		err = t.Execute(&content, p)
		all[strings.TrimSuffix(strings.TrimPrefix(path, root+"/"), ".tmpl")] = content.Bytes()
		return err
	})
}

// Build compiles the project in dir, and gives its module. What the compiler says
// goes to log.
func Build(ctx context.Context, dir string, log io.Writer) (module []byte, err error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(languages(), func(l language) bool {
		found, _ := fs.Glob(os.DirFS(dir), l.marker) // it fails only on a bad pattern
		return len(found) > 0
	})
	if i < 0 {
		return nil, fmt.Errorf("%s holds no plugin in %s; `runnel plugin new` writes one", dir, strings.Join(Languages(), " or "))
	}
	scratch, err := os.MkdirTemp("", "runnel-build-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	file, err := filepath.Abs(filepath.Join(scratch, "plugin.wasm"))
	if err == nil {
		err = languages()[i].build(ctx, dir, file, log)
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}
