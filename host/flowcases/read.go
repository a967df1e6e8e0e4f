package flowcases

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/flow/yamltree"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

const (
	// maxCompared limits a cases file, and any content that a case compares.
	maxCompared = 64 << 20
	// maxCount limits the `count` of a feed.
	maxCount       = 1_000_000
	defaultTimeout = 30 * time.Second
)

var settingKeys = []string{"parameters", "variables", "set", "stubs", "run", "timeout"}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxCompared+1))
	if len(data) > maxCompared {
		return nil, fmt.Errorf("%s is larger than %d MB", path, maxCompared>>20)
	}
	return data, err
}

func readFile(path string) (*casesFile, error) {
	data, err := readLimited(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

type reader struct {
	yamltree.Binder
	*casesFile
}

func parse(path string, data []byte) (*casesFile, error) {
	document, err := yamltree.Parse(data)
	if err != nil {
		return nil, err
	}
	r := &reader{casesFile: &casesFile{path: path, flow: document.Get("flow")}}
	if r.flow == nil || r.Text(r.flow) == "" {
		return nil, document.Errorf(`this is not a cases file: it has no "flow" to name the flow's file`)
	}
	r.allow(document, slices.Concat(settingKeys, []string{"flow", "plugins", "cases"})...)
	for _, plugin := range oneOrMore(document.Get("plugins")) {
		r.plugins = append(r.plugins, r.existing(plugin))
	}
	shared, named := r.settings(document, settings{timeout: defaultTimeout}), map[string]bool{}
	for _, n := range r.List(document.Get("cases")) {
		c := r.testCase(n, shared)
		if named[c.name] {
			r.Failf(n, "two cases are named %q", c.name)
		}
		named[c.name], r.cases = true, append(r.cases, c)
	}
	if len(r.cases) == 0 {
		r.Failf(document, `the file has no "cases"`)
	}
	return r.casesFile, r.Err
}

// allow refuses a map's other keys.
func (r *reader) allow(n *node, keys ...string) {
	for _, member := range r.Members(n) {
		if !slices.Contains(keys, member.Key) {
			r.Failf(member, "unknown key %q%s", member.Key, suggest.Hint(member.Key, keys))
		}
	}
}

// oneOrMore takes a value for a list of one.
func oneOrMore(n *node) []*node {
	switch {
	case n == nil:
		return nil
	case n.Kind == yamltree.List:
		return n.Items
	}
	return []*node{n}
}

func (r *reader) texts(nodes []*node) []*node {
	for _, n := range nodes {
		if r.Text(n); n.Kind == yamltree.Null {
			r.Failf(n, `this needs a value; write "" for an empty one`)
		}
	}
	return nodes
}

func (r *reader) existing(n *node) string {
	path := r.resolve(r.Text(n))
	if info, err := os.Stat(path); err != nil {
		r.Failf(n, "%v", err)
	} else if !info.Mode().IsRegular() {
		r.Failf(n, "%s is not a file", path)
	}
	return path
}

func (r *reader) settings(n *node, s settings) settings {
	s.parameters = slices.Concat(s.parameters, r.texts(r.Members(n.Get("parameters"))))
	s.variables = slices.Concat(s.variables, r.texts(r.Members(n.Get("variables"))))
	s.sets = slices.Concat(s.sets, r.texts(r.Members(n.Get("set"))))
	s.real = slices.Concat(s.real, r.texts(oneOrMore(n.Get("run"))))
	s.stubs = slices.Concat(s.stubs, r.stubs(n.Get("stubs")))
	if timeout := n.Get("timeout"); timeout != nil {
		var err error
		if s.timeout, err = units.ParseDuration(r.Text(timeout)); err != nil || s.timeout <= 0 {
			r.Failf(timeout, `"timeout" must be a duration, such as 2 min`)
		}
	}
	return s
}

func (r *reader) stubs(n *node) (all []stub) {
	if n == nil || n.Kind != yamltree.Map {
		for _, name := range r.texts(oneOrMore(n)) {
			all = append(all, stub{at: name, component: name.Text})
		}
		return all
	}
	for _, member := range n.Items {
		s := stub{at: member, component: member.Key}
		if member.Kind == yamltree.Map {
			r.allow(member, "to", "content", "file", "attributes")
			r.Bind(member.Get("to"), &s.relationship)
			s.sample = r.sample(member)
		} else {
			s.relationship = r.Text(member)
		}
		all = append(all, s)
	}
	return all
}

func (r *reader) sample(n *node) sample {
	s := sample{attributes: map[string]string{}}
	if content := n.Get("content"); content != nil {
		s.content = new(r.Text(content))
	}
	if file := n.Get("file"); file != nil && s.content != nil {
		r.Failf(file, `give "content" or "file", not both`)
	} else if file != nil {
		s.file = r.existing(file)
	}
	for _, attribute := range r.texts(r.Members(n.Get("attributes"))) {
		s.attributes[attribute.Key] = attribute.Text
	}
	return s
}

func (r *reader) testCase(n *node, shared settings) *testCase {
	r.allow(n, slices.Concat(settingKeys, []string{"name", "feed", "expect"})...)
	c := &testCase{at: n, settings: r.settings(n, shared), sharedStubs: len(shared.stubs), sharedReal: len(shared.real)}
	if r.Bind(n.Get("name"), &c.name); c.name == "" {
		r.Failf(n, `a case needs a "name"`)
	}
	for _, place := range r.Members(n.Get("feed")) {
		f := feed{at: place}
		for _, item := range oneOrMore(place) {
			f.batches = append(f.batches, r.batch(item))
		}
		c.feeds = append(c.feeds, f)
	}
	for _, place := range r.Members(n.Get("expect")) {
		e := expectation{at: place}
		for _, item := range oneOrMore(place) {
			e.wants = append(e.wants, r.want(item, item == place))
		}
		c.expectations = append(c.expectations, e)
	}
	if len(c.expectations) == 0 {
		r.Failf(n, `case %q has nothing to "expect"`, c.name)
	}
	return c
}

func (r *reader) batch(n *node) batch {
	if n.Kind != yamltree.Map {
		return batch{sample{content: new(r.Text(n))}, 1}
	}
	r.allow(n, "content", "file", "attributes", "count")
	b := batch{r.sample(n), r.count(n.Get("count"))}
	if b.count > maxCount {
		r.Failf(n.Get("count"), "a feed may have at most %d copies of a FlowFile", maxCount)
	}
	if _, named := b.attributes[sdk.Filename]; b.file != "" && !named {
		b.attributes[sdk.Filename] = filepath.Base(b.file)
	}
	return b
}

func (r *reader) count(n *node) int {
	count := 1
	if r.Bind(n, &count); count < 0 {
		r.Failf(n, "a count cannot be negative")
	}
	return count
}

// want reads a description of FlowFiles. Outside a list, a number is their count.
func (r *reader) want(n *node, alone bool) want {
	if alone && n.Kind == yamltree.Number {
		return want{at: n, count: r.count(n)}
	} else if n.Kind != yamltree.Map {
		r.Failf(n, `expect a count, a map such as {content: text}, or a list of such maps`)
		return want{}
	}
	r.allow(n, "count", "content", "attributes")
	w := want{at: n, count: r.count(n.Get("count"))}
	if w.count == 0 && len(n.Items) > 1 {
		r.Failf(n, "a count of 0 leaves nothing to check; list the FlowFiles that do arrive")
	}
	if content := n.Member("content"); content != nil {
		if w.content = r.check(content); w.content.absent {
			r.Failf(content, `this needs a value; write "" for empty content`)
		}
	}
	for _, attribute := range r.Members(n.Get("attributes")) {
		w.attributes = append(w.attributes, r.check(attribute))
	}
	return w
}
