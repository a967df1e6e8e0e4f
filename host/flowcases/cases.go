package flowcases

import (
	"time"

	"github.com/runnelhq/runnel/host/flow/yamltree"
)

// node is a place in the cases file. Names stay nodes until the flow is at hand, so
// that a wrong one can be reported with its line.
type node = yamltree.Node

type casesFile struct {
	path    string
	flow    *node
	plugins []string
	cases   []*testCase
}

// settings may stand at the top of the file, and in a case, which adds to them.
type settings struct {
	// parameters, variables and sets have a name as Key and a value as Text.
	parameters, variables, sets []*node
	stubs                       []stub
	// real names the components that run although they are sources or reach outside.
	real    []*node
	timeout time.Duration
}

type testCase struct {
	at   *node
	name string
	settings
	// shared counts the stubs and real components that came from the top of the file.
	sharedStubs, sharedReal int
	feeds                   []feed
	expectations            []expectation
}

// sample is the content and attributes that a feed or a stub gives a FlowFile.
type sample struct {
	// content is nil where file is set, or a stub leaves the content alone.
	content    *string
	file       string
	attributes map[string]string
}

// stub stands in for a processor.
type stub struct {
	at        *node
	component string
	// relationship is empty for the obvious one.
	relationship string
	sample
}

// feed is what enters the flow at the place that its Key names.
type feed struct {
	at      *node
	batches []batch
}

type batch struct {
	sample
	count int
}

// expectation is all that should arrive at the place that its Key names.
type expectation struct {
	at    *node
	wants []want
}

// want describes count of an expectation's FlowFiles.
type want struct {
	at         *node
	count      int
	content    *check
	attributes []*check
}
