package engine_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store/disk/simdisk"
	"github.com/runnelhq/runnel/sdk"
)

func TestAFullDiskPausesSourcesUntilThereIsRoom(t *testing.T) {
	const capacity = 100 << 20
	r, sim := newRig(t), simdisk.New(capacity)
	r.close()
	r.options.Dir, r.options.Disk = t.TempDir(), sim
	r.open()
	var made atomic.Int64
	r.add("source", sdk.Descriptor{Input: sdk.InputForbidden}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		made.Add(1)
		s.Transfer(s.Create(), sdk.Success)
		return nil
	})).Schedule = "1 millis"
	r.line()
	r.connect("source", "out")
	r.start("out")
	r.eventually(func() bool { return made.Load() > 0 })

	sim.Occupy(capacity * 93 / 100)
	r.eventually(r.Store.LowOnSpace)
	require.ErrorIs(t, r.transact(func(sdk.Session) error { return nil }), sdk.ErrBackPressure)
	require.NoError(t, r.Start("out"))
	r.eventually(func() bool { return r.status("out").In == made.Load() })
	paused := made.Load()
	require.Never(t, func() bool { return made.Load() > paused+1 }, 50*time.Millisecond, time.Millisecond)

	sim.Occupy(-capacity * 93 / 100)
	r.eventually(func() bool { return made.Load() > paused+10 })
	r.feed("accepted")
}
