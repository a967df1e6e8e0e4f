package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/sandbox"
)

func pluginCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "plugin", Short: "Write, build and manage WebAssembly plugins"}
	cmd.AddCommand(pluginNewCommand(), pluginBuildCommand(), pluginInspectCommand(), pluginCompileCommand())
	cmd.AddCommand(pluginServerCommands()...)
	return cmd
}

// pluginCompiler gives the sandbox.Options.Compiler that runs this program.
func pluginCompiler() ([]string, error) {
	self, err := os.Executable()
	return []string{self, "plugin", "compile"}, err
}

func pluginCompileCommand() *cobra.Command {
	return &cobra.Command{
		Use: "compile", Hidden: true, DisableFlagParsing: true,
		Run: func(_ *cobra.Command, args []string) { sandbox.RunCompiler(args) },
	}
}
