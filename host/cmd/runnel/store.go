package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/backup"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/tenant"
	"github.com/runnelhq/runnel/sdk/units"
)

var errDamageFound = errors.New("the data directory is damaged; `runnel store repair` keeps all that is sound")

func storeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "store",
		Short: "Look after a data directory that is not in use",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name one of verify, repair, backup and restore")
		},
	}
	var data string
	cmd.PersistentFlags().StringVar(&data, "data", "", "the data directory, in place of the `DIR` argument")

	// add makes a subcommand whose argument at dirIndex may be given as --data.
	add := func(use, short string, count, dirIndex int, run func(cmd *cobra.Command, args []string) error) {
		complete := func(args []string) []string {
			if data == "" {
				return args
			}
			return slices.Insert(slices.Clone(args), min(dirIndex, len(args)), data)
		}
		cmd.AddCommand(&cobra.Command{
			Use: use, Short: short,
			Args: func(cmd *cobra.Command, args []string) error { return cobra.ExactArgs(count)(cmd, complete(args)) },
			RunE: work(func(cmd *cobra.Command, args []string) error { return run(cmd, complete(args)) }),
		})
	}
	add("verify DIR", "Read everything, and report any damage", 1, 0, func(cmd *cobra.Command, args []string) error {
		return inspectTenants(cmd, args[0], verify, errDamageFound)
	})
	add("repair DIR", "Remove what is damaged, so that the rest runs", 1, 0, func(cmd *cobra.Command, args []string) error {
		return inspectTenants(cmd, args[0], func(dir string) (store.Report, error) { return store.Repair(store.Options{Dir: dir}) }, nil)
	})
	add("backup DIR FILE", "Copy a data directory to a new tar file", 2, 0, func(_ *cobra.Command, args []string) error {
		return backup.Write(args[0], args[1])
	})
	add("restore FILE DIR", "Make a new data directory from a backup, and verify it", 2, 1, func(cmd *cobra.Command, args []string) error {
		report, err := backup.Restore(args[0], args[1])
		if err != nil {
			return printReport(cmd, report, err, nil)
		}
		return inspectTenants(cmd, args[1], func(dir string) (store.Report, error) {
			if dir == args[1] {
				return report, nil
			}
			return verify(dir)
		}, errDamageFound)
	})
	return cmd
}

func verify(dir string) (store.Report, error) { return store.Verify(store.Options{Dir: dir}) }

// inspectTenants reports on a data directory and, in a server's, on each tenant's
// within it. One that fails holds up no other.
func inspectTenants(cmd *cobra.Command, top string, inspect func(dir string) (store.Report, error), onFindings error) error {
	dirs := tenant.Dirs(top)
	var failures []error
	for _, dir := range dirs {
		report, err := inspect(dir)
		if errors.Is(err, meta.ErrInUse) {
			return err
		}
		if len(dirs) > 1 {
			fmt.Fprintf(cmd.OutOrStdout(), "── %s\n", console.Line(dir))
		}
		if err = printReport(cmd, report, err, onFindings); !slices.Contains(failures, err) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// printReport gives err or, if there are findings, onFindings.
func printReport(cmd *cobra.Command, report store.Report, err, onFindings error) error {
	for _, finding := range report.Findings {
		fmt.Fprintln(cmd.OutOrStdout(), console.Line(finding))
	}
	if err != nil {
		return err
	}
	verdict := "Sound:"
	if len(report.Findings) > 0 {
		verdict, err = "Repaired. What is left:", onFindings
	}
	if err != nil {
		verdict = "Damaged. What could be read:"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s %s (%s) queued, and %s steps of provenance.\n",
		verdict, plural(report.FlowFiles, "FlowFile"), units.FormatSize(report.Bytes), humanize.Comma(report.Steps))
	return err
}
