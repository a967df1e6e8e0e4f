package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/runnelhq/runnel/host/suggest"
)

func variableOf(flag string) string {
	return "RUNNEL_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// fillFlags sets the flags that the command line has not, from variables and then
// from the file that one of them names.
func fillFlags(flags *pflag.FlagSet, file *string) (err error) {
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) {
		names = append(names, flag.Name)
		text := os.Getenv(variableOf(flag.Name))
		if flag.Changed || text == "" || err != nil {
			return
		}
		values := []string{text}
		if _, repeatable := flag.Value.(pflag.SliceValue); repeatable {
			values = strings.Split(text, ",")
		}
		if err = setFlag(flags, flag.Name, values); err != nil {
			err = fmt.Errorf("%s: %w", variableOf(flag.Name), err)
		}
	})
	if err != nil || *file == "" {
		return err
	}

	data, err := os.ReadFile(*file)
	if err != nil {
		return err
	}
	var settings map[string]yaml.Node
	if err := yaml.Unmarshal(data, &settings); err != nil {
		return fmt.Errorf("%s: %w", *file, err)
	}
	for name, node := range settings {
		values := []string{node.Value}
		if node.Kind != yaml.ScalarNode {
			err = node.Decode(&values)
		}
		if flag := flags.Lookup(name); flag == nil {
			err = fmt.Errorf("there is no setting %q%s", name, suggest.Hint(name, names))
		} else if err == nil && !flag.Changed {
			err = setFlag(flags, name, values)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", *file, node.Line, err)
		}
	}
	return nil
}

func setFlag(flags *pflag.FlagSet, name string, values []string) error {
	for _, value := range values {
		if err := flags.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}
