// Package yamltree lends the flows' YAML reader to Runnel's other files: values stay
// as they were typed, and remember their line.
package yamltree

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/host/flow/flowyaml"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

type (
	// Node is a value, and where it stood.
	Node = tree.Node
	// Binder reads nodes, and keeps the first error.
	Binder = tree.Binder
	// Error is a fault at a line and column.
	Error = tree.Error
)

// The kinds of node.
const (
	Null   = tree.Null
	Text   = tree.Text
	Number = tree.Number
	List   = tree.List
	Map    = tree.Map
)

// Parse reads one document, which may start with a byte order mark.
func Parse(data []byte) (*Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	return flowyaml.Parse(data)
}
