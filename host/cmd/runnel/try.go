package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type tryFlags struct {
	pluginFlags
	grantFlags
	properties, attributes, parameters []string
	annotationFile                     string
	json, nifi1                        bool
	level                              slog.Level
}

func tryCommand() *cobra.Command {
	var f tryFlags
	cmd := &cobra.Command{
		Use:     "try TYPE [FILE...]",
		Short:   "Run one processor over files, or over standard input",
		Example: `  echo 'order id-42' | runnel try ReplaceText -p 'Search Value=id-\d+' -p 'Replacement Value=id-${who}' -a who=X`,
		Args:    cobra.MinimumNArgs(1),
		RunE:    work(func(cmd *cobra.Command, args []string) error { return f.try(cmd, args[0], args[1:]) }),
	}
	f.pluginFlags.register(cmd)
	f.grantFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.properties, "property", "p", nil, "set a property, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVarP(&f.attributes, "attribute", "a", nil, "give each input an attribute, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&f.parameters, "param", nil, "set a parameter, as `NAME=VALUE` (repeatable)")
	flags.StringVar(&f.annotationFile, "annotation", "", "read annotation data, such as UpdateAttribute's rules, from `FILE`")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each output")
	dialectFlag(cmd, &f.nifi1)
	logLevelFlag(cmd, &f.level)
	return cmd
}

func dialectFlag(cmd *cobra.Command, nifi1 *bool) {
	cmd.Flags().BoolVar(nifi1, "nifi1", false, "use NiFi 1.x's defaults and date patterns")
}

func dialectOf(nifi1 bool) sdk.Dialect {
	if nifi1 {
		return sdk.NiFi1
	}
	return sdk.NiFi2
}

func (f *tryFlags) setup() (setup flowtest.Setup, err error) {
	setup = flowtest.Setup{Services: builtin.Services(), Dialect: dialectOf(f.nifi1), Log: console.New(os.Stderr).Logger(f.level)}
	if setup.Properties, err = assignments("-p", f.properties); err != nil {
		return setup, err
	}
	if setup.Parameters, err = assignments("--param", f.parameters); err != nil {
		return setup, err
	}
	if f.annotationFile != "" {
		annotation, err := os.ReadFile(f.annotationFile)
		if err != nil {
			return setup, err
		}
		setup.Annotation = string(annotation)
	}
	if setup.Env, err = f.env(); err == nil {
		setup.Env.Protected = []string{dataRoot}
	}
	return setup, err
}

func (f *tryFlags) try(cmd *cobra.Command, typeName string, files []string) (err error) {
	setup, err := f.setup()
	if err != nil {
		return err
	}
	attributes, err := assignments("-a", f.attributes)
	if err != nil {
		return err
	}
	catalog, release, err := f.catalog(cmd.Context())
	if err != nil {
		return err
	}
	defer release()
	t, ok := catalog.Processor(typeName)
	switch _, known := catalog.Descriptor(typeName); {
	case !ok && known:
		return usagef("%s is a controller service; name it in a processor's property, as in -p 'Record Reader=CSVReader'", typeName)
	case !ok:
		return errors.New(catalog.Unknown(typeName))
	case t.Listener:
		return fmt.Errorf("%s is a listener; put it in a flow and use `runnel run`", t.Name())
	case t.Input == sdk.InputForbidden && len(files) > 0:
		return usagef("%s is a source, and takes no files", t.Name())
	case t.Input == sdk.InputRequired && len(files) == 0:
		files = []string{"-"}
	}

	setup.Type, setup.Fed, setup.Disposable = *t, len(files) > 0, true
	runner, err := flowtest.Open(setup)
	if invalid, ok := errors.AsType[*flowtest.InvalidError](err); ok {
		return fmt.Errorf("%s is invalid: %w", t.Name(), invalid)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	for _, path := range files {
		if err := feed(runner, path, cmd.InOrStdin(), attributes); err != nil {
			return err
		}
	}
	return f.run(cmd, runner)
}

func feed(runner *flowtest.Runner, path string, stdin io.Reader, attributes map[string]string) error {
	if path == "-" {
		return runner.Feed(stdin, attributes)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	named := map[string]string{sdk.Filename: filepath.Base(path)}
	maps.Copy(named, attributes)
	return runner.Feed(file, named)
}

func (f *tryFlags) run(cmd *cobra.Command, runner *flowtest.Runner) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := runner.Run(ctx)

	out, show := bufio.NewWriter(cmd.OutOrStdout()), printOutput
	if f.json {
		show = printOutputJSON
	}
	err = errors.Join(err, runner.Outputs(func(output flowtest.Output, content io.ReadSeeker) error {
		return show(out, output, content)
	}), out.Flush())

	if queued := runner.Queued(); queued > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s did not leave the processor's queue.\n", plural(queued, "FlowFile"))
	}
	if err == nil && runner.Status().Errors > 0 {
		return errReported
	}
	return err
}
