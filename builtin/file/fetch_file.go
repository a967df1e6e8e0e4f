package file

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

const (
	completionProperty = "Completion Strategy"
	moveFile           = "Move File"
)

// FetchFile declares the processor of that name.
func FetchFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newFetcher, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.FetchFile",
		Bundle:      "nifi-standard-nar",
		Description: "Replaces a FlowFile's content with a file's. Once that is safely on disk, it can move or delete the file.",
		Tags:        []string{"files", "local", "fetch", "ingest"},
		Needs:       []sdk.Grant{sdk.ReadFiles, sdk.WriteFiles},
		Properties: []sdk.Property{
			{Name: "File to Fetch", Default: "${absolute.path}/${filename}", Required: true, Expressions: sdk.FlowFileScope,
				Description: "The file's path. Expressions cannot lead out of its start."},
			{Name: completionProperty, Default: "None", Required: true, Allowed: sdk.Choices("None", moveFile, "Delete File"),
				Description: "What becomes of the file, unless it has changed since it was read."},
			{Name: "Move Destination Directory", Expressions: sdk.FlowFileScope, Description: "Where it is moved to. It is made if it is missing."},
			{Name: "Move Conflict Strategy", Default: "Rename", Required: true, Description: "What happens if its name is taken there.",
				Allowed: []sdk.Choice{
					{Value: "Rename", Description: "The moved file gets a UUID in its name."},
					{Value: "Replace File", Description: "It takes the other's place."},
					{Value: "Keep Existing", Description: "It is deleted."},
					{Value: "Fail", Description: "It stays, and the FlowFile fails."},
				}},
			{Name: "File not Found Log Level", EarlierNames: []string{"Log level when file not found"}, Default: "ERROR", Required: true,
				Allowed: transfer.LogLevels(), Description: "How a missing file is logged."},
			{Name: "Permission Denied Log Level", EarlierNames: []string{"Log level when permission denied"}, Default: "ERROR", Required: true,
				Allowed: transfer.LogLevels(), Description: "How an unreadable file is logged."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles with their file's content."},
			{Name: transfer.NotFound, Description: "FlowFiles whose file does not exist. They are penalized."},
			{Name: transfer.PermissionDenied, Description: "FlowFiles whose file may not be read. They are penalized."},
			{Name: sdk.Failure, Description: "FlowFiles whose file cannot be read for another reason, or could not be moved."},
		},
	}}
}

type fetcher struct {
	transfer.Fetcher
	path, destination    locator
	completion, conflict string
	// leaving has the paths that await their completion, and arriving those that it will take.
	leaving, arriving sync.Map
}

func newFetcher(c sdk.Config) (sdk.Processor, error) {
	f := &fetcher{
		Fetcher:    transfer.Fetcher{Host: c.Host, NotFoundLevel: c.Get("File not Found Log Level").Text, DeniedLevel: c.Get("Permission Denied Log Level").Text},
		completion: c.Get(completionProperty).Text, conflict: c.Get("Move Conflict Strategy").Text,
	}
	destination := c.Get("Move Destination Directory")
	if f.completion == moveFile && !destination.IsSet {
		return nil, sdk.Invalid(destination.Name, "is required to move files")
	}
	var pathErr, destinationErr error
	f.path, pathErr = newLocator(c, c.Get("File to Fetch"))
	f.destination, destinationErr = newLocator(c, destination)
	return f, errors.Join(pathErr, destinationErr)
}

func (f *fetcher) Trigger(ctx context.Context, s sdk.Session) error {
	dirs := &openDirs{env: f.Host}
	defer dirs.close()
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		return f.Fetch(ctx, s, ff, func() (transfer.Fetched, error) { return f.open(dirs, ff) })
	}).Trigger(ctx, s)
}

// fetched implements transfer.Fetched.
type fetched struct {
	*os.File
	fetcher *fetcher
	ff      sdk.FlowFile
	source  source
}

func (f *fetcher) open(dirs *openDirs, ff sdk.FlowFile) (transfer.Fetched, error) {
	at, err := f.path.locate(ff)
	if err != nil {
		return nil, err
	}
	root, err := filepath.Abs(at.root)
	if err != nil {
		return nil, err
	}
	file := &fetched{fetcher: f, ff: ff, source: source{root: root, name: at.inside}}
	if at.inside == "." {
		file.source = source{root: filepath.Dir(root), name: filepath.Base(root)}
	}
	if _, leaving := f.leaving.Load(file.source.path()); leaving {
		return nil, fmt.Errorf("%s: %w", file.source.path(), fs.ErrNotExist)
	}
	if at.inside == "." {
		file.File, err = f.Host.Open(root)
	} else {
		file.File, err = openRegular(dirs, file.source)
	}
	return file, err
}

func openRegular(dirs *openDirs, file source) (*os.File, error) {
	dir, err := dirs.open(file.root)
	if err != nil {
		return nil, err
	}
	// Even opening a device can block or have effects, so it looks first.
	switch info, err := dir.Stat(file.name); {
	case errors.Is(err, syscall.ENOTDIR):
		return nil, fmt.Errorf("%s: %w", file.path(), fs.ErrNotExist)
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("cannot tell whether %s exists: %s", file.path(), err.Error())
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", file.path())
	}
	return dir.OpenFile(file.name, os.O_RDONLY|noBlock, 0)
}

func (file *fetched) URI() string { return fileURI(file.source.path()) }

func (file *fetched) Completion() (func(stored bool) error, error) {
	f := file.fetcher
	if f.completion == "None" {
		return nil, nil
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	c := &completion{env: f.Host, file: file.source, conflict: f.conflict}
	c.file.version = versionOf(info)
	var target string
	if f.completion == moveFile {
		if target, err = f.prepareMove(c, file.ff); err != nil {
			return nil, fmt.Errorf("it could not be moved: %w", err)
		}
	}
	f.leaving.Store(c.file.path(), true)
	return func(stored bool) error {
		defer f.leaving.Delete(c.file.path())
		defer f.arriving.Delete(target)
		if !stored {
			return nil
		}
		return c.run()
	}, nil
}

func (f *fetcher) prepareMove(c *completion, ff sdk.FlowFile) (target string, err error) {
	if c.destination, err = f.destination.locate(ff); err != nil {
		return "", err
	}
	folder, err := openFolder(f.Host, c.destination, true, unmarked())
	if err != nil {
		return "", err
	}
	defer folder.close()
	name := filepath.Base(c.file.name)
	if target = folder.absolute(name); f.conflict == "Fail" {
		if err := transfer.Fail.Taken(name); folder.has(name) {
			return "", err
		} else if _, taken := f.arriving.LoadOrStore(target, true); taken {
			return "", err
		}
	}
	return target, nil
}
