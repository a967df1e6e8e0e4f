package codec

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/sdk"
)

const (
	zipEncrypted = 0x1
	zipUTF8      = 0x800
	zipUnix      = 3
)

// seeker reads at offsets for one goroutine.
type seeker struct{ io.ReadSeeker }

func (s seeker) ReadAt(p []byte, offset int64) (int, error) {
	if _, err := s.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(s, p)
	if err == io.ErrUnexpectedEOF { //nolint:errorlint // ReadFull's own, which stands for the end here
		err = io.EOF
	}
	return n, err
}

func (u *unpacker) unpackZip(s sdk.Session, archive sdk.FlowFile, allowance *compression.Allowance) error {
	entries, err := u.zipEntries(archive, allowance)
	if err != nil || len(entries) == 0 {
		return cmp.Or(err, errNoEntries)
	}
	series := begin(s, archive, len(entries))
	for _, entry := range entries {
		file := series.Create()
		w := file.Writer()
		method, err := u.extract(w, entry)
		if err = cmp.Or(err, w.Close(), allowance.Spend(0)); err != nil {
			return fmt.Errorf("cannot unpack %q: %w", entry.Name, err)
		}
		u.describeZipFile(file, entry)
		file.Set("file.encryptionMethod", method)
		s.Transfer(file, sdk.Success)
	}
	return nil
}

// zipEntries refuses a bomb by the sizes that it declares, which reading holds it to.
func (u *unpacker) zipEntries(archive sdk.FlowFile, allowance *compression.Allowance) (wanted []*zip.File, _ error) {
	directory, err := zip.NewReader(seeker{archive.Reader()}, archive.Size())
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a ZIP: %w", err)
	}
	for _, entry := range directory.File {
		if entry.Flags&zipUTF8 == 0 {
			entry.Name, _ = u.names.NewDecoder().String(entry.Name) // it replaces what it cannot read
		}
		if entry.CreatorVersion>>8 != zipUnix && !strings.Contains(entry.Name, "/") {
			entry.Name = strings.ReplaceAll(entry.Name, `\`, "/") // as some Windows tools write
		}
		if strings.HasSuffix(entry.Name, "/") {
			continue
		}
		wants, err := u.wants(entry.Name)
		if wants {
			wanted, err = append(wanted, entry), allowance.Spend(int64(min(entry.UncompressedSize64, math.MaxInt64)))
		}
		if err != nil {
			return nil, err
		}
	}
	return wanted, nil
}

func (u *unpacker) extract(w io.Writer, entry *zip.File) (encryption string, err error) {
	if entry.Flags&zipEncrypted != 0 {
		return extractEncrypted(w, entry, u.password)
	}
	data, err := entry.Open()
	if err != nil {
		return "", err
	}
	defer data.Close()
	return "NONE", compression.Copy(w, data)
}

func (u *unpacker) describeZipFile(file sdk.FlowFile, entry *zip.File) {
	if u.place(file, entry.Name, ""); u.nifi1 {
		return
	}
	at := entry.Modified
	if at.Location() == time.UTC {
		// It has only the clock's reading where it was packed.
		at = time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), 0, time.Local)
	}
	setTime(file, modified, at)
	setTime(file, created, at)
	var permissions fs.FileMode
	if entry.CreatorVersion>>8 == zipUnix {
		permissions = entry.Mode().Perm()
	}
	file.Set("file.permissions", permissions.String()[1:])
	file.Set("file.size", strconv.FormatUint(entry.UncompressedSize64, 10))
}
