package flowtest

import (
	"context"
	"io"
	"strings"
)

// TB is the part of testing.TB that a Test needs.
type TB interface {
	Helper()
	Cleanup(func())
	Context() context.Context
	Fatal(args ...any)
}

// Test is a Runner that fails its test on any error, and keeps content in memory.
type Test struct {
	*Runner
	t    TB
	seen int
}

// Result is an Output with its content.
type Result struct {
	Output
	Content string
}

// New opens a runner that is closed when the test ends.
func New(t TB, setup Setup) *Test {
	t.Helper()
	runner, err := Open(setup)
	test := &Test{Runner: runner, t: t}
	test.check(err)
	t.Cleanup(func() { test.check(runner.Close()) })
	return test
}

func (test *Test) check(err error) {
	test.t.Helper()
	if err != nil {
		test.t.Fatal(err)
	}
}

// Enqueue queues a FlowFile. attributes are names and values in turn.
func (test *Test) Enqueue(content string, attributes ...string) *Test {
	test.t.Helper()
	named := map[string]string{}
	for i := 0; i < len(attributes); i += 2 {
		named[attributes[i]] = attributes[i+1]
	}
	test.check(test.Feed(strings.NewReader(content), named))
	return test
}

// Process runs the processor as Run does, and gives its new Results.
func (test *Test) Process() []Result {
	test.t.Helper()
	test.check(test.Run(test.t.Context()))
	return test.Results()
}

// Results gives what the processor has transferred since the last call.
func (test *Test) Results() (results []Result) {
	test.t.Helper()
	test.check(test.Outputs(func(output Output, content io.ReadSeeker) error {
		data, err := io.ReadAll(content)
		results = append(results, Result{output, string(data)})
		return err
	}))
	results, test.seen = results[test.seen:], len(results)
	return results
}
