package file

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatime"
)

// markSettings says what permissions, owner and time new files get.
type markSettings struct {
	permissions, owner, group, modified sdk.Value
	timeFormat                          *javatime.Pattern
}

func newMarkSettings(c sdk.Config) (markSettings, error) {
	s := markSettings{
		permissions: c.Get("Permissions"), owner: c.Get("Owner"), group: c.Get("Group"), modified: c.Get("Last Modified Time"),
	}
	if s.modified.IsSet {
		flavor := javatime.Strict
		if c.Dialect == sdk.NiFi1 {
			flavor = javatime.Simple
		}
		s.timeFormat = javatime.MustCompile("yyyy-MM-dd'T'HH:mm:ssZ", flavor)
	}
	if s.permissions.IsSet && s.permissions.Expression == nil {
		if _, err := parsePermissions(s.permissions.Text); err != nil {
			return s, sdk.Invalid(s.permissions.Name, "%v", err)
		}
	}
	return s, nil
}

// marks is those settings for one FlowFile. As in NiFi, one that cannot be
// applied gets a warning, and the file is written all the same.
type marks struct {
	permissions *permissions
	// uid and gid are -1 to leave them as they are.
	uid, gid int
	modified time.Time
	log      *slog.Logger
}

func (s *markSettings) of(ff sdk.Metadata, known *accounts, log *slog.Logger) (m marks, err error) {
	m = marks{uid: -1, gid: -1, log: log}
	read := func(setting *sdk.Value, parse func(string) error) {
		text, evalErr := setting.Eval(ff)
		if err = errors.Join(err, evalErr); strings.TrimSpace(text) != "" {
			m.warn(setting.Name, parse(text))
		}
	}
	read(&s.permissions, func(text string) (err error) { m.permissions, err = parsePermissions(text); return err })
	read(&s.owner, func(text string) (err error) { m.uid, err = known.userID(text); return err })
	read(&s.group, func(text string) (err error) { m.gid, err = known.groupID(text); return err })
	read(&s.modified, func(text string) error {
		modified, err := s.timeFormat.Parse(text, javatime.LocalZone())
		if err == nil {
			m.modified = modified
		}
		return err
	})
	return m, err
}

func (m marks) warn(setting string, err error) {
	if err != nil {
		m.log.Warn("cannot set the "+setting, "error", err)
	}
}

func (m marks) marksDirectories() bool { return m.permissions != nil || m.uid >= 0 || m.gid >= 0 }

func (m marks) fileMode() fs.FileMode {
	if m.permissions == nil {
		return 0o666
	}
	return m.permissions.file | 0o200 // until it has its receipt
}

func (m marks) directoryMode() fs.FileMode {
	if m.permissions == nil {
		return fs.ModePerm
	}
	return m.permissions.directory
}

func (m marks) applyToFile(dir sdk.Dir, name string, file *os.File) {
	if !m.modified.IsZero() {
		m.warn("Last Modified Time", dir.Chtimes(name, time.Time{}, m.modified))
	}
	if m.permissions != nil {
		m.warn("Permissions", file.Chmod(m.permissions.file)) // the umask had its say at creation
	}
	m.applyOwner(dir, name)
}

// applyOwner sets them one by one, since a user may be allowed only the group.
func (m marks) applyOwner(dir sdk.Dir, name string) {
	if m.uid >= 0 {
		m.warn("Owner", dir.Lchown(name, m.uid, -1))
	}
	if m.gid >= 0 {
		m.warn("Group", dir.Lchown(name, -1, m.gid))
	}
}

type permissions struct{ file, directory fs.FileMode }

var permissionsSyntax = regexp.MustCompile(`^([0-7]{3}|([r-][w-][x-]){3})$`)

func parsePermissions(text string) (*permissions, error) {
	if !permissionsSyntax.MatchString(text) {
		return nil, fmt.Errorf("%.100q is not of the form rw-r----- or 640", text)
	}
	var p permissions
	if octal, err := strconv.ParseUint(text, 8, 32); err == nil {
		p = permissions{file: fs.FileMode(octal), directory: 0o100}
	} else {
		for i, letter := range text {
			if letter != '-' {
				p.file |= 0o400 >> i
			}
		}
	}
	// Whoever may read or write a directory may also enter it.
	p.directory |= p.file | p.file&0o444>>2 | p.file&0o222>>1
	return &p, nil
}
