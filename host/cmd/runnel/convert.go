package main

import (
	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/flow/flowformat"
)

func convertCommand() *cobra.Command {
	var plugins pluginFlags
	var format string
	cmd := &cobra.Command{
		Use:     "convert FLOW --to yaml|json",
		Short:   "Write a flow as Runnel's YAML, or as a NiFi 2 flow definition",
		Example: "  runnel convert template.xml --to yaml > flow.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			if format != "yaml" && format != "json" {
				return usagef("--to must be yaml or json")
			}
			f, err := flowformat.ReadFile(args[0])
			if err != nil {
				return err
			}
			catalog, release, err := plugins.catalog(cmd.Context())
			if err != nil {
				return err
			}
			defer release()
			printWarnings(cmd, args[0], catalog.SecretsInClear(f))
			if format == "yaml" {
				return flowformat.WriteYAML(cmd.OutOrStdout(), f)
			}
			return flowformat.WriteJSON(cmd.OutOrStdout(), f, catalog.Descriptor)
		}),
	}
	plugins.register(cmd)
	cmd.Flags().StringVar(&format, "to", "", "the `FORMAT` to write: yaml or json")
	return cmd
}
