package text

import (
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	maxGroups = 1_000_000
	// maxPending is how much of an output is kept before it gets a writer.
	maxPending = 64 << 10
)

// lineOutputs gathers one FlowFile's lines by route and group.
type lineOutputs struct {
	*lineRouter
	session   sdk.Session
	parent    sdk.FlowFile
	all       []*lineOutput
	ungrouped []*lineOutput
	grouped   map[string]*lineOutput
	match     javaregex.Match
	key       []byte
}

type lineOutput struct {
	route, group string
	pending      []byte
	ff           sdk.FlowFile
	// text is content, or else encodes for it.
	content, text io.WriteCloser
}

func (o *lineOutputs) add(route int, tested string, line []byte) error {
	output, err := o.outputFor(route, tested)
	if err != nil {
		return err
	}
	if output.pending = append(output.pending, line...); len(output.pending) < maxPending {
		return nil
	}
	return o.flush(output)
}

func (o *lineOutputs) begin(route int, group string) *lineOutput {
	o.all = append(o.all, &lineOutput{route: o.routes[route], group: group})
	return o.all[len(o.all)-1]
}

func (o *lineOutputs) outputFor(route int, tested string) (*lineOutput, error) {
	if o.grouping != nil {
		text := []byte(tested)
		if match, err := o.grouping.MatchWhole(text, o.match); err != nil {
			return nil, fmt.Errorf("the Grouping Regular Expression: %w", err)
		} else if match != nil {
			o.match = match
			return o.groupFor(route, text)
		}
	}
	if o.ungrouped[route] == nil {
		o.ungrouped[route] = o.begin(route, "")
	}
	return o.ungrouped[route], nil
}

func (o *lineOutputs) groupFor(route int, text []byte) (*lineOutput, error) {
	o.key = binary.AppendVarint(o.key[:0], int64(route))
	for i := 1; i <= o.grouping.NumGroups(); i++ {
		captured := o.match.Group(text, i)
		// A group that took no part differs from an empty one.
		o.key = append(binary.AppendVarint(o.key, int64(len(captured)+min(o.match[2*i], 0))), captured...)
	}
	if output := o.grouped[string(o.key)]; output != nil {
		return output, nil
	}
	if len(o.grouped) == maxGroups {
		return nil, fmt.Errorf("the lines fall into more than %d groups", maxGroups)
	} else if o.grouped == nil {
		o.grouped = map[string]*lineOutput{}
	}
	captured := make([]string, o.grouping.NumGroups())
	for i := range captured {
		captured[i] = string(o.match.Group(text, i+1))
	}
	output := o.begin(route, strings.ToValidUTF8(strings.Join(captured, ", "), "\ufffd"))
	o.grouped[string(o.key)] = output
	return output, nil
}

func (o *lineOutputs) flush(output *lineOutput) error {
	if output.ff == nil {
		output.ff = o.session.Create(o.parent)
		output.content = output.ff.Writer()
		if output.text = output.content; !charset.IsUTF8(o.encoding) {
			output.text = transform.NewWriter(output.content, o.encoding.NewEncoder())
		}
	}
	_, err := output.text.Write(output.pending)
	output.pending = output.pending[:0]
	return err
}

func (o *lineOutputs) finish(output *lineOutput) error {
	if output.ff == nil && charset.IsUTF8(o.encoding) {
		output.ff = o.session.Create(o.parent)
		return output.ff.SetBytes(output.pending)
	}
	if err := o.flush(output); err != nil {
		return err
	}
	if err := output.text.Close(); err != nil || output.text == output.content {
		return err
	}
	return output.content.Close()
}

func (o *lineOutputs) transfer() error {
	for _, output := range o.all {
		if err := o.finish(output); err != nil {
			return err
		}
		output.ff.Set(textRoute, output.route)
		output.ff.Set(textGroup, output.group)
		o.session.Transfer(output.ff, output.route)
		*output = lineOutput{}
	}
	return nil
}
