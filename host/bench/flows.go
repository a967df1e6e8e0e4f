//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
)

// flowFile is the part of Runnel's YAML that the scenarios use.
type flowFile struct {
	Parameters  map[string]string `yaml:",omitempty"`
	Dialect     string            `yaml:",omitempty"`
	Processors  []step
	Services    []step   `yaml:",omitempty"`
	Funnels     []string `yaml:",omitempty"`
	Connections []link   `yaml:",omitempty"`
}

type step struct {
	Name, Type             string
	Schedule, Yield, State string            `yaml:",omitempty"`
	Properties             map[string]string `yaml:",omitempty"`
	Terminate              any               `yaml:",omitempty"`
}

type link struct {
	From, To string
	On       string `yaml:",omitempty"`
	MaxCount int64  `yaml:"maxCount,omitempty"`
	MaxSize  string `yaml:"maxSize,omitempty"`
}

// chain joins steps by success, and by default terminates the last one's.
func chain(steps ...step) flowFile {
	f := flowFile{Processors: slices.Clone(steps)}
	for i := range steps[1:] {
		f.Connections = append(f.Connections, link{From: steps[i].Name, To: steps[i+1].Name})
	}
	if last := f.last(); last.Terminate == nil {
		last.Terminate = "success"
	}
	return f
}

func (f flowFile) last() *step { return &f.Processors[len(f.Processors)-1] }

func setAttributes(name string) step {
	return step{Name: name, Type: "UpdateAttribute", Properties: map[string]string{"kind": "order", "bytes": "${fileSize}"}}
}

func putFile(dir string) step {
	return step{Name: "Put", Type: "PutFile", Properties: map[string]string{"Directory": dir}, Terminate: []string{"success", "failure"}}
}

// writingTo gives a flow that generates one batch, and writes what it would have
// dropped to a folder of dir that is named after its attributes.
func (f flowFile) writingTo(dir string) flowFile {
	f.Processors = slices.Clone(f.Processors)
	if f.Processors[0].Type == "GenerateFlowFile" {
		f.Processors[0].Schedule = "1 hour"
	}
	if f.last().Terminate == "success" {
		f.last().Terminate = nil
	} else {
		f.last().Terminate = "failure"
	}
	f.Connections = append(slices.Clone(f.Connections), link{From: f.last().Name, To: "Put"})
	f.Processors = append(f.Processors, putFile(filepath.Join(dir, "${kind}-${bytes}")))
	return f
}

func (f flowFile) save(dir string) (path string, err error) {
	text, err := yaml.Marshal(f)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "flow.yaml")
	return path, os.WriteFile(path, text, 0o644)
}

// outputs lists the finished files in the folders of dir.
func outputs(dir string) ([]string, error) { return filepath.Glob(filepath.Join(dir, "*", "[^.]*")) }

// checkOutputs expects what a flow that is writingTo dir makes of inputs of a size.
func checkOutputs(dir string, size int, want string) error {
	files, err := outputs(dir)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("nothing came out, where %q should have", want)
	}
	for _, file := range files {
		if got, want := filepath.Base(filepath.Dir(file)), fmt.Sprint("order-", size); got != want {
			return fmt.Errorf("the attributes came out as %s, not %s", got, want)
		}
		if got, err := os.ReadFile(file); err != nil {
			return err
		} else if string(got) != want {
			return fmt.Errorf("the content came out as %q, not %q", got, want)
		}
	}
	return nil
}
