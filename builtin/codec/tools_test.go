//go:build integration

package codec_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/codec"
	"github.com/runnelhq/runnel/builtin/merge"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func tool(t *testing.T, dir, input string, words ...string) string {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), t.Output()
	output, err := cmd.Output()
	require.NoError(t, err, words)
	return string(output)
}

func TestToolsAndCompressContentReadEachOther(t *testing.T) {
	for format, program := range map[string]string{
		"gzip": "gzip", "deflate": "pigz -z", "bzip2": "bzip2", "xz-lzma2": "xz", "lzma": "xz --format=lzma", "lz4-framed": "lz4", "zstd": "zstd", "brotli": "brotli",
	} {
		t.Run(format, func(t *testing.T) {
			unpack := settings{"Compression Format": format, "Mode": "decompress"}
			for i, ours := range contentsOf(run(t, codec.CompressContent(), settings{"Compression Format": format, "Compression Level": "6"}, samples()...)) {
				want := samples()[i]
				require.True(t, want == tool(t, "", ours, strings.Fields(program+" -dc")...))
				theirs := tool(t, "", want, strings.Fields(program+" -c")...)
				if format != "deflate" && format != "lzma" && format != "brotli" {
					theirs, want = theirs+theirs, want+want // these may be joined
				}
				require.True(t, want == contentsOf(run(t, codec.CompressContent(), unpack, theirs))[0])
			}
		})
	}
}

func TestToolsArchivesAreUnpacked(t *testing.T) {
	dir, sparse := t.TempDir(), strings.Repeat("\x00", 1<<20)+"end"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "é.txt"), []byte(samples()[2]), 0o644))
	file, err := os.Create(filepath.Join(dir, "sparse"))
	require.NoError(t, err)
	_, err = file.WriteAt([]byte("end"), 1<<20)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	for _, command := range []string{"tar --format=gnu -Scf", "tar --format=posix -Scf", "tar --format=v7 -cf", "zip -q", "zip -q0", "zip -q -fz", "zip -qP secret"} {
		archive := filepath.Join(t.TempDir(), "archive.zip")
		tool(t, dir, "", append(strings.Fields(command), archive, "é.txt", "sparse")...)
		content, err := os.ReadFile(archive)
		require.NoError(t, err)
		files := settings{}
		for _, r := range run(t, codec.UnpackContent(), settings{"Packaging Format": command[:3], "Password": "secret"}, string(content)) {
			files[r.Attributes[sdk.Filename]] = r.Content
		}
		require.True(t, files["é.txt"] == samples()[2] && files["sparse"] == sparse, command)
	}
}

func TestToolsReadMergedArchives(t *testing.T) {
	for format, command := range map[string]string{"TAR": "tar -xOf archive", "ZIP": "unzip -p archive"} {
		test, dir := flowtest.New(t, flowtest.Setup{Type: merge.Content(), Properties: settings{"Merge Format": format}}), t.TempDir()
		for _, content := range samples() {
			test.Enqueue(content)
		}
		for _, r := range test.Process() {
			if r.Relationship == "merged" {
				require.NoError(t, os.WriteFile(filepath.Join(dir, "archive"), []byte(r.Content), 0o644))
			}
		}
		require.True(t, strings.Join(samples(), "") == tool(t, dir, "", strings.Fields(command)...), format)
	}
}
