package sandbox

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox/internal/specimen"
	"github.com/runnelhq/runnel/sdk"
)

// compilerArgument has the test binary stand in for runnel as the compiler.
const compilerArgument = "compile"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == compilerArgument {
		RunCompiler(os.Args[2:])
	}
	m.Run()
}

var specimenModule = sync.OnceValues(buildSpecimen)

var specimenPlugin = sync.OnceValues(func() (*Plugin, error) {
	module, err := specimenModule()
	if err != nil {
		return nil, err
	}
	return Load(context.Background(), module, Options{})
})

func typeNamed(types []sdk.ProcessorType, name string) sdk.ProcessorType {
	return types[slices.IndexFunc(types, func(t sdk.ProcessorType) bool { return t.Type == name })]
}

// guestType gives a specimen that runs in the sandbox.
func guestType(t testing.TB, name string, limits Limits) sdk.ProcessorType {
	return typeNamed(specimenWith(t, Options{Limits: limits}).Processors(), name)
}

// specimenWith shares the compiled code, since compiling takes seconds.
func specimenWith(t testing.TB, options Options) *Plugin {
	shared, err := specimenPlugin()
	require.NoError(t, err)
	plugin := *shared
	plugin.options, plugin.limits, plugin.usage = options, options.Limits.withDefaults(), &usage{}
	return &plugin
}

// bothWays runs a test on a specimen as native code, and as a plugin.
func bothWays(t *testing.T, name string, test func(*testing.T, flowtest.Setup)) {
	t.Run("native", func(t *testing.T) { test(t, flowtest.Setup{Type: typeNamed(specimen.Types(), name)}) })
	t.Run("plugin", func(t *testing.T) { test(t, flowtest.Setup{Type: guestType(t, name, Limits{})}) })
}

// logOf gives the setup a log. Read it only while the processor is stopped.
func logOf(setup *flowtest.Setup) *bytes.Buffer {
	log := &bytes.Buffer{}
	setup.Log = slog.New(slog.NewTextHandler(log, nil))
	return log
}

func column(results []flowtest.Result, of func(flowtest.Result) string) (values []string) {
	for _, result := range results {
		values = append(values, of(result))
	}
	return values
}

func content(r flowtest.Result) string      { return r.Content }
func relationship(r flowtest.Result) string { return r.Relationship }

func attribute(name string) func(flowtest.Result) string {
	return func(r flowtest.Result) string { return r.Attributes[name] }
}

// shortTime is far more than a well-behaved test guest needs, even on a busy machine.
const shortTime = 300 * time.Millisecond
