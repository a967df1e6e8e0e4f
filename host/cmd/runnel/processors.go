package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/reference"
	"github.com/runnelhq/runnel/sdk"
)

func processorsCommand() *cobra.Command {
	var plugins pluginFlags
	var asJSON, markdown bool
	cmd := &cobra.Command{
		Use:   "processors [TYPE]",
		Short: "List the processor and service types, or print one's reference",
		Args:  cobra.MaximumNArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			catalog, release, err := plugins.catalog(cmd.Context())
			if err != nil {
				return err
			}
			defer release()
			var types []*sdk.Descriptor
			if len(args) == 0 {
				for _, t := range catalog.Processors() {
					types = append(types, &t.Descriptor)
				}
				for _, t := range builtin.Services() {
					types = append(types, &t.Descriptor)
				}
			} else if d, ok := catalog.Descriptor(args[0]); ok {
				types = append(types, d)
			} else {
				return errors.New(catalog.Unknown(args[0]))
			}

			switch out := cmd.OutOrStdout(); {
			case asJSON:
				return jsonLines(out).Encode(types)
			case len(args) > 0:
				_, err = io.WriteString(out, console.Text(reference.Page(types[0], 1)))
			case markdown:
				_, err = io.WriteString(out, reference.Manual(types))
			default:
				err = listTypes(out, types)
			}
			return err
		}),
	}
	plugins.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the declarations as a JSON array")
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print every type's reference as one page")
	return cmd
}

func listTypes(out io.Writer, types []*sdk.Descriptor) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, d := range types {
		fmt.Fprintf(table, "%s\t%s\n", console.Line(d.Name()), console.Line(reference.Summary(d)))
	}
	return table.Flush()
}
