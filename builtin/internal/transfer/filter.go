// Package transfer holds what processors that move files decide, wherever the
// files are: which to take, and what to do when a name is taken.
package transfer

import (
	"errors"
	"io/fs"
	"math"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// FilterProperties declares the settings of a [Filter].
func FilterProperties() []sdk.Property {
	return []sdk.Property{
		{Name: "File Filter", Kind: sdk.Regex, Default: `[^\.].*`, Required: true,
			Description: "Only files whose names match are taken."},
		{Name: "Path Filter", Kind: sdk.Regex,
			Description: "With recursion, only files in subdirectories whose relative paths match are taken."},
		{Name: "Recurse Subdirectories", Kind: sdk.Boolean, Default: "true", Required: true,
			Description: "Whether subdirectories are searched too."},
		{Name: "Ignore Hidden Files", Kind: sdk.Boolean, Default: "true", Required: true,
			Description: "Whether files whose names start with a dot are left."},
		{Name: "Minimum File Age", Kind: sdk.Duration, Default: "0 sec", Required: true,
			Description: "Files that changed more recently are left for later."},
		{Name: "Maximum File Age", Kind: sdk.Duration, Description: "Files that last changed longer ago are left."},
		{Name: "Minimum File Size", Kind: sdk.DataSize, Default: "0 B", Required: true, Description: "Smaller files are left."},
		{Name: "Maximum File Size", Kind: sdk.DataSize, Description: "Larger files are left."},
	}
}

// Filter chooses among listed files.
type Filter struct {
	Recurse bool

	name, directory  *javaregex.Regexp
	ignoreHidden     bool
	minAge, maxAge   time.Duration
	minSize, maxSize int64
}

// NewFilter reads the [FilterProperties].
func NewFilter(c sdk.Config) (*Filter, error) {
	name, nameErr := pattern.Optional(c.Get("File Filter"))
	directory, directoryErr := pattern.Optional(c.Get("Path Filter"))
	f := &Filter{
		Recurse: c.Get("Recurse Subdirectories").Bool(), name: name, ignoreHidden: c.Get("Ignore Hidden Files").Bool(),
		minAge: c.Get("Minimum File Age").Duration(), maxAge: math.MaxInt64,
		minSize: c.Get("Minimum File Size").Size(), maxSize: math.MaxInt64,
	}
	if f.Recurse {
		f.directory = directory
	}
	if age := c.Get("Maximum File Age"); age.IsSet {
		if f.maxAge = age.Duration(); f.maxAge < 100*time.Millisecond {
			return nil, sdk.Invalid(age.Name, "must be 100 millis or more")
		}
	}
	if size := c.Get("Maximum File Size"); size.IsSet {
		f.maxSize = size.Size()
	}
	return f, errors.Join(nameErr, directoryErr)
}

// AcceptsName tests a file's name and its relative directory. At the top that is "",
// or "." if no Path Filter is to match there.
func (f *Filter) AcceptsName(directory, name string) (bool, error) {
	if f.ignoreHidden && strings.HasPrefix(name, ".") {
		return false, nil
	}
	if f.directory != nil {
		if ok, err := f.directory.Matches(directory); !ok || directory == "." {
			return false, err
		}
	}
	return f.name.Matches(name)
}

// AcceptsInfo tests a file's size and age.
func (f *Filter) AcceptsInfo(info fs.FileInfo, now time.Time) bool {
	age := now.Sub(info.ModTime())
	return f.minSize <= info.Size() && info.Size() <= f.maxSize && f.minAge <= age && age <= f.maxAge
}
