//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"
)

const (
	largeFileSize = 1 << 30
	copyBuffer    = 1 << 20
	// filesInFlight keeps every step busy, and bounds the disk used.
	filesInFlight = 3
)

func (b *bench) files(ctx context.Context) error {
	dir, remove, err := b.scratch()
	if err != nil {
		return err
	}
	defer remove()
	feed := &fileFeed{source: filepath.Join(dir, "source"), in: filepath.Join(dir, "in"), out: filepath.Join(dir, "out"), sample: filepath.Join(dir, "sample")}
	if err := errors.Join(writeLargeFile(feed.source), os.Mkdir(feed.in, 0o755)); err != nil {
		return err
	}
	get := step{Name: "Get", Type: "GetFile", Properties: map[string]string{"Input Directory": feed.in, "Polling Interval": "0 sec"}}
	ours, err := b.runnel(ctx, chain(get, setAttributes("Set"), putFile(filepath.Join(feed.out, "${kind}"))), feed.drive, b.Duration)
	if err != nil {
		return err
	}
	if err := sameContent(feed.source, feed.sample); err != nil {
		return err
	}
	copies, err := copyTwice(ctx, feed.source, b.Duration)
	if err != nil {
		return err
	}
	const work = "1 GiB files, GetFile → UpdateAttribute → PutFile"
	b.record(work, ours)
	b.record(work, copies)
	b.ratio(work, ours, copies, 0.7)
	return nil
}

// fileFeed links one file into a flow under ever new names, and takes away what
// comes out. It keeps the last as a sample: reading each would slow the flow.
type fileFeed struct{ source, in, out, sample string }

func (f *fileFeed) drive(ctx context.Context, d time.Duration) (int64, error) {
	var sent, received int64
	end := time.Now().Add(d)
	err := await(ctx, "the files", 10*time.Millisecond, func() (bool, error) {
		files, err := outputs(f.out)
		if err != nil {
			return false, err
		}
		for _, file := range files {
			if info, err := os.Stat(file); err != nil {
				return false, err
			} else if info.Size() != largeFileSize {
				return false, fmt.Errorf("a file came out with %d bytes", info.Size())
			}
			if err := os.Rename(file, f.sample); err != nil {
				return false, err
			}
			received++
		}
		for ; sent-received < filesInFlight && time.Now().Before(end); sent++ {
			if err := os.Link(f.source, filepath.Join(f.in, fmt.Sprint(sent))); err != nil {
				return false, err
			}
		}
		return received == sent, nil
	})
	return sent, err
}

func copyTwice(ctx context.Context, source string, d time.Duration) (result, error) {
	before, err := usageOf(os.Getpid())
	if err != nil {
		return result{}, err
	}
	r := result{system: "copying and syncing twice", tuning: "1 MiB reads and writes"}
	first, second := source+".1", source+".2"
	for start := time.Now(); r.elapsed < d; r.elapsed = time.Since(start) {
		if err := errors.Join(ctx.Err(), copySynced(source, first), copySynced(first, second), os.Remove(first), os.Remove(second)); err != nil {
			return r, err
		}
		r.items++
	}
	after, err := usageOf(os.Getpid())
	r.usage = after.since(before)
	r.peak = 0 // this process's says nothing of a copy
	return r, err
}

func copySynced(from, to string) error {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	return errors.Join(readInto(file, from), file.Sync(), file.Close())
}

// readInto hides the files' own shortcuts, since some file systems would share blocks.
func readInto(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{file}, make([]byte, copyBuffer))
	return err
}

func sameContent(a, b string) error {
	sumA, sumB := crc32.NewIEEE(), crc32.NewIEEE()
	if err := errors.Join(readInto(sumA, a), readInto(sumB, b)); err != nil {
		return err
	}
	if sumA.Sum32() != sumB.Sum32() {
		return errors.New("a file came out with other content than it had")
	}
	return nil
}

// writeLargeFile writes and syncs numbered blocks of noise.
func writeLargeFile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	block := make([]byte, copyBuffer)
	_, err = rand.Read(block)
	for i := uint64(0); err == nil && i < largeFileSize/copyBuffer; i++ {
		binary.BigEndian.PutUint64(block, i)
		_, err = file.Write(block)
	}
	return errors.Join(err, file.Sync(), file.Close())
}
