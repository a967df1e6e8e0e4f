package codec

import (
	"archive/tar"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/sdk"
)

// eachFile visits the wanted entries, with the offset of their data. What is not read is passed over unread.
func (u *unpacker) eachFile(content io.ReadSeeker, visit func(header *tar.Header, offset int64, data io.Reader) error) error {
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read it as a TAR: %w", err)
		}
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader || strings.HasSuffix(header.Name, "/") {
			continue
		}
		wanted, err := u.wants(header.Name)
		if wanted {
			offset, _ := content.Seek(0, io.SeekCurrent) // staying put cannot fail
			err = visit(header, offset, archive)
		}
		if err != nil {
			return err
		}
	}
}

func (u *unpacker) unpackTar(s sdk.Session, archive sdk.FlowFile, allowance *compression.Allowance) error {
	count := 0
	err := u.eachFile(archive.Reader(), func(header *tar.Header, _ int64, _ io.Reader) error {
		count++
		return allowance.Spend(header.Size)
	})
	if err != nil || count == 0 {
		return cmp.Or(err, errNoEntries)
	}
	series := begin(s, archive, count)
	return u.eachFile(archive.Reader(), func(header *tar.Header, offset int64, data io.Reader) (err error) {
		var file sdk.FlowFile
		if header.Typeflag == tar.TypeReg && !isSparse(header) {
			file = series.Slice(offset, header.Size)
		} else {
			file = series.Create()
			err = sdk.Import(file, data)
		}
		u.describeTarFile(file, header)
		s.Transfer(file, sdk.Success)
		return err
	})
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return false
}

func (u *unpacker) describeTarFile(file sdk.FlowFile, header *tar.Header) {
	u.place(file, header.Name, "/")
	file.Set("file.permissions", fs.FileMode(header.Mode).Perm().String()[1:])
	file.Set("file.owner", header.Uname)
	file.Set("file.group", header.Gname)
	setTime(file, modified, header.ModTime)
	if setTime(file, created, header.ModTime); !u.nifi1 {
		file.Set("file.size", strconv.FormatInt(header.Size, 10))
		setTime(file, accessed, header.AccessTime)
		setTime(file, "file.lastMetadataChange", header.ChangeTime)
	}
}
