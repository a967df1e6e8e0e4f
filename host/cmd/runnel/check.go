package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flow"
)

const (
	statusReady      = "ready"
	statusUnreadable = "unreadable"
)

func checkCommand() *cobra.Command {
	var flags flowFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check FLOW...",
		Short: "Report what flows need, without running them",
		Long: `Check gives each flow a status, and exits with 0 only if all are ready:

  ready           it can run
  needs-settings  NiFi would not start it either: something is missing or wrong
  unsupported     Runnel lacks a type, or cannot honour a setting
  unreadable      the file is not a flow`,
		Args: cobra.MinimumNArgs(1),
		RunE: work(func(cmd *cobra.Command, paths []string) error {
			planner, err := flags.planner(cmd)
			if err != nil {
				return err
			}
			defer planner.close()
			var failed error
			allRead := true
			for _, path := range paths {
				status, problems, err := check(cmd, planner, path)
				if err == nil {
					err = printCheck(cmd, asJSON, path, status, problems)
				}
				if err != nil {
					return err
				}
				if status != statusReady {
					failed = errReported
				}
				allRead = allRead && status != statusUnreadable
			}
			if !allRead {
				return failed
			}
			return cmp.Or(planner.checkParameters(), failed)
		}),
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each file")
	return cmd
}

func check(cmd *cobra.Command, planner *planner, path string) (status string, problems []flow.Problem, err error) {
	p, err := planner.plan(path)
	if _, usage := errors.AsType[usageError](err); usage {
		return "", nil, err
	}
	if err != nil {
		return statusUnreadable, []flow.Problem{{Message: err.Error()}}, nil //nolint:nilerr // it is this file's result
	}
	printWarnings(cmd, path, p.Warnings)
	switch {
	case slices.ContainsFunc(p.Problems, func(p flow.Problem) bool { return p.Unsupported }):
		return "unsupported", p.Problems, nil
	case len(p.Problems) > 0:
		return "needs-settings", p.Problems, nil
	}
	return statusReady, nil, nil
}

func printCheck(cmd *cobra.Command, asJSON bool, path, status string, problems []flow.Problem) error {
	if !asJSON {
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n%s", console.Line(path), status, listProblems(problems))
		return err
	}
	type problem struct {
		Component string `json:"component"`
		Message   string `json:"message"`
	}
	line := struct {
		File     string    `json:"file"`
		Status   string    `json:"status"`
		Problems []problem `json:"problems"`
	}{path, status, []problem{}}
	for _, p := range problems {
		line.Problems = append(line.Problems, problem{p.Component, p.Message})
	}
	return jsonLines(cmd.OutOrStdout()).Encode(line)
}

func printWarnings(cmd *cobra.Command, path string, warnings []flow.Problem) {
	for _, w := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), console.Line(fmt.Sprintf("warning: %s: %s: %s", path, w.Component, w.Message)))
	}
}

func listProblems(problems []flow.Problem) string {
	var list []byte
	for _, p := range problems {
		if p.Component != "" {
			p.Message = p.Component + ": " + p.Message
		}
		list = fmt.Appendf(list, "  %s\n", console.Line(p.Message))
	}
	return string(list)
}
