package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flowcases"
	"github.com/runnelhq/runnel/host/plan"
)

type testFlags struct {
	pluginFlags
	grantFlags
	junit, only string
}

func testCommand() *cobra.Command {
	var f testFlags
	cmd := &cobra.Command{
		Use:   "test CASES.yaml...",
		Short: "Test a flow: feed FlowFiles in, and check where they arrive",
		Long: `Test runs each case on a copy of the flow, in a temporary directory. Sources stay
stopped, and a processor that reaches outside the flow must be stubbed or allowed.

  flow: flow.yaml
  stubs: [PutFile]
  cases:
    - name: text is upper-cased
      feed: {GetFile: hello}
      expect: {PutFile: {content: HELLO}}`,
		Example: "  runnel test flow.test.yaml --junit report.xml",
		Args:    cobra.MinimumNArgs(1),
		RunE:    work(f.run),
	}
	f.pluginFlags.register(cmd)
	f.grantFlags.register(cmd)
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write the results to `FILE`, as JUnit XML")
	cmd.Flags().StringVar(&f.only, "only", "", "run the cases whose names contain `TEXT`")
	return cmd
}

func (f *testFlags) run(cmd *cobra.Command, paths []string) error {
	env, err := f.env()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	out, passed := cmd.OutOrStdout(), 0
	options := flowcases.Options{
		Env: env, Only: f.only,
		Catalog: func(plugins []string) (*plan.Catalog, func(), error) {
			return (&pluginFlags{files: slices.Concat(f.files, plugins), cmd: cmd}).catalog(ctx)
		},
		Done: func(r flowcases.Result) {
			if fmt.Fprint(out, r.Text()); r.Passed() {
				passed++
			}
		},
	}
	var results []flowcases.Result
	for _, path := range paths {
		if len(paths) > 1 {
			fmt.Fprintln(out, "──", console.Line(path))
		}
		if results = append(results, flowcases.Run(ctx, path, options)...); ctx.Err() != nil {
			return errors.New("interrupted")
		}
	}
	if len(results) == 0 {
		return usagef("--only: no case has %q in its name", f.only)
	}
	fmt.Fprintf(out, "\n%d passed, %d failed\n", passed, len(results)-passed)
	if err := f.writeJUnit(results); err != nil || passed == len(results) {
		return err
	}
	return errReported
}

func (f *testFlags) writeJUnit(results []flowcases.Result) error {
	if f.junit == "" {
		return nil
	}
	var report bytes.Buffer
	if err := flowcases.WriteJUnit(&report, results); err != nil {
		return err
	}
	return os.WriteFile(f.junit, report.Bytes(), 0o666)
}
