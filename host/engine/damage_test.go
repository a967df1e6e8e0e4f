package engine_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

func TestDamagedContentIsSetAsideEvenIfTheProcessorHidesIt(t *testing.T) {
	r := newRig(t)
	r.step("careless", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		return sdk.Success, ff.SetBytes([]byte(contentOf(ff) + "!"))
	})
	r.line("careless")
	r.start("careless")
	for _, content := range []string{"first", "second", "third"} {
		r.feed(content)
	}
	r.close()
	path := filepath.Join(r.options.Dir, "content", "0000000001")
	sound, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, bytes.Replace(sound, []byte("second"), []byte("sEcond"), 1), 0o600))

	r.open()
	r.start()
	r.drain()
	require.Equal(t, []string{"first!", "third!"}, r.contents("out"))
	require.Contains(t, r.status("careless").LastError, "is set aside")
	require.Equal(t, "set aside as damaged", r.Store.Backlogs()[0].Label)

	// The fault passes, as that of a loose cable would.
	r.close()
	require.NoError(t, os.WriteFile(path, sound, 0o600))
	_, err = store.Repair(r.options)
	require.NoError(t, err)
	r.open()
	r.start()
	r.drain()
	require.Equal(t, []string{"first!", "third!", "second!"}, r.contents("out"))
	require.NotContains(t, r.items("out")[2].attributes, store.SetAsideFrom)
}
