//go:build linux

package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/scaffold"
)

// buildGuest gives the path of a module built from a folder of guests.
func (s settings) buildGuest(ctx context.Context, name string) (string, error) {
	module, err := scaffold.Build(ctx, filepath.Join("host", "bench", "guests", name), os.Stderr)
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.Dir, name+".wasm")
	return path, os.WriteFile(path, module, 0o644)
}

// upperWork is the 1 KiB reference flow, with upper-casing in place of the regex.
func (s settings) upperWork() (referenceWork, error) {
	w, err := s.referenceWork("1 KiB, upper-casing", 1024, false)
	if err != nil {
		return w, err
	}
	w.want = strings.ToUpper(w.flow.Processors[0].Properties["Custom Text"])
	w.flow.last().Type, w.flow.last().Properties = "Upper", nil
	return w, nil
}

func (b *bench) plugins(ctx context.Context) error {
	w, err := b.upperWork()
	if err != nil {
		return err
	}
	native, err := b.checkAndMeasure(ctx, w, named("Runnel, native step", b.runnelWithNativeUpper))
	if err != nil {
		return err
	}
	rust, err := b.measurePlugin(ctx, w, "rust", "Runnel, Rust plugin")
	if err != nil {
		return err
	}
	golang, err := b.measurePlugin(ctx, w, "golang", "Runnel, Go plugin")
	if err != nil {
		return err
	}
	module, err := b.buildGuest(ctx, "bento")
	if err != nil {
		return err
	}
	w.bentoSteps = []object{
		{"mutation": bentoAttributes + `root = if @kind != "order" { deleted() }`}, {"wasm": object{"module_path": module}},
	}
	bento, err := b.bento(ctx, w, false)
	if err != nil {
		return err
	}
	b.record(w.name, bento)
	native.system = "a native step"
	b.ratio(w.name+" in a Rust plugin", rust, native, 0.8)
	b.ratio(w.name+" in a Rust plugin", rust, bento, 1)
	b.ratio(w.name+" in a Go plugin", golang, native, 0.5)
	return nil
}

func (b *bench) measurePlugin(ctx context.Context, w referenceWork, guest, name string) (r result, err error) {
	s := b.settings
	if s.Plugin, err = s.buildGuest(ctx, guest); err != nil {
		return r, err
	}
	return b.checkAndMeasure(ctx, w, named(name, s.runnel))
}

func named(name string, run system) system {
	return func(ctx context.Context, f flowFile, drive driver, d time.Duration) (result, error) {
		r, err := run(ctx, f, drive, d)
		r.system = name
		return r, err
	}
}

// runnelWithNativeUpper takes only flows that make their own items. Its child ends
// by itself, so the driver is left only to look at the output.
func (s settings) runnelWithNativeUpper(ctx context.Context, f flowFile, drive driver, d time.Duration) (result, error) {
	s.Flow, s.Duration = f, max(d, time.Second)
	cmd, err := s.child(ctx, "native-upper")
	if err != nil {
		return result{}, err
	}
	p, err := startProcess(cmd)
	if err != nil {
		return result{}, err
	}
	r, err := finishRunnel(p, f, 0)
	if err == nil {
		_, err = drive(ctx, 0)
	}
	return r, err
}
