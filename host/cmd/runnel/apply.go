package main

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/flowyaml"
	"github.com/runnelhq/runnel/host/flowdiff"
)

// applyCommand makes plan or apply, which the server tells apart by their paths.
func (f *groupFlags) applyCommand(verb, short string) *cobra.Command {
	var settings flowFlags
	var start bool
	cmd := &cobra.Command{
		Use: verb + " FLOW", Short: short, Args: cobra.ExactArgs(1),
		Long: short + `.

The group is made if need be. What it shares with the file keeps its queued data, state
and secrets, and only what changes is restarted. What is new starts if all else in the group runs.`,
		Example: "  runnel flow " + verb + " orders.yaml --group Staging/Orders --param inbox=/data/in --start",
		RunE: f.work(func(cmd *cobra.Command, c *client.Client, args []string) error {
			file, name, err := settings.complete(cmd, args[0])
			if err != nil {
				return err
			}
			query := url.Values{"group": {f.group}, "start": {strconv.FormatBool(start)}}
			// Else all the files that have no name would replace one another.
			if f.group == "" && (name == "" || name == flowyaml.DefaultFlowName) {
				base := strings.TrimSuffix(filepath.Base(args[0]), ".gz")
				query.Set("group", "/"+cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base))
			}
			plan, err := client.Do[dto.FlowPlan](cmd.Context(), c, http.MethodPost, flowPath+verb+"?"+query.Encode(), file)
			if err == nil {
				err = f.printPlan(cmd, plan, verb == "apply")
			}
			if err == nil && len(plan.Failing) > 0 && !start {
				err = fmt.Errorf("it is applied, but these could not start:\n%s", strings.TrimSuffix(listProblems(problemsOf(plan.Failing)), "\n"))
			}
			if err != nil || verb != "apply" || !start {
				return err
			}
			status, err := statusOf(cmd, c, plan.GroupID)
			if err == nil && !f.asJSON {
				err = tell(cmd, nil, "%s", headline(status))
			}
			return cmp.Or(err, notStarted(status))
		}),
	}
	settings.registerSettings(cmd)
	cmd.Flags().BoolVar(&start, "start", false, "also start all in the group that is not disabled")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the changes as a line of JSON")
	return cmd
}

// complete gives a file with the flags' settings in it, and its flow's name.
func (f *flowFlags) complete(cmd *cobra.Command, path string) (file *bytes.Buffer, name string, err error) {
	planner, err := f.planner(cmd)
	if err != nil {
		return nil, "", err
	}
	defer planner.close()
	model, err := planner.read(path)
	if err != nil {
		return nil, "", err
	}
	if len(planner.parameters) > 0 {
		planner.compile(model)
	}
	file = &bytes.Buffer{}
	return file, model.Root.Name, cmp.Or(planner.checkParameters(), flowformat.WriteYAML(file, model))
}

func problemsOf(components []dto.InvalidComponent) (problems []flow.Problem) {
	for _, component := range components {
		for _, message := range component.Problems {
			problems = append(problems, flow.Problem{Component: component.Name, Message: message})
		}
	}
	return problems
}

func (f *groupFlags) printPlan(cmd *cobra.Command, plan dto.FlowPlan, applied bool) error {
	if f.asJSON {
		return jsonLines(cmd.OutOrStdout()).Encode(plan)
	}
	var differences []flowdiff.Difference
	for _, d := range plan.Differences {
		differences = append(differences, flowdiff.Difference{
			ComponentID: d.ComponentID, ComponentName: d.ComponentName, GroupID: d.GroupID, Kind: flow.Kind(d.Kind), Type: d.Type, Description: d.Description,
		})
	}
	text, invalid, problems := console.Text(flowdiff.Text(differences)), "would be", problemsOf(plan.Invalid)
	for _, consequence := range plan.Consequences {
		text += console.Line(consequence) + ".\n"
	}
	if applied {
		if invalid = "are"; len(differences) > 0 {
			text += fmt.Sprintf("Applied to %q.\n", plan.GroupName)
		}
	}
	if len(problems) > 0 {
		text += fmt.Sprintf("\nThese %s invalid:\n%s", invalid, listProblems(problems))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
