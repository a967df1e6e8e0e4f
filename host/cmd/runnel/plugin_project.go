package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/reference"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/scaffold"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

func pluginNewCommand() *cobra.Command {
	var lang, name string
	cmd := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a working plugin, with its test and its own copy of the SDK",
		Example: "  runnel plugin new greet --lang go",
		Args:    cobra.ExactArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			project, err := scaffold.Plan(args[0], lang, name)
			if err != nil {
				return usageError{err}
			}
			builtIn, release, err := new(pluginFlags).catalog(cmd.Context())
			if err != nil {
				return err
			}
			defer release()
			if _, taken := builtIn.Descriptor(project.Processor); taken {
				return usagef("%s is the name of a built-in type; choose another with --name", project.Processor)
			}
			if err := project.Write(); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote the processor %[1]s to %[2]q. Next:\n"+
				"  runnel plugin build %[2]q -o %[3]s.wasm\n  echo hello | runnel try %[1]s --plugin %[3]s.wasm\n",
				project.Processor, project.Dir, project.Plugin)
			return err
		}),
	}
	cmd.Flags().StringVar(&lang, "lang", "go", "the `LANGUAGE`: "+strings.Join(scaffold.Languages(), " or "))
	cmd.Flags().StringVar(&name, "name", "", "the processor's `NAME` (default: after DIR)")
	return cmd
}

func pluginBuildCommand() *cobra.Command {
	var file string
	cmd := &cobra.Command{
		Use:   "build DIR",
		Short: "Build a plugin, and check that it loads",
		Args:  cobra.ExactArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			module, err := scaffold.Build(cmd.Context(), args[0], cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			plugin, err := sandbox.Load(cmd.Context(), module, sandbox.Options{CacheDir: sandbox.UserCacheDir()})
			if err != nil {
				return fmt.Errorf("it builds, but cannot be loaded: %w", err)
			}
			defer plugin.Close()
			file = cmp.Or(file, cmp.Or(plugin.Name(), "plugin")+".wasm")
			if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
				return err
			} else if err := os.WriteFile(file, module, 0o666); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Built %s (%s).\n", console.Line(file), units.FormatSize(int64(len(module))))
			return err
		}),
	}
	cmd.Flags().StringVarP(&file, "output", "o", "", "write the module to `FILE` (default: the plugin's name and .wasm)")
	return cmd
}

// inspection is a plugin's manifest.
type inspection struct {
	Name       string           `json:"name"`
	Version    string           `json:"version"`
	Grants     []string         `json:"grants"`
	Processors []sdk.Descriptor `json:"processors"`
}

func pluginInspectCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Print a plugin's processors, and the grants that it asks for",
		Args:  cobra.ExactArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			// The file may be a stranger's, so it compiles under an upload's limits.
			compiler, err := pluginCompiler()
			if err != nil {
				return err
			}
			plugin, err := sandbox.LoadFile(cmd.Context(), args[0], sandbox.Options{CacheDir: sandbox.UserCacheDir(), Compiler: compiler})
			if err != nil {
				return err
			}
			defer plugin.Close()
			found := inspection{Name: plugin.Name(), Version: plugin.Version(), Grants: append([]string{}, plugin.Grants()...)}
			for _, t := range plugin.Processors() {
				found.Processors = append(found.Processors, t.Descriptor)
			}
			if asJSON {
				return jsonLines(cmd.OutOrStdout()).Encode(found)
			}
			return found.print(cmd.OutOrStdout())
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the manifest as a line of JSON")
	return cmd
}

func (i *inspection) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Name\t%s\nVersion\t%s\n", cmp.Or(i.Name, "none"), cmp.Or(i.Version, "none"))
	fmt.Fprintf(table, "Suggested grants\t%s\n\nPROCESSOR\tNEEDS\tDESCRIPTION\n", cmp.Or(strings.Join(i.Grants, " "), "none"))
	for _, d := range i.Processors {
		var needs []string
		for _, kind := range d.Needs {
			needs = append(needs, string(kind))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", d.Type, cmp.Or(strings.Join(needs, ", "), "nothing"), console.Line(reference.Summary(&d)))
	}
	return table.Flush()
}
