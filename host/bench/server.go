//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"os"
	"os/exec"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

// server is `runnel serve`, and a client that is logged in as its admin.
type server struct {
	*process
	*client.Client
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
	cmd := exec.CommandContext(ctx, s.Runnel, "serve", "--listen", free.address.String(), "--bind", "127.0.0.1", "--data", dir)
	cmd.Env = append(os.Environ(), "RUNNEL_ADMIN_PASSWORD="+password)
	p, err := startProcess(cmd)
	if err != nil {
		return err
	}
	defer p.kill()
	admin, err := client.New(client.Options{Server: "http://" + free.address.String()})
	if err != nil {
		return err
	}
	if err := await(p.running, "the server", 10*time.Millisecond, func() (bool, error) { return admin.LogIn(ctx, "admin", password) == nil, nil }); err != nil {
		return err
	}
	return use(p.running, server{p, admin})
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
func (s server) taken(ctx context.Context, groupID string) (total int64, err error) {
	status, err := client.Do[dto.ProcessGroupStatusEntity](ctx, s.Client, http.MethodGet, "/nifi-api/flow/process-groups/"+groupID+"/status", nil)
	if err != nil {
		return 0, err
	}
	for _, p := range status.ProcessGroupStatus.AggregateSnapshot.ProcessorStatusSnapshots {
		total += p.ProcessorStatusSnapshot.FlowFilesIn
	}
	return total, nil
}
