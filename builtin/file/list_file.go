package file

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

// ListFile declares the processor of that name.
func ListFile() sdk.ProcessorType {
	const scope, timing = sdk.EnvironmentScope, "Tunes how NiFi logs its own speed."
	return sdk.ProcessorType{New: newLister, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ListFile",
		Bundle:      "nifi-standard-nar",
		Description: "Makes an empty FlowFile for each new or changed file in a directory, for FetchFile to fill.",
		Tags:        []string{"files", "local", "list", "ingest"},
		Input:       sdk.InputForbidden,
		Serial:      true,
		Schedule:    "1 min",
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: slices.Concat([]sdk.Property{
			{Name: "Input Directory", Required: true, Expressions: scope, Lazy: true, Description: "Where the files are. It is evaluated for each listing."},
			{Name: "Input Directory Location", Default: "Local", Required: true, Allowed: sdk.Choices("Local", "Remote"),
				Description: "Remote shares the state within a cluster."},
			{Name: "Include File Attributes", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether the times of creation and access, the owners and the permissions are written."},
		}, transfer.FilterProperties(), transfer.ListProperties(), []sdk.Property{
			{Name: "Track Performance", EarlierNames: []string{"track-performance"}, Default: "false", Ignored: true, Description: timing},
			{Name: "Maximum Number of Files to Track", EarlierNames: []string{"max-performance-metrics"}, Default: "100000", Ignored: true, Description: timing},
			{Name: "Max Disk Operation Time", EarlierNames: []string{"max-operation-time"}, Default: "10 secs", Ignored: true, Description: timing},
			{Name: "Max Directory Listing Time", EarlierNames: []string{"max-listing-time"}, Kind: sdk.Duration, Default: "3 mins", Expressions: scope,
				Description: "A listing that takes longer gets a warning."},
		}),
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "A FlowFile for each file or, with a Record Writer, for each listing."}},
		Writes: append(fileAttributes("./"), sdk.Attribute{Name: "file.size", Description: "Its size in bytes."},
			sdk.Attribute{Name: "record.count", Description: "With a Record Writer, the number of files."}),
	}}
}

// localSource implements transfer.Source.
type localSource struct {
	host      sdk.Host
	dialect   sdk.Dialect
	directory sdk.Value
	filter    *transfer.Filter
	detailed  bool
	patience  time.Duration
	schema    *record.Schema
	warnings  warnings
}

func newLister(c sdk.Config) (sdk.Processor, error) {
	filter, err := transfer.NewFilter(c)
	if err != nil {
		return nil, err
	}
	source := &localSource{
		host: c.Host, dialect: c.Dialect, directory: c.Get("Input Directory"), filter: filter, schema: transfer.FileSchema(),
		detailed: c.Get("Include File Attributes").Bool(), patience: c.Get("Max Directory Listing Time").Duration(),
	}
	defining := []string{source.directory.Name}
	for _, p := range transfer.FilterProperties() {
		defining = append(defining, p.Name)
	}
	return transfer.NewLister(c, source, filter, transfer.ScopeOf(c.Get("Input Directory Location")), defining...), nil
}

func (s *localSource) Open(context.Context) (transfer.Listing, error) {
	dir, err := openInput(s.host, s.directory)
	s.warnings.log = s.host.Log()
	s.warnings.newListing()
	return &localListing{localSource: s, dir: dir}, err
}

type localListing struct {
	*localSource
	dir        sdk.Dir
	accounts   accounts
	incomplete bool
}

func (l *localListing) Close() { l.dir.Close() }

func (l *localListing) Incomplete() bool { return l.incomplete }

func (l *localListing) skip(path string, err error) {
	l.warnings.once("cannot read a file or directory, so it is skipped", path, err)
	lasting := []error{fs.ErrNotExist, fs.ErrPermission, sdk.ErrDenied, syscall.ELOOP, syscall.ENOTDIR}
	l.incomplete = l.incomplete || !slices.ContainsFunc(lasting, func(kind error) bool { return errors.Is(err, kind) })
}

func (l *localListing) Walk(ctx context.Context, now time.Time, visit func(transfer.Entry)) error {
	err := walk(ctx, l.dir, l.filter.Recurse, func(inside string, entry fs.DirEntry) {
		info, err := l.accept(inside, entry)
		if info != nil && info.Mode().IsRegular() && l.filter.AcceptsInfo(info, now) {
			visit(transfer.Entry{Path: filepath.Join(l.dir.Name(), inside, entry.Name()), FileInfo: info})
		} else if err != nil {
			l.skip(filepath.Join(l.dir.Name(), inside, entry.Name()), err)
		}
	}, func(inside string, err error) bool {
		l.skip(filepath.Join(l.dir.Name(), inside), err)
		return true
	})
	if took := time.Since(now); took > l.patience {
		l.host.Log().Warn("the listing was slow", "directory", l.dir.Name(), "took", took)
	}
	return err
}

// accept gives nil for a file whose name is filtered out.
func (l *localListing) accept(inside string, entry fs.DirEntry) (fs.FileInfo, error) {
	if inside == "." {
		inside = ""
	}
	if ok, err := l.filter.AcceptsName(inside, entry.Name()); !ok {
		return nil, err
	}
	if entry.Type()&fs.ModeSymlink != 0 {
		return l.dir.Stat(filepath.Join(inside, entry.Name()))
	}
	return entry.Info()
}

// open gives nil for a file that cannot be read, which NiFi does not list either.
func (l *localListing) open(e transfer.Entry) (file *os.File, name string) {
	name = strings.TrimLeftFunc(e.Path[len(l.dir.Name()):], isSeparator)
	file, err := l.dir.OpenFile(name, os.O_RDONLY|noBlock, 0)
	if err != nil {
		l.skip(e.Path, err)
	}
	return file, name
}

func (l *localListing) Describe(e transfer.Entry, set func(name, value string)) bool {
	file, name := l.open(e)
	if file == nil {
		return false
	}
	defer file.Close()
	inside, base := filepath.Split(name)
	set(sdk.Filename, base)
	set(sdk.Path, cmp.Or(inside, "."+string(filepath.Separator)))
	set("absolute.path", strings.TrimSuffix(e.Path, base))
	set("file.size", strconv.FormatInt(e.Size(), 10))
	set("file.lastModifiedTime", e.ModTime().Format(timeLayout))
	if l.detailed {
		l.accounts.describe(set, file, e.FileInfo, l.dialect)
	}
	return true
}

func (l *localListing) Record(e transfer.Entry) (*record.Record, bool) {
	file, _ := l.open(e)
	if file == nil {
		return nil, false
	}
	file.Close()
	return &record.Record{Schema: l.schema, Values: []record.Value{
		record.StringValue(filepath.Base(e.Path)), record.StringValue(filepath.Dir(e.Path)), record.BoolValue(false),
		record.IntValue(record.Long, e.Size()), record.TimeValue(record.Timestamp, e.ModTime().Truncate(time.Millisecond)),
		record.NullValue(), record.NullValue(), record.NullValue(),
	}}, true
}
