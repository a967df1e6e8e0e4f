package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/flowxml"
)

func convertCommand() *cobra.Command {
	var plugins pluginFlags
	var format string
	cmd := &cobra.Command{
		Use:     "convert FLOW --to yaml|json|xml",
		Short:   "Write a flow as Runnel's YAML, a NiFi 2 flow definition or a NiFi 1 template",
		Example: "  runnel convert template.xml --to yaml > flow.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			if format != "yaml" && format != "json" && format != "xml" {
				return usagef("--to must be yaml, json or xml")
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
			if format == "xml" {
				printWarnings(cmd, args[0], append(flowxml.LeftOut(f), catalog.SecretsInClear(&flow.Flow{Root: f.Root})...))
				t := flowxml.Template{Name: cmp.Or(strings.TrimSpace(f.Root.Name), filepath.Base(args[0])), Description: f.Root.Comments}
				return flowxml.WriteTemplate(cmd.OutOrStdout(), t, f, catalog.Descriptor)
			}
			printWarnings(cmd, args[0], catalog.SecretsInClear(f))
			if format == "yaml" {
				return flowformat.WriteYAML(cmd.OutOrStdout(), f)
			}
			return flowformat.WriteJSON(cmd.OutOrStdout(), f, catalog.Descriptor)
		}),
	}
	plugins.register(cmd)
	cmd.Flags().StringVar(&format, "to", "", "the `FORMAT` to write: yaml, json or xml")
	return cmd
}
