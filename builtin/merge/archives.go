package merge

import (
	"archive/tar"
	"archive/zip"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/runnelhq/runnel/sdk"
)

// entryName is relative, so that unpacking it stays in the directory of the user's choice.
func entryName(ff sdk.FlowFile, withPath bool) (string, error) {
	full := ff.Get(sdk.Filename)
	if withPath {
		full = ff.Get(sdk.Path) + "/" + full
	}
	var kept []string
	for part := range strings.SplitSeq(full, "/") {
		if part == ".." {
			return "", fmt.Errorf("its name, %q, would lead out of the archive", full)
		} else if part != "" && part != "." {
			kept = append(kept, part)
		}
	}
	if len(kept) == 0 || strings.ContainsRune(full, 0) {
		return "", fmt.Errorf("%q cannot name an entry", full)
	}
	return strings.Join(kept, "/"), nil
}

func tarWriter(c sdk.Config) writer {
	withPath, modified := c.Get("Keep Path").Bool(), c.Get("Tar Modified Time")
	return func(ctx context.Context, w io.Writer, files []sdk.FlowFile) (left []leftOut, _ error) {
		archive, now := tar.NewWriter(w), time.Now()
		for _, ff := range files {
			name, err := entryName(ff, withPath)
			if err != nil {
				left = append(left, leftOut{ff, err})
				continue
			}
			header := &tar.Header{Typeflag: tar.TypeReg, Name: name, Size: ff.Size(), Mode: 0o644, ModTime: now, Format: tar.FormatGNU}
			if mode, err := strconv.ParseUint(ff.Get("tar.permissions"), 8, 12); err == nil {
				header.Mode = int64(mode)
			}
			text, err := modified.Eval(ff)
			if err != nil {
				return nil, err
			}
			for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05-0700"} {
				if at, err := time.Parse(layout, text); err == nil {
					header.ModTime = at
				}
			}
			if err := archive.WriteHeader(header); err != nil {
				return nil, err
			}
			if err := export(ctx, archive, ff); err != nil {
				return nil, err
			}
		}
		return left, archive.Close()
	}
}

func zipWriter(c sdk.Config) writer {
	withPath, level := c.Get("Keep Path").Bool(), c.Get("Compression Level").Int()
	// One serves all entries, since the processor is serial and making it costs more than a small entry.
	var deflater *flate.Writer
	deflate := func(w io.Writer) (_ io.WriteCloser, err error) {
		if deflater == nil {
			deflater, err = flate.NewWriter(w, level)
		} else {
			deflater.Reset(w)
		}
		return deflater, err
	}
	return func(ctx context.Context, w io.Writer, files []sdk.FlowFile) (left []leftOut, _ error) {
		archive, now, taken := zip.NewWriter(w), time.Now(), map[string]bool{}
		archive.RegisterCompressor(zip.Deflate, deflate)
		for _, ff := range files {
			name, err := entryName(ff, withPath)
			if err == nil && taken[name] {
				err = fmt.Errorf("the archive has an entry %q already", name)
			}
			if taken[name] = true; err != nil {
				left = append(left, leftOut{ff, err})
				continue
			}
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: now})
			if err == nil {
				err = export(ctx, entry, ff)
			}
			if err != nil {
				return nil, err
			}
		}
		return left, archive.Close()
	}
}
