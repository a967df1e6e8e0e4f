package command

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/windows"
)

// family is a job object.
type family struct{ *job }

type job struct {
	mu     sync.Mutex
	handle windows.Handle
}

func startFamily(cmd *exec.Cmd) (family, error) {
	// Windows gives a batch file's arguments to its shell, whose syntax no quoting turns off.
	isBatch := slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(cmd.Path)))
	if isBatch && strings.ContainsAny(strings.Join(cmd.Args[1:], ""), "\"%!^&|<>\r\n") {
		return family{}, errors.New(`a batch file's arguments may not hold a line end or any of "%!^&|<>`)
	}
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	if err := cmd.Start(); err != nil {
		return family{}, errors.Join(err, windows.CloseHandle(handle))
	}
	// This fails if the program has ended already.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(handle, windows.Handle(process)) })
	return family{&job{handle: handle}}, nil
}

func (j *job) kill() {
	j.mu.Lock()
	defer j.mu.Unlock()
	_ = windows.TerminateJobObject(j.handle, 1) // it may have been released
}

func (j *job) release() {
	j.mu.Lock()
	defer j.mu.Unlock()
	_ = windows.CloseHandle(j.handle)
	j.handle = 0
}

func exitStatus(state *os.ProcessState) int { return int(int32(state.ExitCode())) }
