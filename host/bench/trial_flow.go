//go:build linux

package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/workloads"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// failed is the funnel that a trial's failures wait before.
const failed = "Failed"

// feeders name the steps that queue a backlog in Runnel.
func feeders() []string { return []string{"Get", "Copy", "Set"} }

// steps name those that are timed.
func (t *trial) steps() []string {
	names := []string{t.Processor}
	for _, stage := range t.Then {
		names = append(names, stage.Processor)
	}
	return names
}

func (t *trial) flowOn(s stage) (f flowFile, err error) {
	stages := append([]workloads.Stage{{On: sdk.Success, Processor: t.Processor, Properties: s.Properties}}, t.Then...)
	if t.Send == "" {
		attributes := map[string]string{sdk.Filename: "${uuid}"}
		maps.Copy(attributes, t.Attributes)
		f = chain(
			step{Name: "Get", Type: "GetFile", Properties: map[string]string{"Input Directory": filepath.Dir(s.file), "Keep Source File": "true"}},
			step{Name: "Copy", Type: "DuplicateFlowFile", Properties: map[string]string{"Number of Copies": fmt.Sprint(t.copies - 1)}},
			step{Name: "Set", Type: "UpdateAttribute", Properties: attributes},
		)
		f.last().Terminate = nil
	}
	f.Dialect = "nifi1"
	for i, stage := range stages {
		if len(f.Processors) > 0 {
			// Under back pressure, NiFi's MergeContent never gets all the parts of a large whole.
			f.connect(stage.On, stage.Processor, i == 0 || stage.Processor == "MergeContent")
		}
		next := sdk.Success
		if i+1 < len(stages) {
			next = stages[i+1].On
		} else if t.hasBacklog() || i > 0 {
			next = ""
		}
		if err := f.add(stage, next, t.hasBacklog()); err != nil {
			return f, err
		}
	}
	if !t.hasBacklog() && len(t.Then) == 0 {
		// What a source puts out is counted where it arrives.
		f.connect(sdk.Success, "End", false)
		f.Processors = append(f.Processors, step{Name: "End", Type: "UpdateAttribute", Terminate: sdk.Success})
	}
	return f, nil
}

// connect leads a relationship of the last step on.
func (f *flowFile) connect(relationship, to string, unbounded bool) {
	l := link{From: f.last().Name, To: to, On: relationship}
	if unbounded {
		l.MaxCount, l.MaxSize = 100_000_000, "1 TB"
	}
	f.Connections = append(f.Connections, l)
}

// add appends a step with the services that it names, and terminates all its relationships but next.
func (f *flowFile) add(stage workloads.Stage, next string, keepFailures bool) error {
	all := builtin.Processors()
	kind := all[slices.IndexFunc(all, func(p sdk.ProcessorType) bool { return p.Name() == stage.Processor })]
	runner, err := flowtest.Open(flowtest.Setup{Type: kind, Properties: stage.Properties, Services: builtin.Services(), Dialect: sdk.NiFi1, Fed: true})
	if err != nil {
		return err
	}
	rest := slices.DeleteFunc(runner.Relationships(), func(name string) bool { return name == next })
	f.Processors = append(f.Processors, step{Name: stage.Processor, Type: stage.Processor, Schedule: "0 sec", Yield: "1 ms", Properties: f.takeServices(kind, stage.Properties)})
	if at := slices.IndexFunc(rest, func(name string) bool { return strings.EqualFold(name, sdk.Failure) }); at >= 0 && keepFailures {
		f.connect(rest[at], failed, true)
		f.Funnels, rest = []string{failed}, slices.Delete(rest, at, at+1)
	}
	f.last().Terminate = rest
	return runner.Close()
}

// takeServices adds the services that properties name, and gives the processor's own properties.
func (f *flowFile) takeServices(kind sdk.ProcessorType, properties map[string]string) map[string]string {
	own := maps.Clone(properties)
	for _, p := range kind.Properties {
		name := properties[p.Name]
		if p.Service == "" || name == "" {
			continue
		}
		service := step{Name: name, Type: name, Properties: flowtest.CutPrefixed(own, p.Name+".")}
		if !slices.ContainsFunc(f.Services, func(s step) bool { return s.Name == name }) {
			f.Services = append(f.Services, service)
		}
	}
	return own
}

// without disables some steps.
func (f flowFile) without(names []string) flowFile {
	f.Processors = slices.Clone(f.Processors)
	for i, p := range f.Processors {
		if slices.Contains(names, p.Name) {
			f.Processors[i].State = "disabled"
		}
	}
	return f
}
