package parity_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/charmap"
)

// suite is one file of cases, named after its processor.
type suite struct {
	// Only names the one release that has the processor, or whose jar is to be had.
	Only string
	// Declaration has the reasons for which a part of our declaration is not NiFi's.
	Declaration map[string]reasons
	Cases       []testCase
}

type testCase struct {
	Name string
	// Differs quotes the manual.
	Differs reasons
	// Each repeats the case for every combination of these properties' values.
	Each     map[string][]string
	question `yaml:",inline"`
}

// question is all that an answer depends on.
type question struct {
	Properties map[string]string
	// Attributes go on every input.
	Attributes map[string]string
	Inputs     []input
	Files      map[string]file
	Requests   []request
	// Responses are what @SERVER@ answers, by path.
	Responses map[string]response
	// Rounds change the Files, each before a further trigger.
	Rounds []round
	// Messages are sent to @PORT@, over the Network: each as a connection or a datagram.
	Messages []text
	// Network is tcp or udp. With no Messages, @PORT@ is that of a server, and what it hears is compared.
	Network string `yaml:",omitempty"`
	// Served has the Requests taken by a HandleHttpRequest at @PORT@, whose FlowFiles are the inputs.
	Served bool
	// Source runs it once with nothing to feed it.
	Source bool
	// Together queues all the inputs before the first trigger.
	Together bool
	Then     []step
	// Shared lets the steps share their caches.
	Shared bool
	// Random content is compared by size, kind and sameness.
	Random bool
	// Logs keeps the log's messages from this text on.
	Logs string
}

// step is a further processor, which takes the one before's output From a relationship.
type step struct {
	From, Processor string
	Properties      map[string]string
	// Inputs follow those.
	Inputs []input
}

func (s suite) covers(r release) bool { return s.Only == "" || s.Only == r.name }

// reasons has the reason for a difference, by dialect. A plain string is for both.
type reasons map[string]string

func (r *reasons) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*r = reasons{"nifi1": node.Value, "nifi2": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(r))
}

type input struct {
	Content    text
	Attributes map[string]string
}

func (i *input) UnmarshalYAML(node *yaml.Node) error {
	type fields input
	return decodeShort(node, &i.Content, (*fields)(i))
}

// decodeShort lets the content stand for a mapping that has nothing else.
func decodeShort(node *yaml.Node, content *text, fields any) error {
	if node.Kind == yaml.MappingNode {
		return node.Decode(fields)
	}
	return content.UnmarshalYAML(node)
}

// text is a string, a list of texts to join, or one of !bytes "\xff",
// !times [count, text] and !gzip [text].
type text string

func (x *text) UnmarshalYAML(node *yaml.Node) (err error) {
	value := node.Value
	var parts []text
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&parts); err != nil {
			return err
		}
	}
	count := 1
	if node.Tag == "!times" {
		if count, err = strconv.Atoi(string(parts[0])); err != nil {
			return err
		}
		parts = parts[1:]
	}
	for _, part := range parts {
		value += string(part)
	}
	switch node.Tag {
	case "!bytes":
		value, err = charmap.ISO8859_1.NewEncoder().String(value)
	case "!gzip":
		// Stored blocks are the same in every Go release, so the recordings stay valid.
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		_, _ = w.Write([]byte(value))
		err = w.Close()
		value = packed.String()
	}
	*x = text(strings.Repeat(value, count))
	return err
}

func loadSuite(t *testing.T, processor string) (s suite) {
	source, err := os.Open(filepath.Join("cases", processor+".yaml"))
	require.NoError(t, err, "every processor needs cases")
	defer source.Close()
	decoder := yaml.NewDecoder(source)
	decoder.KnownFields(true)
	require.NoError(t, decoder.Decode(&s))

	var cases []testCase
	for _, c := range s.Cases {
		cases = append(cases, c.combinations()...)
	}
	seen := map[string]bool{}
	for _, c := range cases {
		require.False(t, seen[c.Name], "two cases are named %q", c.Name)
		seen[c.Name] = true
	}
	s.Cases = cases
	return s
}

func (c testCase) combinations() []testCase {
	cases := []testCase{c}
	for _, property := range slices.Sorted(maps.Keys(c.Each)) {
		var wider []testCase
		for _, base := range cases {
			for _, value := range c.Each[property] {
				next := base
				next.Name = fmt.Sprintf("%s, %q", base.Name, value)
				next.Properties = merged(base.Properties, map[string]string{property: value})
				wider = append(wider, next)
			}
		}
		cases = wider
	}
	return cases
}

func merged(layers ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}

// digest tells whether a recording answers this very question. Unused fields
// have no part in it, so a new field leaves the recordings valid.
func (q question) digest(t *testing.T) string {
	var tree yaml.Node
	require.NoError(t, tree.Encode(q))
	hash := sha256.New()
	var walk func(path string, node *yaml.Node)
	walk = func(path string, node *yaml.Node) {
		for i, child := range node.Content {
			switch {
			case node.Kind != yaml.MappingNode:
				walk(fmt.Sprint(path, "/", i), child)
			case i%2 == 1:
				walk(path+"/"+node.Content[i-1].Value, child)
			}
		}
		if node.Kind == yaml.ScalarNode && node.Tag != "!!bool" || node.Value == "true" {
			fmt.Fprintf(hash, "%q=%q\n", path, node.Value)
		}
	}
	walk("", &tree)
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}
