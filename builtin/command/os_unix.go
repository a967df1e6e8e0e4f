//go:build unix

package command

import (
	"os"
	"os/exec"
	"syscall"
)

// family is a process group.
type family int

func startFamily(cmd *exec.Cmd) (family, error) {
	// A session of its own also keeps it from the server's terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	endWithServer(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return family(cmd.Process.Pid), nil
}

func (f family) kill() { _ = syscall.Kill(-int(f), syscall.SIGKILL) } // they may all have ended

func (family) release() {}

func exitStatus(state *os.ProcessState) int {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
