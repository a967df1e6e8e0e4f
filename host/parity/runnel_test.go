package parity_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/user"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// runnel is the real engine, on a real data directory.
type runnel struct {
	dialect   sdk.Dialect
	processor sdk.ProcessorType
	runner    *flowtest.Runner
	log       bytes.Buffer
	// shared keeps the data directory for the next step, whose outputs follow those seen.
	shared   bool
	seen     int
	services []sdk.ServiceType
	// whileWaiting is called again and again while a request awaits its answer.
	whileWaiting func()
}

func (r *runnel) begin(_ *testing.T, shared bool) {
	r.shared, r.services = shared, builtin.Services()
	contexts := &r.services[slices.IndexFunc(r.services, func(s sdk.ServiceType) bool { return s.Name() == "StandardHttpContextMap" })]
	build, only := contexts.New, any(nil)
	contexts.New = func(c sdk.Config) (_ any, err error) {
		if only == nil {
			only, err = build(c)
		}
		return only, err
	}
}

func (r *runnel) open(t *testing.T, processor sdk.ProcessorType, properties map[string]string) bool {
	log := slog.New(slog.NewJSONHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug - 4}))
	setup := flowtest.Setup{Type: processor, Properties: properties, Services: r.services, Dialect: r.dialect, Log: log}
	if r.shared && r.runner != nil {
		r.processor = processor
		require.NoError(t, r.runner.Replace(setup))
		return true
	}
	runner, err := flowtest.Open(setup)
	if _, invalid := errors.AsType[*flowtest.InvalidError](err); invalid {
		t.Log(err)
		return false
	}
	require.NoError(t, err)
	r.processor, r.runner = processor, runner
	t.Cleanup(func() { require.NoError(t, runner.Close()) })
	return true
}

// patience ends a case that would never end, so that the failure names it.
const patience = 20 * time.Second

func (r *runnel) run(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.NoError(t, r.runner.Run(ctx))
}

func (r *runnel) feed(t *testing.T, input flowFile) {
	require.NoError(t, r.runner.Feed(bytes.NewReader(input.Content), input.Attributes))
}

func (r *runnel) feedTogether(t *testing.T, inputs []flowFile) {
	for _, input := range inputs {
		r.feed(t, input)
	}
}

func (r *runnel) trigger(t *testing.T) {
	if r.processor.Listener {
		require.NoError(t, r.runner.Start())
	} else {
		r.run(t)
	}
}

func (r *runnel) triggerAgain(t *testing.T) { r.run(t) }

func (r *runnel) exchange(t *testing.T, port int, request []byte) []byte {
	var conn net.Conn
	var err error
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if conn, err = net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			break
		}
	}
	require.NoError(t, err)
	defer conn.Close()
	require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = conn.Write(request)
	require.NoError(t, err)
	answered := make(chan []byte)
	go func() {
		response, _ := io.ReadAll(conn) // a refusal may end in a reset; one cut short fails to parse
		answered <- response
	}()
	for ; r.whileWaiting != nil; r.whileWaiting() {
		select {
		case response := <-answered:
			return response
		case <-time.After(time.Millisecond):
		}
	}
	return <-answered
}

func (r *runnel) reach(_ *testing.T, listener net.Listener) []net.Listener {
	return []net.Listener{listener}
}

func (r *runnel) finish(t *testing.T) (result outcome) {
	if r.processor.Input == sdk.InputRequired {
		r.run(t)
	}
	require.NoError(t, r.runner.Stop())
	require.NoError(t, r.runner.Outputs(func(output flowtest.Output, content io.ReadSeeker) error {
		data, err := io.ReadAll(content)
		result.Outputs = append(result.Outputs, flowFile{output.Relationship, output.Attributes, data, output.Penalized})
		return err
	}))
	result.Queued = int(r.runner.Queued())
	if r.shared {
		result.Outputs, r.seen = result.Outputs[r.seen:], len(result.Outputs)
	} else {
		require.NoError(t, r.runner.Close())
	}
	for records := json.NewDecoder(&r.log); records.More(); {
		var record struct{ Msg string }
		require.NoError(t, records.Decode(&record))
		result.Logged = append(result.Logged, record.Msg)
	}
	return result
}

// account gives numbers for those that have no name.
func (r *runnel) account(*testing.T) (string, string) {
	uid, gid := strconv.Itoa(os.Getuid()), strconv.Itoa(os.Getgid())
	owner, _ := user.LookupId(uid)
	group, _ := user.LookupGroupId(gid)
	return cmp.Or(owner, &user.User{Username: uid}).Username, cmp.Or(group, &user.Group{Name: gid}).Name
}
