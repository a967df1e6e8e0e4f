package sandbox

import "io"

// reader reads a content by position, so all who read that content can share it.
type reader struct {
	source       io.ReadSeeker
	file         uint32
	offset, size int64
	// buffered is what the source may be keeping in memory.
	buffered int64
}

type writer struct {
	sink     io.WriteCloser
	file     uint32
	buffered int64
}

// keptPerWriter is the store's record of an open writer.
const keptPerWriter = 256

func contentSize(in *instance, a arguments) int64 { return in.file(a, 0).Size() }

func contentGet(in *instance, a arguments) int64 {
	buffer := in.buffer(a, 1)
	content, err := in.file(a, 0).Bytes(int64(len(buffer)))
	if err != nil {
		return in.status(err)
	}
	in.noteRead(copy(buffer, content))
	return int64(len(content))
}

func contentSet(in *instance, a arguments) int64 {
	f, content := in.file(a, 0), in.buffer(a, 1)
	in.noteWritten(len(content))
	f.reader = 0
	return in.status(f.SetBytes(content))
}

func contentSlice(in *instance, a arguments) int64 {
	f := in.file(a, 0)
	f.reader = 0
	f.Slice(a.i64(1), a.i64(2))
	return 0
}

func readerOpen(in *instance, a arguments) int64 {
	f := in.file(a, 0)
	if f.reader == 0 {
		f.reader = in.work.readers.add(reader{source: f.Reader(), file: a.u32(0), size: f.Size()})
	}
	return int64(f.reader)
}

func readerRead(in *instance, a arguments) int64 {
	in.session()
	w := &in.work
	r, offset, buffer := w.readers.get(a.u32(0)), a.i64(1), in.buffer(a, 2)
	if offset < 0 {
		violate("it read from the offset %d", offset)
	}
	if offset >= r.size {
		return 0
	}
	if r.buffered == 0 {
		r.buffered = min(r.size, streamBuffer)
		w.hold(r.buffered)
	}
	if offset != r.offset {
		// A jump may have the store fill its whole buffer again.
		in.allowance.charge(int(r.buffered))
		if _, err := r.source.Seek(offset, io.SeekStart); err != nil {
			return in.status(err)
		}
	}
	n, err := io.ReadFull(r.source, buffer[:min(int64(len(buffer)), r.size-offset)])
	r.offset = offset + int64(n)
	if in.noteRead(n); err != nil {
		return in.status(err)
	}
	// A new source has no buffer, so a merge can read any number of FlowFiles.
	if f := w.files.find(r.file); r.offset == r.size && f != nil && f.reader == a.u32(0) {
		w.kept -= r.buffered
		r.source, r.offset, r.buffered = f.Reader(), 0, 0
	}
	return int64(n)
}

func writerOpen(in *instance, a arguments) int64 {
	f := in.file(a, 0)
	in.work.keep(keptPerWriter)
	return int64(in.work.writers.add(writer{sink: f.Writer(), file: a.u32(0)}))
}

func writerWrite(in *instance, a arguments) int64 {
	in.session()
	w, data := in.work.writers.get(a.u32(0)), in.buffer(a, 1)
	in.noteWritten(len(data))
	// The store keeps the buffer of a writer that is never closed until the commit.
	growth := min(int64(len(data)), streamBuffer-w.buffered)
	w.buffered += growth
	in.work.hold(growth)
	_, err := w.sink.Write(data)
	return in.status(err)
}

func writerClose(in *instance, a arguments) int64 {
	in.session()
	w := *in.work.writers.get(a.u32(0))
	in.work.writers.remove(a.u32(0))
	in.work.kept -= w.buffered + keptPerWriter
	if f := in.work.files.find(w.file); f != nil {
		f.reader = 0
	}
	return in.status(w.sink.Close())
}
