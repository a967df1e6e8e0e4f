package main

import (
	"log/slog"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/variables"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/suggest"
)

// flowFlags are the flags that complete a flow from outside its file.
type flowFlags struct {
	pluginFlags
	grantFlags
	parameters, settings []string
	variablesFile        string
}

func (f *flowFlags) register(cmd *cobra.Command) {
	f.pluginFlags.register(cmd)
	f.registerSurroundings(cmd)
	f.registerSettings(cmd)
}

func (f *flowFlags) registerSettings(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.parameters, "param", nil, "set a parameter, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&f.settings, "set", nil, "set a property, as `COMPONENT.PROPERTY=VALUE` (repeatable)")
}

// registerSurroundings adds the flags that hold for any flow.
func (f *flowFlags) registerSurroundings(cmd *cobra.Command) {
	f.grantFlags.register(cmd)
	cmd.Flags().StringVar(&f.variablesFile, "variables", "", "read variables from a NiFi 1.x custom properties `FILE`")
}

// planner reads flows and plans them with the flags' settings.
type planner struct {
	plan.Compiler
	env        *grant.Env
	parameters map[string]string
	settings   []string
	release    func()
	// known has the parameters that the flows planned so far declare or refer to.
	known map[string]bool
}

func (f *flowFlags) planner(cmd *cobra.Command) (p *planner, err error) {
	p = &planner{settings: f.settings, known: map[string]bool{}}
	if p.parameters, err = assignments("--param", f.parameters); err != nil {
		return nil, err
	}
	if p.env, err = f.env(); err != nil {
		return nil, err
	}
	p.Getenv = p.env.Getenv
	if f.variablesFile != "" {
		if p.Variables, err = variables.ReadFile(f.variablesFile); err != nil {
			return nil, err
		}
	}
	if p.Expressions, err = expr.NewCache(); err != nil {
		return nil, err
	}
	p.Catalog, p.release, err = f.catalog(cmd.Context())
	return p, err
}

func (p *planner) close() {
	p.release()
	p.Expressions.Close()
}

func (p *planner) plan(path string) (*plan.Plan, error) {
	f, err := p.read(path)
	if err != nil {
		return nil, err
	}
	return p.compile(f), nil
}

// read gives a file's flow with the flags' settings.
func (p *planner) read(path string) (*flow.Flow, error) {
	f, err := flowformat.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, context := range f.ParameterContexts {
		for _, parameter := range context.Parameters {
			p.known[parameter.Name] = true
		}
	}
	for name, value := range p.parameters {
		f.SetParameter(name, value)
	}
	for _, setting := range p.settings {
		component, property, err := f.SetProperty(setting)
		if err != nil {
			return nil, usagef("--set: %w", err)
		}
		p.Catalog.Prefer(component, property)
	}
	return f, nil
}

func (p *planner) compile(f *flow.Flow) *plan.Plan {
	planned := p.Compile(f)
	maps.Copy(p.known, planned.Parameters)
	return planned
}

// checkParameters refuses a --param that no flow has any use for, since a slip
// would leave the file's own value in force.
func (p *planner) checkParameters() error {
	for _, name := range slices.Sorted(maps.Keys(p.parameters)) {
		if !p.known[name] {
			return usagef("--param: nothing declares or uses the parameter %q%s", name, suggest.Hint(name, slices.Collect(maps.Keys(p.known))))
		}
	}
	return nil
}

// grantFlags is the --grant flag.
type grantFlags struct{ grants []string }

func (g *grantFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&g.grants, "grant", nil, "allow a `GRANT`: env:NAME for expressions and plugins, or connect:HOST[:PORT] for plugins (repeatable)")
}

func (g *grantFlags) env() (*grant.Env, error) {
	grants, err := grant.Parse(g.grants...)
	if err != nil {
		return nil, usagef("--grant: %w", err)
	}
	return &grant.Env{Grants: grants}, nil
}

func logLevelFlag(cmd *cobra.Command, level *slog.Level) {
	cmd.Flags().TextVar(level, "log-level", slog.LevelInfo, "log from this `LEVEL` up: debug, info, warn or error")
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
