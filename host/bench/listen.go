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

// listen runs in a network of its own, which has only loopback, since NiFi's
// ListenHTTP cannot be bound to one address.
func (b *bench) listen(ctx context.Context) error {
	// Nothing can be fetched from in there.
	nifi, err := peers.StartNiFi(ctx, b.Dir)
	if err != nil {
		return err
	}
	if err := nifi.Close(); err != nil {
		return err
	}
	cmd, err := b.child(ctx, "listen")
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
	return err
}

func (s settings) compareListeners(ctx context.Context) (found report, err error) {
	if err := raiseLoopback(); err != nil {
		return found, err
	}
	client, err := newPoster()
	if err != nil {
		return found, err
	}
	const work = "ListenHTTP, 64 clients on the same cores, 1 KiB"
	f := chain(client.listener(), setAttributes("Set"))
	var results []result
	for _, run := range []system{s.runnel, s.nifi} {
		if err := s.checkFlow(ctx, run, f, client.drive, len(client.body), client.body); err != nil {
			return found, err
		}
		r, err := run(ctx, f, client.drive, s.Duration)
		if err != nil {
			return found, err
		}
		found.record(work, r)
		results = append(results, r)
	}
	found.ratio(work, results[0], results[1], 2)
	return found, nil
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
