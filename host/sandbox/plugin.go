// Package sandbox runs WebAssembly plugins as processors. It is the host's side
// of the FlowFile ABI, which docs/abi.md describes, and trusts nothing that a
// module says or does.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/sandbox/meter"
	"github.com/runnelhq/runnel/sdk"
)

// Options says how to load and run a plugin. All of it is optional.
type Options struct {
	Limits Limits
	// CacheDir keeps compiled code, so only its owner may be able to write to it.
	CacheDir string
	// Compiler is a command that calls [RunCompiler] with the arguments added to it.
	// Without one, a module compiles in this process, under no limit.
	Compiler []string
	// Env is the only outside that the plugin has. A processor gets those of its Grants
	// whose kinds it declares, even if the Env is not confined to them.
	Env *grant.Env
	// Budget is memory that the plugin shares with others.
	Budget *Budget
	// Pause is called about once a millisecond while a guest works, in place of a yield
	// to Go's scheduler. Its time does not count against the guest. ctx is the trigger's,
	// or in other calls Start's, Stop's or Load's.
	Pause func(ctx context.Context)
	// Blocked is called before a guest sleeps or waits on HTTP, and resume afterward.
	Blocked func(ctx context.Context) (resume func())
}

// Plugin is a loaded module.
type Plugin struct {
	options Options
	limits  Limits
	usage   *usage
	code    *code
	// startBytes is the memory that an instance starts with.
	startBytes int64
	manifest   manifest
}

// LoadFile loads the module in a file.
func LoadFile(ctx context.Context, path string, options Options) (*Plugin, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	binary, err := io.ReadAll(io.LimitReader(file, meter.MaxModuleBytes+1))
	if err != nil {
		return nil, err
	}
	plugin, err := Load(ctx, binary, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return plugin, nil
}

// Load checks, meters and compiles a module, and asks it for its processors.
func Load(ctx context.Context, binary []byte, options Options) (*Plugin, error) {
	module, err := meter.Parse(binary)
	if err != nil {
		return nil, err
	}
	options.Limits = options.Limits.withDefaults()
	p := &Plugin{options: options, limits: options.Limits, usage: &usage{}, startBytes: module.MemoryBytes}
	if module.MemoryBytes == 0 {
		return nil, errors.New("the module has no memory")
	} else if module.MemoryBytes > p.limits.Memory {
		return nil, fmt.Errorf("the module starts with more memory than the limit of %s", sizeText(p.limits.Memory))
	}
	if p.code, err = newCode(ctx, module, binary, options); err != nil {
		return nil, err
	}
	if err := p.describe(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Name is the one in the manifest, or "".
func (p *Plugin) Name() string { return p.manifest.Name }

// Version is the one in the manifest, or "".
func (p *Plugin) Version() string { return p.manifest.Version }

// Grants are those that the manifest suggests. It has only what [Options.Env] gives.
func (p *Plugin) Grants() []string { return slices.Clone(p.manifest.Grants) }

// Processors gives the types that the module declares.
func (p *Plugin) Processors() []sdk.ProcessorType {
	types := make([]sdk.ProcessorType, len(p.manifest.Processors))
	for i, descriptor := range p.manifest.Processors {
		types[i] = sdk.ProcessorType{
			Descriptor: descriptor,
			New:        func(config sdk.Config) (sdk.Processor, error) { return p.newProcessor(i, config) },
		}
	}
	return types
}

// Close frees the compiled code. Stop the plugin's processors first.
func (p *Plugin) Close() error {
	return p.code.close()
}

// The functions that a guest exports.
const (
	exportInitialize = "_initialize"
	exportDescribe   = "runnel_describe"
	exportNew        = "runnel_new"
	exportStart      = "runnel_start"
	exportTrigger    = "runnel_trigger"
	exportAfter      = "runnel_after"
	exportStop       = "runnel_stop"
)

func (m *machine) checkExports() error {
	exports := m.compiled.ExportedFunctions()
	for _, name := range []string{exportDescribe, exportTrigger} {
		if exports[name] == nil {
			return fmt.Errorf("the module is not a plugin: it does not export %s", name)
		}
	}
	if exports["_start"] != nil && exports[exportInitialize] == nil {
		return errors.New("the module is a command, not a library: in Go, build it with -buildmode=c-shared")
	}
	for name, parameters := range map[string]string{
		exportInitialize: "", exportDescribe: "", exportNew: "i", exportStart: "", exportTrigger: "", exportAfter: "Ii", exportStop: "",
	} {
		if f := exports[name]; f != nil && !hasSignature(f, parameters, "") {
			return fmt.Errorf("the module exports %s with the wrong signature", name)
		}
	}
	return nil
}

// valueTypes reads a signature, in which i is an i32 and I an i64.
func valueTypes(signature string) (types []api.ValueType) {
	for _, letter := range signature {
		if letter == 'I' {
			types = append(types, api.ValueTypeI64)
		} else {
			types = append(types, api.ValueTypeI32)
		}
	}
	return types
}

func hasSignature(f api.FunctionDefinition, parameters, result string) bool {
	return slices.Equal(f.ParamTypes(), valueTypes(parameters)) && slices.Equal(f.ResultTypes(), valueTypes(result))
}

func (p *Plugin) describe(ctx context.Context) error {
	in, err := p.blank().instantiate(ctx)
	if err != nil {
		return err
	}
	defer in.close()
	if err := in.call(ctx, in.module.ExportedFunction(exportDescribe)); err != nil {
		return err
	}
	if p.manifest, err = parseManifest(in.manifest); err != nil {
		return fmt.Errorf("its manifest is refused: %w", err)
	}
	return nil
}
