// Command runnel runs Apache NiFi flows.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	_ "time/tzdata" // flows name time zones that the machine may lack

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flowrun"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// workError is a failure of the work. Any other error is one of usage.
type workError struct{ error }

// usageError is wrong usage that is only found once the work has begun.
type usageError struct{ error }

// errReported fails a command that has already said why.
var errReported = errors.New("")

func main() {
	flowrun.AddDiskThread()
	root := &cobra.Command{
		Use:           "runnel",
		Short:         "Runnel runs Apache NiFi flows from one small binary.",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(runCommand(), serveCommand(), checkCommand(), convertCommand(), tryCommand(), testCommand(), exprCommand(), processorsCommand(), pluginCommand(), storeCommand())
	root.AddCommand(loginCommand(), logoutCommand(), flowCommand(), userCommand(), tenantCommand(), tokenCommand())

	cmd, err := root.ExecuteC()
	if err == nil {
		return
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(os.Stderr, "runnel:", console.Text(message))
	}
	if _, failed := errors.AsType[workError](err); failed {
		os.Exit(exitFailed)
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	os.Exit(exitUsage)
}

// work adapts a command's body, whose errors are failures unless they say otherwise.
func work(body func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := body(cmd, args)
		if _, usage := errors.AsType[usageError](err); err == nil || usage {
			return err
		}
		return workError{err}
	}
}

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// assignments reads a flag's NAME=VALUE arguments.
func assignments(flag string, args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		name, value, ok := strings.Cut(arg, "=")
		if !ok || name == "" {
			return nil, usagef("%s takes NAME=VALUE, not %q", flag, arg)
		}
		values[name] = value
	}
	return values, nil
}

func jsonLines(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
