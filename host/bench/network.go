//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/runnelhq/runnel/host/bench/peers"
)

// isolate runs a job in a network of its own, which has only loopback, since NiFi's
// listeners cannot be bound to one address.
func (b *bench) isolate(ctx context.Context, job string) error {
	// Nothing can be fetched from in there.
	nifi, err := peers.StartNiFi(ctx, b.Dir)
	if err != nil {
		return err
	}
	if err := nifi.Close(); err != nil {
		return err
	}
	cmd, err := b.child(ctx, job)
	if err != nil {
		return err
	}
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("in a private network namespace: %w", err)
	}
	var found report
	err = json.Unmarshal(output, &found)
	b.Targets, b.Runs = append(b.Targets, found.Targets...), append(b.Runs, found.Runs...)
	b.Processors = append(b.Processors, found.Processors...)
	return err
}

// raiseLoopback turns on a new network's one interface.
func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			return errors.New("this network is not a private one")
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
