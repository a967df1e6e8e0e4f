package packaging_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/packaging"
)

// framed has the attribute k=v, the value's length in its long form, and the content "hi".
const framed = "\x00\x01" + "\x00\x01k" + "\xff\xff\x00\x00\x00\x01v" + "\x00\x00\x00\x00\x00\x00\x00\x02hi"

func tarred(t testing.TB) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, entry := range [][2]string{
		{"flowfile.attributes", `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!DOCTYPE properties SYSTEM "properties.dtd"><properties><entry key="k">v</entry></properties>`},
		{"flowfile.content", "hi"},
	} {
		require.NoError(t, w.WriteHeader(&tar.Header{Name: entry[0], Size: int64(len(entry[1]))}))
		_, err := io.WriteString(w, entry[1])
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func read(data string, version packaging.Version) (found []string, _ error) {
	err := packaging.Read(strings.NewReader(data), version, func(attributes map[string]string, r io.Reader) error {
		content, err := io.ReadAll(r)
		found = append(found, fmt.Sprint(attributes, string(content)))
		return err
	})
	return found, err
}

func TestEveryVersion(t *testing.T) {
	for version, data := range map[packaging.Version]string{packaging.V1: tarred(t), packaging.V2: framed + framed, packaging.V3: strings.Repeat("NiFiFF3"+framed, 3)} {
		found, err := read(data, version)
		require.NoError(t, err)
		require.Len(t, found, int(version))
		require.Equal(t, "map[k:v]hi", found[len(found)-1])
	}
}

func TestAPackageCutAnywhereIsRefused(t *testing.T) {
	const one = "NiFiFF3" + framed
	for length := range 2 * len(one) {
		_, err := read((one + one)[:length], packaging.V3)
		require.Equal(t, length != len(one), errors.Is(err, io.ErrUnexpectedEOF), length)
	}
}

func TestAnnouncedSizesAreBounded(t *testing.T) {
	for _, data := range []string{"\xff\xff\xff\xff\xff\xff", "\x00\x01\xff\xff\x7f\xff\xff\xff"} {
		_, err := read(data, packaging.V2)
		require.ErrorIs(t, err, packaging.ErrTooLarge)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tarred(f), uint8(0))
	f.Add(framed, uint8(1))
	f.Add("NiFiFF3"+framed, uint8(2))
	f.Fuzz(func(t *testing.T, data string, version uint8) {
		if found, err := read(data, packaging.Version(version%3+1)); err == nil {
			require.NotEmpty(t, found)
		}
	})
}
