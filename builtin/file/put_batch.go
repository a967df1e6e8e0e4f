package file

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

// batch writes files in steps, so that they wait for the disk together: all are
// written under temporary names, then synced, then renamed, and then their
// directories are synced.
type batch struct {
	*putter
	folders    map[location]*folder
	accounts   accounts
	deliveries []*delivery
}

// delivery is one FlowFile's way to its file.
type delivery struct {
	ff              sdk.FlowFile
	folder          *folder
	name, temporary string
	// file is nil if nothing was written.
	file      *os.File
	published bool
	err       error
}

func (b *batch) write(ctx context.Context, ff sdk.FlowFile) {
	// After a crash the FlowFile comes again with the same uuid, and so clears
	// away what it left.
	d := &delivery{ff: ff, name: ff.Get(sdk.Filename), temporary: temporaryPrefix + ff.Get(sdk.UUID)}
	b.deliveries = append(b.deliveries, d)
	d.err = b.writeTemporary(ctx, d)
}

func (b *batch) writeTemporary(ctx context.Context, d *delivery) error {
	at, locationErr := locate(b.directory, d.ff)
	marks, marksErr := b.marks.of(d.ff, &b.accounts, b.host.Log())
	err := cmp.Or(checkFilename(d.name), locationErr, marksErr)
	if err != nil {
		return err
	}
	if d.folder, err = b.folderAt(at, marks); err != nil {
		return err
	}
	if b.conflict != transfer.Replace && d.folder.has(d.name) {
		d.folder.remove(d.temporary)
		return b.conflict.Taken(d.name)
	}
	if d.file, err = d.folder.create(d.temporary, marks.fileMode()); err != nil {
		return err
	}
	if _, err := io.Copy(&eagerWriter{ctx: ctx, file: d.file}, d.ff.Reader()); err != nil {
		return err
	}
	marks.applyToFile(d.folder.dir, d.folder.path(d.temporary))
	return nil
}

func (b *batch) folderAt(at location, marks marks) (f *folder, err error) {
	if f = b.folders[at]; f != nil {
		return f, nil
	}
	b.opening.Lock()
	defer b.opening.Unlock()
	if f, err = openFolder(b.host, at, b.create, marks); err != nil {
		return nil, err
	}
	if b.folders[at] = f; !b.swept[at] && len(b.swept) < maxSwept {
		b.swept[at] = true
		f.sweep(time.Now().Add(-abandonedAfter))
	}
	return f, nil
}

func (b *batch) publish() {
	var syncs sync.WaitGroup
	for _, d := range b.deliveries {
		if d.file != nil && d.err == nil {
			syncs.Go(func() { d.err = cmp.Or(d.file.Sync(), d.file.Close()) })
		}
	}
	syncs.Wait()
	b.rename()

	// An ignored FlowFile relies on the file that is there, so it waits too.
	for _, f := range b.folders {
		syncs.Go(func() { f.syncErr = syncDirectory(f.handle) })
	}
	syncs.Wait()
	for _, d := range b.deliveries {
		if d.err == nil {
			d.err = d.folder.syncErr
		}
	}
}

func (b *batch) rename() {
	if b.maxFiles.IsSet {
		b.counting.Lock()
		defer b.counting.Unlock()
	}
	for _, d := range b.deliveries {
		if d.err == nil && b.maxFiles.IsSet {
			d.err = b.checkCount(d)
		}
		if d.err == nil && d.file != nil {
			d.published, d.err = b.conflict.Publish(d.folder, d.temporary, d.name)
		}
	}
}

func (b *batch) checkCount(d *delivery) error {
	others, err := d.folder.countOthers(d.name)
	if limit := b.maxFiles.Int(); err == nil && others >= limit {
		return fmt.Errorf("%s has %d entries, and the Maximum File Count is %d", d.folder.absolute(""), others, limit)
	}
	return err
}

func (b *batch) close() {
	for _, d := range b.deliveries {
		if d.file != nil && !d.published {
			d.file.Close()
			d.folder.remove(d.temporary)
		}
	}
	for _, f := range b.folders {
		f.close()
	}
}

// eagerWriter has the disk start on a large file while the rest is written,
// which leaves little for the sync.
type eagerWriter struct {
	ctx              context.Context
	file             *os.File
	written, started int64
}

func (w *eagerWriter) Write(p []byte) (int, error) {
	const step = 8 << 20
	n, err := w.file.Write(p)
	if w.written += int64(n); w.written-w.started >= step {
		startWriteBack(w.file, w.started, w.written-w.started)
		w.started = w.written
	}
	return n, cmp.Or(err, w.ctx.Err())
}
