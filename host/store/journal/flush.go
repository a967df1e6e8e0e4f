package journal

import (
	"fmt"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

// lazyDelay is how long a record that nobody waits for may stay in memory.
// Syncing less often leaves more of the CPU and the disk to the flow.
const lazyDelay = 10 * time.Millisecond

func (j *Journal) flushUntilStopped() {
	defer close(j.done)
	out := segmentWriter{folder: j.options.Folder}
	defer out.close()
	for j.awaitWork() {
		if err := j.flush(&out); err != nil {
			j.Fail(fmt.Errorf("writing to the data directory: %w", err))
		}
	}
}

func (j *Journal) awaitWork() bool {
	select {
	case <-j.failed:
	case <-j.dirty:
		select {
		case <-j.urgent:
		case <-time.After(lazyDelay):
		}
	}
	return j.Err() == nil
}

func (j *Journal) flush(out *segmentWriter) error {
	j.mu.Lock()
	chunks, end := j.unwritten, j.end
	proof := chunk{end.Segment(), syncedFrameAt(j.options.Seed, end)}
	j.unwritten, j.size = nil, 0
	j.end += Position(len(proof.data))
	j.room.Broadcast()
	j.mu.Unlock()

	if err := j.options.BeforeWrite(); err != nil {
		return err
	}
	for _, c := range chunks {
		if err := out.write(c); err != nil {
			return err
		}
	}
	if err := out.file.Sync(); err != nil {
		return err
	}
	j.publish(end, chunks[0].data)
	if err := out.write(proof); err != nil {
		return err
	}
	return out.file.Flush()
}

// publish tells everyone that the records below end are durable.
func (j *Journal) publish(end Position, spare []byte) {
	j.mu.Lock()
	j.synced.Store(uint64(end))
	if cap(spare) <= maxUnwritten {
		j.spare = spare
	}
	waiters := j.waiters
	j.waiters = nil
	ready := waiters[:0]
	for _, w := range waiters {
		if w.position < end {
			ready = append(ready, w)
		} else {
			j.waiters = append(j.waiters, w)
		}
	}
	j.mu.Unlock()
	for _, w := range ready {
		w.notify(nil)
	}
}

// segmentWriter starts a segment only when the one before is synced, so a
// segment with a successor is known to be whole.
type segmentWriter struct {
	folder  disk.Folder
	file    disk.File
	segment uint32
}

func (w *segmentWriter) write(c chunk) error {
	if c.segment != w.segment {
		if err := w.start(c.segment); err != nil {
			return err
		}
	}
	_, err := w.file.Write(c.data)
	return err
}

func (w *segmentWriter) start(segment uint32) (err error) {
	if w.file != nil {
		if err := w.file.Sync(); err != nil {
			return err
		}
		w.close()
	}
	if w.file, err = disk.Journal.Create(w.folder, segment); err != nil {
		return err
	}
	w.segment = segment
	return w.folder.Sync()
}

func (w *segmentWriter) close() {
	if w.file != nil {
		w.file.Close()
		w.file = nil
	}
}
