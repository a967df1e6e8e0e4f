// Package flowformat reads a flow in any format, told by its content, and writes
// it as YAML or JSON. Package flowxml writes templates.
package flowformat

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowjson"
	"github.com/runnelhq/runnel/host/flow/flowxml"
	"github.com/runnelhq/runnel/host/flow/flowyaml"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

// MaxSize is the most bytes a flow may have, before and after gzip.
const MaxSize = tree.MaxSize

// TypeResolver finds a processor or service type by its full or short name.
type TypeResolver func(name string) (*sdk.Descriptor, bool)

// Read reads a template, flow definition, registry snapshot, flow.xml, flow.json
// or YAML flow, gzipped or not. Errors in the text name their line and column.
func Read(r io.Reader) (*flow.Flow, error) {
	data, err := readAll(r)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		if data, err = gunzip(data); err != nil {
			return nil, fmt.Errorf("unpacking gzip: %w", err)
		}
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	switch start := bytes.TrimLeft(data, " \t\r\n"); {
	case bytes.HasPrefix(start, []byte("<")):
		return flowxml.Read(data)
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("//")), bytes.HasPrefix(start, []byte("/*")):
		return flowjson.Read(data)
	}
	return flowyaml.Read(data)
}

// ReadFile is [Read] for a file. Its errors start with "path:line:column:".
func ReadFile(path string) (*flow.Flow, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	f, err := Read(file)
	if placed, ok := errors.AsType[*tree.Error](err); ok {
		return nil, fmt.Errorf("%s:%d:%d: %s", path, placed.Line, placed.Column, placed.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// WriteYAML writes Runnel's YAML, in stable order.
func WriteYAML(w io.Writer, f *flow.Flow) error { return flowyaml.Write(w, f) }

// WriteJSON writes a NiFi 2 flow definition, in stable order. With types, which
// may be nil, it fills in the class names, bundles and service IDs that a
// hand-written flow leaves out.
func WriteJSON(w io.Writer, f *flow.Flow, types TypeResolver) error {
	return flowjson.Write(w, f, types)
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return readAll(r)
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the flow is larger than %d MB", MaxSize>>20)
	}
	return data, err
}
