package flowxml

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowjson"
	"github.com/runnelhq/runnel/sdk"
)

// Template is what a template says of itself.
type Template struct {
	// GroupID is the group that it was made in.
	Name, Description, GroupID string
	// Time is when it was made, or zero.
	Time time.Time
}

// WriteTemplate writes the root group's contents as a NiFi 1.x template. With types,
// which may be nil, it fills in what a hand-written flow leaves out. An ID that is
// not a UUID, which NiFi would refuse, is replaced by one. See also [LeftOut].
func WriteTemplate(w io.Writer, t Template, f *flow.Flow, types func(name string) (*sdk.Descriptor, bool)) error {
	if strings.TrimSpace(t.Name) == "" {
		return errors.New("a template needs a name")
	}
	root := *f.Root
	root.ID = cmp.Or(t.GroupID, root.ID)
	var definition bytes.Buffer
	if err := flowjson.Write(&definition, &flow.Flow{Root: &root}, types); err != nil {
		return err
	}
	var document struct{ FlowContents members }
	decoder := json.NewDecoder(&definition)
	decoder.UseNumber()
	if err := decoder.Decode(&document); err != nil {
		return err
	}

	r := restater{types: types, ids: replacementIDs(&root)}
	template := members{"name": t.Name, "description": t.Description, "groupId": r.id(root.ID), "snippet": r.snippet(document.FlowContents)}
	if id, ok := f.Extra["identifier"].(string); ok {
		template["id"] = id
	}
	// One that was read keeps its zone.
	if read, ok := f.Extra["timestamp"].(string); ok && (t.Time.IsZero() || t.Time.Equal(parseTimestamp(read))) {
		template["timestamp"] = read
	} else if !t.Time.IsZero() {
		template["timestamp"] = t.Time.UTC().Format(timestampLayout)
	}
	var out emitter
	out.WriteString(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n" + `<template encoding-version="1.3">` + "\n")
	out.members(template, 1, t.Name)
	out.WriteString("</template>\n")
	if out.err != nil {
		return out.err
	}
	_, err := out.WriteTo(w)
	return err
}

const timestampLayout = "01/02/2006 15:04:05 MST"

// LeftOut says what NiFi would not get from a flow's template.
func LeftOut(f *flow.Flow) (all []flow.Problem) {
	note := func(component, message string) {
		all = append(all, flow.Problem{Component: component, Message: message})
	}
	for _, context := range f.ParameterContexts {
		note(context.Name, "a template cannot hold a parameter context, so it is left out")
	}
	for _, key := range slices.Sorted(maps.Keys(f.Extra)) {
		if slices.Contains([]string{"reportingTasks", "parameterProviders", "flowAnalysisRules", "registries", "templates"}, key) {
			note(f.Root.Name, "a template cannot hold "+key+", so they are left out")
		}
	}
	if len(f.Root.Variables) > 0 {
		note(f.Root.Name, "NiFi ignores the variables of a template's top group; set them on the group that receives it")
	}
	return all
}
