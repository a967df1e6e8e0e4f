package client

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Login is what is kept of one server.
type Login struct {
	Token  string `json:"token,omitzero"`
	CAFile string `json:"ca,omitzero"`
}

// Logins are the servers that a user has logged in to, by URL.
type Logins struct {
	// Latest is the one to use where none is named.
	Latest  string           `json:"latest,omitzero"`
	Servers map[string]Login `json:"servers"`
}

func loginsPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "runnel", "logins.json"), err
}

// ReadLogins reads the user's file. One who has no file, or no home, has no logins.
func ReadLogins() (*Logins, error) {
	logins := &Logins{}
	if path, homeless := loginsPath(); homeless == nil {
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, logins)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read the logins in %s: %w", path, err)
		}
	}
	if logins.Servers == nil {
		logins.Servers = map[string]Login{}
	}
	return logins, nil
}

// Save replaces the user's file, which nobody else can read.
func (l *Logins) Save() error {
	path, err := loginsPath()
	if err != nil {
		return err
	}
	data, err := json.Marshal(l, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return disk.WriteWhole(path, bytes.NewReader(data))
}
