//go:build unix

package command_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/command"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func TestAStopEndsChildrenAndTheirs(t *testing.T) {
	const script = `"sleep 60 >$PIPE & sleep 60"`
	for name, setup := range map[string]flowtest.Setup{
		"source":  {Type: command.ExecuteProcess(), Properties: settings{"Command": "sh", "Command Arguments": "-c " + script}},
		"batches": {Type: command.ExecuteProcess(), Properties: settings{"Command": "sh", "Command Arguments": "-c " + script, "Batch Duration": "1 hour"}},
		"stream":  {Type: command.ExecuteStreamCommand(), Properties: settings{"Command Path": "sh", "Command Arguments": "-c;" + script}},
	} {
		t.Run(name, func(t *testing.T) {
			path := t.TempDir() + "/pipe"
			require.NoError(t, syscall.Mkfifo(path, 0o600))
			setup.Properties["PIPE"] = path
			test := flowtest.New(t, setup)
			if name == "stream" {
				test.Enqueue("a")
			}
			require.NoError(t, test.Start())
			pipe, err := os.Open(path) // it returns once the grandchild has the other end
			require.NoError(t, err)
			defer pipe.Close()
			began := time.Now()
			require.NoError(t, test.Stop())
			_, err = io.ReadAll(pipe)
			require.NoError(t, err)
			require.Less(t, time.Since(began), 50*time.Second, "the grandchild slept on")
			require.Empty(t, test.Results())
			require.Equal(t, name == "stream", test.Queued() == 1)
		})
	}
}

func TestTheServersSecretsStayOutOfTheEnvironmentAndAttributes(t *testing.T) {
	t.Setenv("SERVER_SECRET", "hidden")
	results := flowtest.New(t, flowtest.Setup{Type: command.ExecuteStreamCommand(), Properties: settings{
		"Command Path": "env", "Command Arguments Strategy": "Dynamic Property Arguments", "command.argument.1": "TOKEN=private",
	}}).Enqueue("").Process()
	require.Len(t, results, 2)
	require.Contains(t, results[0].Content+results[1].Content, "TOKEN=private\n")
	require.NotContains(t, results[0].Content+results[1].Content, "hidden")
	require.Equal(t, "********", results[0].Attributes["execution.command.args"])
}

func TestAFlowFileWhoseProgramCannotRunStaysQueued(t *testing.T) {
	for _, setup := range []flowtest.Setup{
		{Properties: settings{"Command Path": "cat"}, Env: &grant.Env{Confined: true}},
		{Properties: settings{"Command Path": "no-such-program"}},
		{Properties: settings{"Command Path": "echo", "Command Arguments": "a;${x}"}},
	} {
		setup.Type = command.ExecuteStreamCommand()
		test := flowtest.New(t, setup)
		require.Empty(t, test.Enqueue("a", "x", "\x00;b").Process())
		require.EqualValues(t, 1, test.Queued())
	}
}

func TestContentStreamsThroughAProgram(t *testing.T) {
	content := bytes.Repeat([]byte("0123456789"), 2<<20)
	results := flowtest.New(t, flowtest.Setup{Type: command.ExecuteStreamCommand(), Properties: settings{"Command Path": "cat"}}).Enqueue(string(content)).Process()
	require.Len(t, results, 2)
	for _, result := range results {
		require.True(t, string(content) == result.Content, result.Relationship)
	}
}

func TestBatchesHoldWholeLinesAndAStopKeepsTheRest(t *testing.T) {
	test := flowtest.New(t, flowtest.Setup{Type: command.ExecuteProcess(), Properties: settings{
		"Command": "sh", "Command Arguments": `-c "printf 'a\nb'; sleep 0.05; printf 'c\nd'; sleep 60"`, "Batch Duration": "5 millis",
	}})
	require.NoError(t, test.Start())
	var results []flowtest.Result
	all := func() (text string) {
		results = append(results, test.Results()...)
		for _, result := range results {
			require.True(t, strings.HasSuffix(result.Content, "\n"))
			require.Equal(t, sdk.Success, result.Relationship)
			text += result.Content
		}
		return text
	}
	require.Eventually(t, func() bool { return all() == "a\nbc\n" }, 20*time.Second, time.Millisecond)
	require.NoError(t, test.Stop())
	require.Equal(t, "a\nbc\nd\n", all())
}

func BenchmarkExecuteProcess(b *testing.B) {
	for _, size := range []int64{1 << 10, 8 << 20, 80 << 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			test := flowtest.New(b, flowtest.Setup{Type: command.ExecuteProcess(), Properties: settings{"Command": "head", "Command Arguments": fmt.Sprint("-c ", size, " /dev/zero")}})
			b.SetBytes(size)
			for b.Loop() {
				require.NoError(b, test.Run(b.Context()))
			}
		})
	}
}
