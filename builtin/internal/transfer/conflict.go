package transfer

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/runnelhq/runnel/sdk"
)

// Conflict says what to do when a file's name is taken.
type Conflict string

// The strategies.
const (
	Replace Conflict = "replace"
	Ignore  Conflict = "ignore"
	Fail    Conflict = "fail"
)

// ConflictChoices lists the strategies for a property.
func ConflictChoices() []sdk.Choice {
	return []sdk.Choice{
		{Value: string(Replace), Description: "The new file takes the old one's place."},
		{Value: string(Ignore), Description: "The old file stays, and the FlowFile succeeds."},
		{Value: string(Fail), Description: "The old file stays, and the FlowFile fails."},
	}
}

// Renamer names finished files. Each method is one atomic step.
type Renamer interface {
	// Rename replaces any file of the new name.
	Rename(from, to string) error
	// RenameIfAbsent gives [fs.ErrExist] if the new name is taken.
	RenameIfAbsent(from, to string) error
}

// Publish gives a temporary file its name, and says whether it did.
func (c Conflict) Publish(r Renamer, temporary, name string) (bool, error) {
	rename := r.RenameIfAbsent
	if c == Replace {
		rename = r.Rename
	}
	err := rename(temporary, name)
	if c != Replace && errors.Is(err, fs.ErrExist) {
		return false, c.Taken(name)
	}
	return err == nil, err
}

// Taken is the outcome for a FlowFile that is not written because its name is taken.
func (c Conflict) Taken(name string) error {
	if c == Ignore {
		return nil
	}
	return fmt.Errorf("a file named %q already exists", name)
}
