package file

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

// GetFile declares the processor of that name.
func GetFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newGetter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.GetFile",
		Bundle:      "nifi-standard-nar",
		Description: "Takes files from a directory. Each is deleted once its FlowFile is safely on disk, unless it has changed.",
		Tags:        []string{"files", "local", "get", "ingest"},
		Input:       sdk.InputForbidden,
		Serial:      true,
		Needs:       []sdk.Grant{sdk.ReadFiles, sdk.WriteFiles},
		Properties: slices.Concat([]sdk.Property{
			{Name: "Input Directory", Required: true, Expressions: sdk.EnvironmentScope, Lazy: true,
				Description: "Where the files are. It is evaluated for each listing."},
			{Name: "Batch Size", Kind: sdk.PositiveInteger, Default: "10", Required: true,
				Description: "How many files each trigger takes."},
			{Name: "Keep Source File", Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether files are left in place. Every listing then takes them again."},
			{Name: "Polling Interval", Kind: sdk.Duration, Default: "30 sec", NiFi1Default: "0 sec", Required: true,
				Description: "The least time between listings."},
		}, transfer.FilterProperties()),
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "A FlowFile for each file."}},
		Writes:        fileAttributes("/"),
	}}
}

type getter struct {
	host      sdk.Host
	dialect   sdk.Dialect
	directory sdk.Value
	filter    *transfer.Filter
	batchSize int
	keep      bool
	interval  time.Duration

	listing  listing
	warnings warnings
	remover  remover
}

func newGetter(c sdk.Config) (sdk.Processor, error) {
	filter, err := transfer.NewFilter(c)
	g := &getter{
		host: c.Host, dialect: c.Dialect, directory: c.Get("Input Directory"), filter: filter,
		batchSize: c.Get("Batch Size").Int(), keep: c.Get("Keep Source File").Bool(), interval: c.Get("Polling Interval").Duration(),
	}
	g.remover = remover{host: c.Host, warnings: &g.warnings}
	return g, err
}

func (g *getter) Start(context.Context) error {
	g.warnings.log = g.host.Log()
	return nil
}

func (g *getter) Stop(context.Context) error {
	g.remover.forget()
	return nil
}

func (g *getter) Trigger(ctx context.Context, s sdk.Session) error {
	l := &g.listing
	if l.done() {
		if time.Since(l.made) < g.interval {
			return nil
		}
		if err := g.list(ctx); err != nil {
			return err
		}
		if !g.keep {
			g.remover.retry(s)
		}
	}
	dir, err := g.host.OpenDir(l.root, false)
	if err != nil {
		l.links, l.names = nil, nil
		return err
	}
	defer dir.Close()

	var taken []source
	hadLinks := len(l.links) > 0
	for !l.done() && len(taken) < g.batchSize && ctx.Err() == nil {
		file := source{root: dir.Name(), name: l.next()}
		if file.version, err = g.take(ctx, s, dir, file.name); file.version != "" {
			taken, l.fruitful = append(taken, file), true
		} else if ctx.Err() == nil {
			g.warnings.once("cannot read a file, so it is skipped", file.path(), err)
		}
	}
	switch {
	case g.keep:
	case len(l.links) > 0:
		g.remover.record(s, taken)
	default:
		if hadLinks {
			g.remover.retry(s)
		}
		g.remover.removeAfterSync(s, taken, l.done())
	}
	if !l.done() {
		s.Unfinished()
	} else if !l.fruitful {
		s.Yield()
	}
	return nil
}

// take makes a FlowFile of a file, and gives the version that it read, or "" if
// it leaves the file.
func (g *getter) take(ctx context.Context, s sdk.Session, dir sdk.Dir, name string) (string, error) {
	var takenBefore string
	if !g.keep {
		takenBefore, _ = s.State(sdk.NodeState).Get(source{root: dir.Name(), name: name}.key())
	}
	// Even opening a device can block or have effects, so it looks first.
	info, err := dir.Stat(name)
	if err != nil || !info.Mode().IsRegular() || !g.filter.AcceptsInfo(info, time.Now()) || isVersion(info, takenBefore) {
		return "", err
	}
	file, err := dir.OpenFile(name, os.O_RDONLY|noBlock, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	version := versionOf(info)
	if info, err = file.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", err
	}

	ff := s.Create()
	readErr := transfer.Import(ctx, ff, file)
	info, err = file.Stat()
	// One that is still being written is left for a later listing.
	if err = cmp.Or(readErr, err); err != nil || !g.keep && !isVersion(info, version) {
		s.Remove(ff)
		return "", err
	}
	g.describe(ff, dir, name, file, info)
	s.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: fileURI(filepath.Join(dir.Name(), name))})
	s.Transfer(ff, sdk.Success)
	return version, nil
}

func (g *getter) describe(ff sdk.FlowFile, dir sdk.Dir, name string, file *os.File, info fs.FileInfo) {
	inside := filepath.Dir(name)
	ff.Set(sdk.Filename, filepath.Base(name))
	ff.Set("absolute.path", filepath.Join(dir.Name(), inside)+"/")
	if inside == "." {
		inside = ""
	}
	ff.Set(sdk.Path, inside+"/")

	ff.Set("file.lastModifiedTime", info.ModTime().Format(timeLayout))
	g.listing.accounts.describe(ff.Set, file, info, g.dialect)
}

func isGone(err error) bool { return errors.Is(err, fs.ErrNotExist) }
