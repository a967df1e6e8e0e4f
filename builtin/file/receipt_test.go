//go:build unix

package file_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// crashAfterDelivery restarts a PutFile that has written a file but not committed.
func crashAfterDelivery(t *testing.T, properties settings, name string) *flowtest.Test {
	crashing, delivered, crashed := file.PutFile(), make(chan struct{}), false
	crashing.New = func(c sdk.Config) (sdk.Processor, error) {
		put, err := file.PutFile().New(c)
		return sdk.TriggerFunc(func(ctx context.Context, s sdk.Session) error {
			if err := put.Trigger(ctx, s); err != nil || crashed {
				return err
			}
			crashed = true
			close(delivered)
			<-ctx.Done()
			return ctx.Err()
		}), err
	}
	test := flowtest.New(t, flowtest.Setup{Type: crashing, Properties: properties}).Enqueue("mine", "filename", name)
	require.NoError(t, test.Start())
	<-delivered
	require.NoError(t, test.Restart())
	require.EqualValues(t, 1, test.Queued())
	return test
}

func TestWorkRedoneAfterACrashRecognisesItsOwnFile(t *testing.T) {
	for strategy, twin := range map[string]string{"fail": sdk.Failure, "ignore": sdk.Success} {
		dir := t.TempDir()
		test := crashAfterDelivery(t, settings{"Directory": dir, "Conflict Resolution Strategy": strategy}, "f")
		results := test.Enqueue("mine", "filename", "f").Process()
		require.Equal(t, []string{sdk.Success, twin}, relationships(results))
		sent := sdk.Event{Type: sdk.Send, TransitURI: "file:" + dir + "/f"}
		require.Contains(t, results[0].Events, sent)
		require.NotContains(t, results[1].Events, sent)
		require.Equal(t, settings{"f": "mine"}, tree(t, dir))
	}
}

func TestAFileThatWasOverwrittenSinceIsAConflict(t *testing.T) {
	dir := t.TempDir()
	test := crashAfterDelivery(t, settings{"Directory": dir}, "over")
	require.NoError(t, os.WriteFile(dir+"/over", []byte("ours"), 0o644))
	require.Equal(t, []string{sdk.Failure}, relationships(test.Process()))
}
