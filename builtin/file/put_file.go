// Package file holds the processors that read and write local files.
package file

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/bulk"
)

// PutFile declares the processor of that name.
func PutFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newPutter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.PutFile",
		Bundle:      "nifi-standard-nar",
		Description: "Writes each FlowFile to a file named by its filename attribute. A file appears whole, and is on disk before its FlowFile moves on.",
		Tags:        []string{"files", "local", "put"},
		Effects:     true,
		Needs:       []sdk.Grant{sdk.WriteFiles},
		Properties: []sdk.Property{
			{Name: "Directory", Required: true, Expressions: sdk.FlowFileScope,
				Description: "Where files go. Expressions cannot lead out of the part that is written before them."},
			{Name: "Conflict Resolution Strategy", Allowed: transfer.ConflictChoices(), Default: string(transfer.Fail), Required: true,
				Description: "What happens when the name is taken."},
			{Name: "Create Missing Directories", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether a missing directory is made. If not, the FlowFile fails."},
			{Name: "Maximum File Count", Kind: sdk.Integer,
				Description: "FlowFiles fail while the directory has this many other entries."},
			{Name: "Last Modified Time", Expressions: sdk.FlowFileScope,
				Description: "The file's modification time, such as 2024-01-31T09:30:00+0100."},
			{Name: "Permissions", Expressions: sdk.FlowFileScope,
				Description: "For the file and new directories, such as rw-r----- or 640."},
			{Name: "Owner", Expressions: sdk.FlowFileScope, Description: "The user who owns the file and new directories."},
			{Name: "Group", Expressions: sdk.FlowFileScope, Description: "The group of the file and new directories."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were written, or ignored because of a conflict."},
			{Name: sdk.Failure, Description: "FlowFiles that could not be written."},
		},
	}}
}

// maxOpenFiles is how many files share their wait for the disk.
const maxOpenFiles = 128

type putter struct {
	host      sdk.Host
	directory locator
	conflict  transfer.Conflict
	create    bool
	maxFiles  sdk.Value
	marks     markSettings
	buffers   bulk.Buffers
	created   time.Time

	// opening keeps a task out of a new directory until that is on disk.
	opening sync.Mutex
	swept   map[location]bool
	// counting keeps tasks from passing the Maximum File Count together.
	counting sync.Mutex
}

func newPutter(c sdk.Config) (sdk.Processor, error) {
	marks, marksErr := newMarkSettings(c)
	directory, directoryErr := newLocator(c, c.Get("Directory"))
	return &putter{
		host: c.Host, directory: directory, conflict: transfer.Conflict(c.Get("Conflict Resolution Strategy").Text),
		create: c.Get("Create Missing Directories").Bool(), maxFiles: c.Get("Maximum File Count"), marks: marks,
		swept: map[location]bool{}, created: time.Now(),
	}, errors.Join(directoryErr, marksErr)
}

func (p *putter) Trigger(ctx context.Context, s sdk.Session) error {
	b := &batch{putter: p, folders: map[location]*folder{}}
	defer b.close()
	for len(b.deliveries) < maxOpenFiles {
		ff := s.Next()
		if ff == nil {
			break
		}
		b.write(ctx, ff)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.publish()

	var failed []*delivery
	for _, d := range b.deliveries {
		if d.err != nil {
			failed = append(failed, d)
			continue
		}
		if d.published {
			s.Report(d.ff, sdk.Event{Type: sdk.Send, TransitURI: fileURI(d.folder.absolute(d.name))})
		}
		s.Transfer(d.ff, sdk.Success)
	}
	p.fail(s, failed)
	return nil
}

// fail logs once for a batch. Each FlowFile carries its own reason.
func (p *putter) fail(s sdk.Session, failed []*delivery) {
	if len(failed) > 0 {
		p.host.Log().Error(fmt.Sprintf("%.255s failed: %.1000v", failed[0].name, failed[0].err), "failures", len(failed))
	}
	for _, d := range failed {
		d.ff.Set(sdk.ErrorAttribute, fmt.Sprintf("%.4096s", strings.ToValidUTF8(d.err.Error(), "?")))
		d.ff.Penalize()
		s.Transfer(d.ff, sdk.Failure)
	}
}
