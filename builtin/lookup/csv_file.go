package lookup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/builtin/record"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record/csvtext"
)

const (
	maxCSVFile = 1 << 30
	// recheck is how often the file is looked at for changes.
	recheck = time.Second

	keyColumn   = "Lookup Key Column"
	valueColumn = "Lookup Value Column"
)

// CSVFile declares SimpleCsvFileLookupService.
func CSVFile() sdk.ServiceType {
	const scope = sdk.EnvironmentScope
	dialect := record.CSVProperties()
	format := &dialect[0]
	format.Allowed[0].Aliases, format.Allowed[1].Aliases = []string{"default"}, []string{"RFC4180"}
	dialect[len(dialect)-1].Expressions = scope // the character set
	return service("SimpleCsvFileLookupService", newCSVFile, sdk.Descriptor{
		Description: "Looks values up in a CSV file with a header, of up to 1 GB. It reads the file again when that changes.",
		Tags:        []string{"csv"}, Needs: []sdk.Grant{sdk.ReadFiles},
		Properties: append([]sdk.Property{
			{Name: "CSV File", EarlierNames: []string{"csv-file"}, Required: true, Expressions: scope, Description: "The file's path."},
			{Name: keyColumn, EarlierNames: []string{"lookup-key-column"}, Required: true, Expressions: scope, Description: "The name of the keys' column."},
			{Name: valueColumn, EarlierNames: []string{"lookup-value-column"}, Required: true, Expressions: scope, Description: "The name of the values' column."},
			{Name: "Ignore Duplicates", EarlierNames: []string{"ignore-duplicates"}, Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether a key may come again. Its last value then counts."},
			{Name: "Quote Mode", Ignored: true, Description: "Is about writing."},
		}, dialect...),
	})
}

type csvFile struct {
	sdk.Config
	format  csvtext.Format
	loading sync.Mutex
	current atomic.Pointer[loaded]
}

// loaded is what the file held when it was last looked at.
type loaded struct {
	values  table
	err     error
	version fs.FileInfo
	checked time.Time
}

func newCSVFile(c sdk.Config) (any, error) {
	format, err := record.CSVFormatOf(c)
	return &csvFile{Config: c, format: format}, err
}

func (f *csvFile) Start(context.Context) error { return f.refresh(&loaded{}).err }

func (f *csvFile) Find(ctx context.Context, s sdk.Session, key string) (string, bool, error) {
	current := f.current.Load()
	if time.Since(current.checked) > recheck && f.loading.TryLock() {
		current = f.refresh(current)
		f.loading.Unlock()
	}
	if current.err != nil {
		return "", false, current.err
	}
	return current.values.Find(ctx, s, key)
}

func (f *csvFile) refresh(last *loaded) *loaded {
	path, next := f.Get("CSV File").Text, &loaded{}
	if next.version, next.err = namedfile.Stat(f.Host, path); next.err == nil {
		if last.version != nil && last.version.Size() == next.version.Size() && last.version.ModTime().Equal(next.version.ModTime()) {
			*next = *last
			return f.keep(next)
		}
		next.values, next.err = f.read(path)
	}
	if next.err != nil {
		next.err = fmt.Errorf("cannot use %s: %w", path, next.err)
	}
	return f.keep(next)
}

func (f *csvFile) keep(l *loaded) *loaded {
	l.checked = time.Now()
	f.current.Store(l)
	return l
}

func (f *csvFile) read(path string) (table, error) {
	data, err := namedfile.Read(f.Host, path, maxCSVFile)
	if err != nil {
		return nil, err
	}
	rows, err := csvtext.NewReader(bytes.NewReader(data), csvtext.ReadOptions{Format: f.format})
	if err != nil {
		return nil, err
	}
	var columns [2]int
	for i, property := range []string{keyColumn, valueColumn} {
		if columns[i] = rows.Schema().Index(f.Get(property).Text); columns[i] < 0 {
			return nil, fmt.Errorf("its header has no column %q, the %s", f.Get(property).Text, property)
		}
	}
	values, unique := table{}, !f.Get("Ignore Duplicates").Bool()
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		key := string(row.Values[columns[0]].AppendText(nil))
		if strings.TrimSpace(key) == "" {
			return nil, fmt.Errorf("line %d has no key", rows.Line())
		} else if _, seen := values[key]; seen && unique {
			return nil, fmt.Errorf("line %d repeats the key %q", rows.Line(), key)
		}
		values[key] = string(row.Values[columns[1]].AppendText(nil))
	}
}
