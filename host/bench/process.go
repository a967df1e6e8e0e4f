//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// usage is what a process has used.
type usage struct {
	cpu           time.Duration
	peak, written int64
	// resident is its memory now.
	resident int64
}

// since leaves out what was used earlier. A peak cannot be taken apart.
func (u usage) since(earlier usage) usage {
	return usage{u.cpu - earlier.cpu, u.peak, u.written - earlier.written, u.resident}
}

// usageOf reads a running process's.
func usageOf(pid int) (usage, error) {
	var text string
	for _, name := range []string{"stat", "status", "io"} {
		data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
		if err != nil {
			return usage{}, err
		}
		text += string(data)
	}
	number := func(after string, field int) int64 {
		_, rest, _ := strings.Cut(text, after)
		fields := strings.Fields(rest)
		if field >= len(fields) {
			return 0 // an ending process has no memory
		}
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return n
	}
	const tick, userTicks, systemTicks = 10 * time.Millisecond, 11, 12
	return usage{
		cpu:  time.Duration(number(") ", userTicks)+number(") ", systemTicks)) * tick,
		peak: number("\nVmHWM:", 0) << 10, resident: number("\nVmRSS:", 0) << 10, written: number("\nwrite_bytes:", 0),
	}, nil
}

// process is a running program whose usage is watched.
type process struct {
	*exec.Cmd
	started     time.Time
	output, log bytes.Buffer
	// running ends with the process, and has the reason as its cause.
	running context.Context
	err     error
	elapsed time.Duration
	peak    chan int64
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	p := &process{Cmd: cmd, started: time.Now(), peak: make(chan int64, 1)}
	cmd.Stdout, cmd.Stderr = &p.output, &p.log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	running, end := context.WithCancelCause(context.Background())
	p.running = running
	go func() {
		if p.err = cmd.Wait(); p.err != nil {
			p.err = fmt.Errorf("%s: %w\n%s", cmd.Path, p.err, &p.log)
		}
		p.elapsed = time.Since(p.started)
		end(p.err)
	}()
	// The peak that wait reports includes this process's own, from before the exec.
	go func() {
		var peak int64
		for pause := time.Millisecond; sleep(running, pause) == nil; pause = min(2*pause, 50*time.Millisecond) {
			now, _ := usageOf(cmd.Process.Pid) // it may just have ended
			peak = max(peak, now.peak)
		}
		p.peak <- peak
		close(p.peak)
	}()
	return p, nil
}

func (p *process) wait() (usage, error) {
	<-p.running.Done()
	const block = 512
	state := p.ProcessState
	return usage{cpu: state.UserTime() + state.SystemTime(), peak: <-p.peak, written: state.SysUsage().(*syscall.Rusage).Oublock * block}, p.err
}

// kill ends the process as a crash would, if it still runs.
func (p *process) kill() usage {
	_ = p.Process.Kill()
	used, _ := p.wait()
	return used
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

// await polls until done, for at most half an hour.
func await(ctx context.Context, what string, interval time.Duration, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, 30*time.Minute, fmt.Errorf("gave up waiting for %s", what))
	defer cancel()
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := sleep(ctx, interval); err != nil {
			return err
		}
	}
}
