//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

// server is `runnel serve`, and a client that is logged in as its admin.
type server struct {
	*process
	*client.Client
	password string
	// launch starts a process on the same data and address.
	launch func() (*process, error)
}

func (s settings) whileServing(ctx context.Context, use func(context.Context, server) error) error {
	dir, remove, err := s.scratch()
	if err != nil {
		return err
	}
	defer remove()
	free, err := newPoster()
	if err != nil {
		return err
	}
	password := rand.Text()
	srv := server{password: password, launch: func() (*process, error) {
		cmd := exec.CommandContext(ctx, s.Runnel, "serve", "--listen", free.address.String(), "--bind", "127.0.0.1", "--data", dir)
		cmd.Env = append(os.Environ(), "RUNNEL_ADMIN_PASSWORD="+password)
		return startProcess(cmd)
	}}
	if srv.Client, err = client.New(client.Options{Server: "http://" + free.address.String()}); err != nil {
		return err
	}
	if srv.process, err = srv.launch(); err != nil {
		return err
	}
	defer srv.kill()
	if err := srv.logIn(); err != nil {
		return err
	}
	return use(srv.running, srv)
}

func (s server) logIn() error {
	return await(s.running, "the server", 10*time.Millisecond, func() (bool, error) { return s.LogIn(s.running, "admin", s.password) == nil, nil })
}

// outputDir is where a server's flows may write.
func (s settings) outputDir() string { return filepath.Join(s.Dir, "output") }

// checkOutput has the server make one batch of the work, and reads it.
func (s server) checkOutput(ctx context.Context, w referenceWork, dir string) error {
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return err
	}
	if _, err := s.start(ctx, "check", w.flow.writingTo(dir)); err != nil {
		return err
	}
	if err := await(ctx, "a batch of output", 10*time.Millisecond, func() (bool, error) {
		files, err := outputs(dir)
		return strconv.Itoa(len(files)) == w.flow.Processors[0].Properties["Batch Size"], err
	}); err != nil {
		return err
	}
	return checkOutputs(dir, w.size, w.want)
}

// start applies a flow, given as a flowFile or a file's bytes, and gives its group's ID.
func (s server) start(ctx context.Context, group string, f any) (string, error) {
	text, isText := f.([]byte)
	if !isText {
		text, _ = yaml.Marshal(f) // plain structs
	}
	applied, err := client.Do[dto.FlowPlan](ctx, s.Client, http.MethodPost, "/runnel-api/flow/apply?start=true&group="+group, io.Reader(bytes.NewReader(text)))
	return applied.GroupID, err
}

// taken counts the FlowFiles that a group's processors have taken in the last five minutes.
func (s server) taken(ctx context.Context, groupID string) (int64, error) {
	return s.takenBy(ctx, groupID, "")
}

// takenBy counts those of the processors whose names have a prefix.
func (s server) takenBy(ctx context.Context, groupID, prefix string) (total int64, err error) {
	status, err := client.Do[dto.ProcessGroupStatusEntity](ctx, s.Client, http.MethodGet, "/nifi-api/flow/process-groups/"+groupID+"/status", nil)
	if err != nil {
		return 0, err
	}
	for _, p := range status.ProcessGroupStatus.AggregateSnapshot.ProcessorStatusSnapshots {
		if strings.HasPrefix(p.ProcessorStatusSnapshot.Name, prefix) {
			total += p.ProcessorStatusSnapshot.FlowFilesIn
		}
	}
	return total, nil
}
