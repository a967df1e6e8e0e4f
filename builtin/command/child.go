package command

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// launch is what to run.
type launch struct {
	program     string
	arguments   []string
	directory   string
	environment []string
	stdin       io.Reader
	// stderr is nil to have it in the output.
	stderr io.Writer
}

// child is a running program, and all that it starts in turn. They are killed
// when the context ends.
type child struct {
	cmd *exec.Cmd
	// output is closed when they are killed.
	output *os.File
	family family
	// spare calls off the killing.
	spare func() bool
}

func (l launch) start(ctx context.Context, env sdk.Env) (*child, error) {
	cmd, err := env.Command(ctx, l.program, l.arguments...)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(l.directory) != "" {
		dir, err := env.OpenDir(l.directory, true)
		if err != nil {
			return nil, fmt.Errorf("the Working Directory: %w", err)
		}
		cmd.Dir = dir.Name()
		dir.Close()
	}
	output, sink, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer sink.Close()
	// The delay is for a daemon that is left with the input or the errors.
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = append(cmd.Env, l.environment...), l.stdin, sink, l.stderr, time.Second
	if l.stderr == nil {
		cmd.Stderr = sink
	}
	c := &child{cmd: cmd, output: output}
	if c.family, err = startFamily(cmd); err != nil {
		output.Close()
		return nil, err
	}
	c.spare = context.AfterFunc(ctx, c.kill)
	return c, nil
}

func (c *child) kill() {
	c.family.kill()
	// What is in the pipe may still be read, unless a program that left the family keeps it open.
	time.AfterFunc(time.Second, func() { c.output.Close() })
}

// wait gives the exit status as a shell does. Call it once the output has ended.
func (c *child) wait(ctx context.Context) (status int, _ error) {
	err := c.cmd.Wait()
	if c.spare(); ctx.Err() != nil {
		c.family.kill()
	}
	c.family.release()
	c.output.Close()
	if c.cmd.ProcessState == nil {
		return 0, err
	}
	return exitStatus(c.cmd.ProcessState), ctx.Err()
}

func environmentOf(c sdk.Config) (entries []string, _ error) {
	for _, value := range c.Dynamic {
		if strings.ContainsAny(value.Name, "=\x00") {
			return nil, sdk.Invalid(value.Name, "is no property, and cannot be the name of an environment variable")
		}
		entries = append(entries, value.Name+"="+value.Text)
	}
	return entries, nil
}
