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
	"github.com/runnelhq/runnel/sdk/bulk"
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
	at, locationErr := b.directory.locate(d.ff)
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
		if d.published = b.wasDelivered(d); d.published {
			return nil
		}
		return b.conflict.Taken(d.name)
	}
	if d.file, err = d.folder.create(d.temporary, marks.fileMode()); err != nil {
		return err
	}
	if err := b.copyContent(ctx, d.file, d.ff); err != nil {
		return err
	}
	if b.conflict != transfer.Replace {
		writeReceipt(d.file, receiptFor(d.ff))
	}
	marks.applyToFile(d.folder.dir, d.temporary, d.file)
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
		syncs.Go(func() { f.syncErr = f.dir.Sync() })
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
		if d.err == nil && !d.published && b.maxFiles.IsSet {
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

// largeFile is the size above which a file is written past the page cache.
const largeFile = 1 << 20

func (p *putter) copyContent(ctx context.Context, file *os.File, ff sdk.FlowFile) error {
	if ff.Size() <= largeFile {
		_, err := io.Copy(file, ff.Reader())
		return err
	}
	appender := bulk.NewAppender(file, &p.buffers)
	_, err := io.Copy(interruptibleWriter{ctx, appender}, ff.Reader())
	return cmp.Or(err, appender.Finish())
}

// interruptibleWriter lets a stop cut a long write short.
type interruptibleWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	return n, cmp.Or(err, w.ctx.Err())
}
