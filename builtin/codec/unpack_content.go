package codec

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/builtin/internal/packaging"
	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	packagingFormat = "Packaging Format"
	packageV1       = "flowfile-tar-v1"
	packageV2       = "flowfile-stream-v2"
	packageV3       = "flowfile-stream-v3"

	modified = "file.lastModifiedTime"
	created  = "file.creationTime"
	accessed = "file.lastAccessTime"
)

var errNoEntries = errors.New("it has no files, or none that the File Filter matches")

// UnpackContent declares the processor of that name.
func UnpackContent() sdk.ProcessorType {
	forZip := sdk.If(packagingFormat, "zip", byMimeType)
	return sdk.ProcessorType{New: newUnpacker, Descriptor: sdk.Descriptor{
		Type: standard + "UnpackContent", Bundle: bundle,
		Description: "Makes a FlowFile of each file in an archive. Those of a TAR share its bytes.",
		Tags:        []string{"unpack", "tar", "zip", "archive"},
		Properties: []sdk.Property{
			{Name: packagingFormat, Allowed: sdk.Choices(byMimeType, "tar", "zip", packageV3, packageV2, packageV1), Default: byMimeType, Required: true,
				Description: "The format. A FlowFile whose mime.type names none goes to success unchanged."},
			{Name: "Filename Character Set", Kind: sdk.Charset, Default: "UTF-8", Required: true, When: forZip, Description: "How a ZIP's names are encoded, where it does not say."},
			{Name: "File Filter", Kind: sdk.Regex, Default: ".*", Required: true, Description: "Only files whose paths have a match are unpacked from a TAR or ZIP."},
			{Name: "Password", Sensitive: true, When: forZip, Description: "The password of a ZIP, in its old encryption or in AES."},
			{Name: "Allow Stored Entries With Data Descriptor", EarlierNames: []string{"allow-stored-entries-wdd"}, Kind: sdk.Boolean, Default: "false", Required: true,
				When: forZip, Ignored: true, Description: "Such entries are always read."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "The files."},
			fragment.OriginalRelationship(),
			{Name: sdk.Failure, Description: "Archives that are damaged, have no files, grow beyond the limit, or have a path that leads out of them."},
		},
		Writes: append(fragment.Writes(1),
			sdk.Attribute{Name: "filename, path", Description: "The file's place in the archive."},
			sdk.Attribute{Name: mimeType, Description: octetStream + ", unless a package has another."},
			sdk.Attribute{Name: "file.*", Description: "What the archive tells of its size, times, permissions, owner, group and encryptionMethod."},
		),
	}}
}

type unpacker struct {
	format, password string
	filter           *javaregex.Regexp
	names            encoding.Encoding
	nifi1            bool
}

func newUnpacker(c sdk.Config) (sdk.Processor, error) {
	filter, filterErr := pattern.Optional(c.Get("File Filter"))
	names, namesErr := charset.Lookup(c.Get("Filename Character Set").Text)
	u := &unpacker{c.Get(packagingFormat).Text, c.Get("Password").Text, filter, names, c.Dialect == sdk.NiFi1}
	return sdk.Each(u.unpack), errors.Join(filterErr, namesErr)
}

func (u *unpacker) unpack(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	format := u.format
	if format == byMimeType {
		given, found := ff.Lookup(mimeType)
		if !found {
			return "", errNoMimeType
		}
		format = formatOf(strings.ToLower(given))
	}
	switch allowance := compression.AllowanceFor(ctx, ff.Size()); format {
	case "tar":
		return fragment.Original, u.unpackTar(s, ff, allowance)
	case "zip":
		return fragment.Original, u.unpackZip(s, ff, allowance)
	case "":
		return sdk.Success, nil
	}
	return fragment.Original, u.unpackPackage(s, ff, packaging.Version(format[len(format)-1]-'0'))
}

func formatOf(mediaType string) string {
	if strings.Contains(mediaType, "tar") {
		return "tar"
	}
	return map[string]string{
		"application/zip": "zip", "application/flowfile-v1": packageV1, "application/flowfile-v2": packageV2, "application/flowfile-v3": packageV3,
	}[mediaType]
}

// wants says whether to unpack a file, and refuses one that would be written outside the place that it is unpacked to.
func (u *unpacker) wants(name string) (bool, error) {
	wanted, err := u.filter.Find(name)
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	if wanted && (parts[0] == "" || slices.Contains(parts, "..") || len(parts[0]) == 2 && parts[0][1] == ':') {
		return false, fmt.Errorf("the path %q leads out of the archive", name)
	}
	return wanted, err
}

func begin(s sdk.Session, archive sdk.FlowFile, count int) fragment.Series {
	series := fragment.Begin(s, archive, 1, int64(count))
	if extension := path.Ext(series.Filename); extension == ".tar" || extension == ".zip" || extension == ".pkg" {
		series.Filename = strings.TrimSuffix(series.Filename, extension)
	}
	return series
}

// place names a file as NiFi does: its directory is / if there is none, and ends with a slash only in a TAR.
func (u *unpacker) place(file sdk.FlowFile, name, ending string) {
	directory, base := path.Split(name)
	if directory = strings.TrimRight(directory, "/"); directory == "" {
		file.Set(sdk.Path, "/")
	} else {
		file.Set(sdk.Path, directory+ending)
	}
	file.Set(sdk.Filename, base)
	if file.Set(mimeType, octetStream); u.nifi1 {
		file.Set("absolute.path", strings.TrimSuffix(path.Join("/", directory), "/")+"/")
	}
}

func setTime(file sdk.FlowFile, name string, at time.Time) {
	if !at.IsZero() {
		file.Set(name, at.Local().Format("2006-01-02T15:04:05-0700"))
	}
}

func (u *unpacker) unpackPackage(s sdk.Session, archive sdk.FlowFile, version packaging.Version) error {
	count, identifier := 0, ""
	err := packaging.Read(archive.Reader(), version, func(attributes map[string]string, content io.Reader) error {
		file := s.Create(archive)
		if file.Set(mimeType, octetStream); u.nifi1 {
			for _, names := range [][2]string{{"nf.file.name", sdk.Filename}, {"nf.file.path", sdk.Path}, {"content-type", mimeType}, {"content-encoding", mimeType}} {
				if value, found := attributes[names[0]]; found {
					file.Set(names[1], value)
				}
			}
		}
		for name, value := range attributes {
			file.Set(name, value)
		}
		if count++; count == 1 {
			identifier = file.Get(fragment.Identifier)
		}
		err := sdk.Import(file, content)
		s.Transfer(file, sdk.Success)
		return err
	})
	if archive.Set(fragment.Count, strconv.Itoa(count)); identifier != "" {
		archive.Set(fragment.Identifier, identifier)
	}
	return err
}
