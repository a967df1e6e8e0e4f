package flowyaml

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// The limits on what aliases may stand for, all told.
const (
	maxAliasedValues = 1_000_000
	maxAliasedBytes  = 64 << 20
)

// Parse reads any one YAML document, within the limits on a flow.
func Parse(data []byte) (*tree.Node, error) {
	if err := tree.CheckUTF8(data); err != nil {
		return nil, err
	}
	// The library builds the whole document before its values can be counted, but
	// each needs one of these marks.
	marks := 0
	for _, mark := range []byte(",:-?[{") {
		marks += bytes.Count(data, []byte{mark})
	}
	if marks > tree.MaxValues {
		return nil, tree.At(data, 0).Errorf("the file has more than %d YAML separators", tree.MaxValues)
	}

	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document *yaml.Node
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntaxError(decoder, data, err)
		}
		if content := next.Content[0]; content.Tag != "!!null" {
			if document != nil {
				return nil, placeOf(content).Errorf("this is a second YAML document, and a file may hold only one")
			}
			document = content
		}
	}
	if document == nil {
		return nil, tree.At(data, 0).Errorf("the file is empty")
	}
	return new(converter).convert(document, 0, false)
}

var libraryPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError takes the place from the parser's own state, as the library's message
// has no column, and often the wrong line.
func syntaxError(decoder *yaml.Decoder, data []byte, err error) error {
	state := func(path ...string) int {
		v := reflect.ValueOf(decoder)
		for _, name := range path {
			if v = reflect.Indirect(v).FieldByName(name); !v.IsValid() {
				return 0
			}
		}
		return int(v.Int())
	}
	mark := func(owner, name string) tree.Place {
		return tree.Place{Line: int32(state("parser", owner, name, "line")) + 1, Column: int32(state("parser", owner, name, "column")) + 1}
	}
	message, start := libraryPrefix.ReplaceAllString(err.Error(), ""), tree.At(data, 0)
	place := mark("parser", "problem_mark")
	switch offset := state("parser", "parser", "problem_offset"); {
	case offset > 0:
		place = tree.At(data, offset)
	case message == "could not find expected ':'" || message == "found unexpected end of stream":
		place = mark("parser", "context_mark") // where the key or the quote began
	case place == start:
		place = mark("event", "start_mark")
	}
	return place.Errorf("not valid YAML: %s", message)
}

func placeOf(n *yaml.Node) tree.Place {
	return tree.Place{Line: int32(n.Line), Column: int32(n.Column)}
}

type converter struct {
	budget                      tree.Budget
	aliasedValues, aliasedBytes int
}

func (c *converter) convert(y *yaml.Node, depth int, aliased bool) (*tree.Node, error) {
	n := &tree.Node{Place: placeOf(y)}
	if err := c.budget.Spend(n.Place, depth); err != nil {
		return nil, err
	}
	if aliased {
		c.aliasedValues, c.aliasedBytes = c.aliasedValues+1, c.aliasedBytes+len(y.Value)
		if c.aliasedValues > maxAliasedValues || c.aliasedBytes > maxAliasedBytes {
			return nil, n.Errorf("aliases stand for more than %d values or %d MB", maxAliasedValues, maxAliasedBytes>>20)
		}
	}
	if y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!str" {
		return nil, n.Errorf("%s is a YAML tag; put text that starts with ! in quotes", y.Tag)
	}
	switch {
	case y.Kind == yaml.AliasNode:
		return c.convert(y.Alias, depth+1, true)
	case y.Kind == yaml.MappingNode:
		n.Kind = tree.Map
		return n, c.members(n, y, depth, aliased)
	case y.Kind == yaml.SequenceNode:
		n.Kind = tree.List
		for _, content := range y.Content {
			item, err := c.convert(content, depth+1, aliased)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
	case y.Style != 0:
		n.Kind, n.Text = tree.Text, y.Value
	case y.Tag != "!!null":
		n.Kind, n.Text = tree.KindOf(y.Value), y.Value
	}
	return n, nil
}

func (c *converter) members(n *tree.Node, y *yaml.Node, depth int, aliased bool) error {
	var merged []*tree.Node
	for i := 0; i < len(y.Content); i += 2 {
		key := y.Content[i]
		if key.Kind != yaml.ScalarNode {
			return placeOf(key).Errorf("a key must be text; put text that starts with {, [ or * in quotes")
		}
		if aliased {
			c.aliasedBytes += len(key.Value)
		}
		if value := y.Content[i+1]; value.Style == 0 && strings.HasPrefix(key.LineComment+value.LineComment, "#{") {
			return placeOf(key).Errorf("the # after %q starts a comment; put a value with a #{parameter} in quotes", key.Value)
		}
		item, err := c.convert(y.Content[i+1], depth+1, aliased)
		if err != nil {
			return err
		}
		item.Key, item.Place = key.Value, placeOf(key)
		switch {
		case key.Tag != "!!merge":
			n.Items = append(n.Items, item)
		case item.Kind == tree.List:
			merged = append(merged, item.Items...)
		default:
			merged = append(merged, item)
		}
	}
	if err := n.CheckKeys(); err != nil || merged == nil {
		return err
	}
	return merge(n, merged)
}

// merge carries out "<<": a map's own keys win, and then the earliest source.
func merge(n *tree.Node, sources []*tree.Node) error {
	present := map[string]bool{}
	for _, item := range n.Items {
		present[item.Key] = true
	}
	for _, source := range sources {
		if source.Kind != tree.Map {
			return source.Errorf("<< takes a map, or a list of maps")
		}
		for _, item := range source.Items {
			if !present[item.Key] {
				present[item.Key] = true
				n.Items = append(n.Items, item)
			}
		}
	}
	return nil
}
