package file

import (
	"io/fs"
	"os"

	"github.com/runnelhq/runnel/sdk"
)

const timeLayout = "2006-01-02T15:04:05-0700"

// fileAttributes declares what is told of a file. top is the path of one in the Input Directory itself.
func fileAttributes(top string) []sdk.Attribute {
	return []sdk.Attribute{
		{Name: sdk.Filename, Description: "The file's name."},
		{Name: sdk.Path, Description: "Its directory within the Input Directory, with a slash after it: " + top + " or a/b/."},
		{Name: "absolute.path", Description: "Its directory in full, with a slash after it."},
		{Name: "file.creationTime", Description: "When it was made or, if that is unknown, last changed."},
		{Name: "file.lastModifiedTime", Description: "When it last changed."},
		{Name: "file.lastAccessTime", Description: "When it was last read."},
		{Name: "file.owner", Description: "Its owner, except on Windows."},
		{Name: "file.group", Description: "Its group, except on Windows."},
		{Name: "file.permissions", Description: "Such as rw-r--r--, except on Windows."},
	}
}

// describe gives a file's further times, its owners and its permissions.
func (a *accounts) describe(set func(name, value string), file *os.File, info fs.FileInfo, dialect sdk.Dialect) {
	accessed, created := timesOf(file, info, dialect)
	set("file.lastAccessTime", accessed.Format(timeLayout))
	set("file.creationTime", created.Format(timeLayout))
	if uid, gid, ok := ownerOf(info); ok {
		set("file.owner", a.userName(uid))
		set("file.group", a.groupName(gid))
		set("file.permissions", info.Mode().Perm().String()[1:])
	}
}
