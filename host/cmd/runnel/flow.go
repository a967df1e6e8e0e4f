package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk/units"
)

const flowPath = "/runnel-api/flow/"

// groupFlags name a group on a server.
type groupFlags struct {
	clientFlags
	group  string
	asJSON bool
}

func flowCommand() *cobra.Command {
	f := &groupFlags{}
	cmd := parentCommand("flow", "Keep a server's flow in files, and start and stop it",
		f.applyCommand("plan", "Show what applying a file would change"),
		f.applyCommand("apply", "Make a group the same as a file, wholly or not at all"),
		f.exportCommand(),
		f.reportCommand("start", "Enable a group's services, and start all that is not disabled", f.start),
		f.reportCommand("stop", "Stop a group's processors and ports; what is queued stays", f.stop),
		f.reportCommand("status", "Show what runs and waits in a group, and what cannot start", f.printStatus))
	f.register(cmd)
	cmd.PersistentFlags().StringVar(&f.group, "group", "", "the `GROUP`, by id or by path from the root, which is / (default: the root; for a file, the flow's name)")
	return cmd
}

func (f *groupFlags) exportCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use: "export", Short: "Write a group as a flow file, without its secrets", Args: cobra.NoArgs,
		Example: "  runnel flow export --group Orders > orders.yaml",
		RunE: f.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			if f.asJSON {
				format = "json"
			} else if format != "yaml" && format != "json" {
				return usagef("--to must be yaml or json")
			}
			file, err := client.Do[[]byte](cmd.Context(), c, http.MethodGet, flowPath+"export?"+url.Values{"group": {f.group}, "format": {format}}.Encode(), nil)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(file)
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&format, "to", "yaml", "the `FORMAT` to write: yaml or json")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "the same as --to json")
	cmd.MarkFlagsMutuallyExclusive("to", "json")
	return cmd
}

// reportCommand makes a command that acts on the group's present status.
func (f *groupFlags) reportCommand(use, short string, act func(*cobra.Command, *client.Client, dto.FlowStatus) error) *cobra.Command {
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: f.work(func(cmd *cobra.Command, c *client.Client, _ []string) error {
			status, err := statusOf(cmd, c, f.group)
			if err != nil {
				return err
			}
			return act(cmd, c, status)
		}),
	}
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the group's status as a line of JSON")
	return cmd
}

func statusOf(cmd *cobra.Command, c *client.Client, group string) (dto.FlowStatus, error) {
	return client.Do[dto.FlowStatus](cmd.Context(), c, http.MethodGet, flowPath+"status?group="+url.QueryEscape(group), nil)
}

func schedule(cmd *cobra.Command, c *client.Client, path, state string) error {
	_, err := client.Do[[]byte](cmd.Context(), c, http.MethodPut, "/nifi-api/flow/process-groups/"+path, dto.ScheduleComponentsEntity{State: state})
	return err
}

func (f *groupFlags) start(cmd *cobra.Command, c *client.Client, status dto.FlowStatus) error {
	if err := schedule(cmd, c, status.GroupID+"/controller-services", "ENABLED"); err != nil {
		return err
	}
	status, err := f.setState(cmd, c, status.GroupID, "RUNNING")
	if err != nil {
		return err
	}
	return notStarted(status)
}

func (f *groupFlags) stop(cmd *cobra.Command, c *client.Client, status dto.FlowStatus) error {
	_, err := f.setState(cmd, c, status.GroupID, "STOPPED")
	return err
}

func (f *groupFlags) setState(cmd *cobra.Command, c *client.Client, groupID, state string) (status dto.FlowStatus, err error) {
	if err := schedule(cmd, c, groupID, state); err != nil {
		return status, err
	}
	if status, err = statusOf(cmd, c, groupID); err != nil {
		return status, err
	} else if f.asJSON {
		return status, jsonLines(cmd.OutOrStdout()).Encode(status)
	}
	return status, tell(cmd, nil, "%s", headline(status))
}

func problemsIn(status dto.FlowStatus) (problems []flow.Problem) {
	for _, component := range status.Components {
		for _, message := range component.Problems {
			problems = append(problems, flow.Problem{Component: component.Name, Message: message})
		}
	}
	return problems
}

func notStarted(status dto.FlowStatus) error {
	if problems := problemsIn(status); len(problems) > 0 {
		return fmt.Errorf("these could not start:\n%s", strings.TrimSuffix(listProblems(problems), "\n"))
	}
	return nil
}

func headline(status dto.FlowStatus) string {
	counts := map[string]int{}
	for _, component := range status.Components {
		counts[component.State]++
	}
	line := status.GroupName + ": "
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		line += fmt.Sprintf("%d %s, ", counts[state], state)
	}
	return line + plural(status.Queued, "FlowFile") + " queued."
}

func (f *groupFlags) printStatus(cmd *cobra.Command, _ *client.Client, status dto.FlowStatus) error {
	out := cmd.OutOrStdout()
	if f.asJSON {
		return jsonLines(out).Encode(status)
	}
	components, queues := [][]string{{"COMPONENT", "TYPE", "STATE", "IN", "OUT"}}, [][]string{{"CONNECTION", "QUEUED", "SIZE"}}
	for _, s := range status.Components {
		components = append(components, []string{s.Name, s.Type, s.State, humanize.Comma(s.In), humanize.Comma(s.Out)})
	}
	for _, q := range status.Queues {
		if q.Count > 0 {
			queues = append(queues, []string{q.Connection, humanize.Comma(q.Count), units.FormatSize(q.Bytes)})
		}
	}
	_, err := fmt.Fprintln(out, console.Line(headline(status)))
	for _, rows := range [][][]string{components, queues} {
		if err == nil && len(rows) > 1 {
			fmt.Fprintln(out)
			err = printTable(cmd, rows)
		}
	}
	if problems := problemsIn(status); err == nil && len(problems) > 0 {
		_, err = fmt.Fprintf(out, "\nThese cannot start:\n%s", listProblems(problems))
	}
	return err
}
