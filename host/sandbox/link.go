package sandbox

import (
	"context"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

const (
	abiModule  = "runnel_v1"
	wasiModule = "wasi_snapshot_preview1"
)

// hostFunction is one that a guest may import. See valueTypes for its signature.
type hostFunction struct {
	parameters, result string
	run                func(*instance, arguments) int64
}

func (f hostFunction) Call(ctx context.Context, _ api.Module, stack []uint64) {
	in := ctx.Value(instanceKey{}).(*instance)
	in.allowance.charge(fuelPerHostCall)
	if result := f.run(in, stack); f.result != "" {
		stack[0] = uint64(result)
	}
}

func abiFunctions() map[string]hostFunction {
	return map[string]hostFunction{
		"result":       {"ii", "i", fetchResult},
		"declare":      {"ii", "", declare},
		"config":       {"ii", "i", config},
		"fail":         {"ii", "", fail},
		"reject":       {"iiiii", "", reject},
		"abort":        {"ii", "", abort},
		"stopping":     {"", "i", stopping},
		"log_enabled":  {"i", "i", logEnabled},
		"log":          {"iiiii", "", logRecord},
		"compile":      {"ii", "i", compileExpression},
		"evaluate":     {"iiiiii", "i", evaluate},
		"is_predicate": {"i", "i", isPredicate},
		"getenv":       {"iiii", "i", getenv},

		"regex_groups":  {"iiii", "i", regexGroups},
		"regex_match":   {"iiiii", "i", regexMatch},
		"regex_find":    {"iiiiiii", "i", regexFind},
		"regex_replace": {"iiiiiiiii", "i", regexReplace},

		"json_check":        {"ii", "i", jsonCheck},
		"json_open":         {"ii", "i", jsonOpen},
		"json_open_content": {"i", "i", jsonOpenContent},
		"json_read":         {"iiiiii", "i", jsonRead},
		"json_close":        {"i", "", jsonClose},

		"http_open":         {"iiiiiii", "i", httpOpen},
		"http_write":        {"iii", "i", httpWrite},
		"http_send":         {"iii", "i", httpSend},
		"http_send_content": {"ii", "i", httpSendContent},
		"http_headers":      {"iii", "i", httpHeaders},
		"http_read":         {"iii", "i", httpRead},
		"http_read_content": {"ii", "i", httpReadContent},
		"http_close":        {"i", "", httpClose},

		"next":       {"", "i", next},
		"create":     {"ii", "i", create},
		"clone":      {"i", "i", clone},
		"transfer":   {"iii", "", transfer},
		"requeue":    {"i", "", requeue},
		"remove":     {"i", "", remove},
		"hold":       {"iii", "", hold},
		"bins":       {"ii", "i", bins},
		"release":    {"iiii", "i", release},
		"park":       {"iI", "", park},
		"wake_at":    {"I", "", wakeAt},
		"has_room":   {"ii", "i", hasRoom},
		"is_source":  {"", "i", isSource},
		"settle":     {"", "", settle},
		"report":     {"iiiiiii", "", report},
		"count":      {"iiI", "", count},
		"after":      {"I", "", after},
		"yield":      {"", "", yield},
		"unfinished": {"", "", unfinished},

		"state_open":   {"i", "", stateOpen},
		"state_get":    {"iiiii", "i", stateGet},
		"state_set":    {"iiiii", "", stateSet},
		"state_delete": {"iii", "", stateDelete},
		"state_all":    {"iii", "i", stateAll},

		"attribute_get":    {"iiiii", "i", attributeGet},
		"attribute_set":    {"iiiii", "", attributeSet},
		"attribute_delete": {"iii", "", attributeDelete},
		"attribute_all":    {"iii", "i", attributeAll},
		"info":             {"iii", "i", info},
		"penalize":         {"i", "", penalize},

		"content_size":  {"i", "I", contentSize},
		"content_get":   {"iii", "i", contentGet},
		"content_set":   {"iii", "i", contentSet},
		"content_slice": {"iII", "", contentSlice},
		"reader_open":   {"i", "i", readerOpen},
		"reader_read":   {"iIii", "i", readerRead},
		"writer_open":   {"i", "i", writerOpen},
		"writer_write":  {"iii", "i", writerWrite},
		"writer_close":  {"i", "i", writerClose},
	}
}

// link gives the runtime the functions that the module imports.
func (m *machine) link(ctx context.Context) error {
	offered := map[string]map[string]hostFunction{
		abiModule: abiFunctions(), wasiModule: wasiFunctions(), meter.HostModule: {meter.Refuel: {"I", "", refuel}},
	}
	builders := map[string]wazero.HostModuleBuilder{}
	for _, imported := range m.compiled.ImportedFunctions() {
		module, name, _ := imported.Import()
		f, known := offered[module][name]
		switch {
		case known && !hasSignature(imported, f.parameters, f.result):
			return fmt.Errorf("the module imports %s.%s with the wrong signature", module, name)
		case known:
		case module == wasiModule && len(imported.ResultTypes()) == 1:
			f = hostFunction{result: "i", run: wasiRefuse}
		default:
			return fmt.Errorf("the module imports %q, which this Runnel does not have", module+"."+name)
		}
		if builders[module] == nil {
			builders[module] = m.runtime.NewHostModuleBuilder(module)
		}
		builders[module].NewFunctionBuilder().WithGoModuleFunction(f, imported.ParamTypes(), imported.ResultTypes()).Export(name)
	}
	for _, builder := range builders {
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}
