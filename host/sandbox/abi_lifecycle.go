package sandbox

import (
	"errors"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

func boolean(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func fetchResult(in *instance, a arguments) int64 {
	if buffer := in.buffer(a, 0); len(in.result) <= len(buffer) {
		in.allowance.charge(copy(buffer, in.result))
	}
	return int64(len(in.result))
}

func declare(in *instance, a arguments) int64 {
	in.manifest = slices.Clone(in.input(a, 0, maxManifestBytes, "the manifest"))
	return 0
}

func config(in *instance, a arguments) int64 {
	if in.config.Values == nil {
		violate("it asked for settings before it had any")
	}
	c, declared := &in.config, in.plugin.manifest.Processors[in.index].Properties
	r := in.record().Number(int64(c.Dialect)).Number(boolean(c.Host == nil)).Text(c.Annotation)
	r = r.Number(int64(len(declared) + len(c.Dynamic)))
	in.expressions.ofProperties = in.expressions.ofProperties[:0]
	add := func(name string, value sdk.Value, flags int64) {
		r = r.Text(name).Text(value.Text).Number(flags | boolean(value.IsSet)*wire.ValueIsSet)
		r = r.Number(in.expressions.addProperty(value.Expression))
	}
	for i := range declared {
		add(declared[i].Name, c.Values[declared[i].Name], 0)
	}
	for _, value := range c.Dynamic {
		add(value.Name, value, wire.ValueIsDynamic)
	}
	return give(in, a, 0, r)
}

func (in *instance) addProblem(err error) {
	if len(in.problems) < maxErrors {
		in.problems = append(in.problems, err)
	}
}

func fail(in *instance, a arguments) int64 {
	in.addProblem(errors.New(in.message(a, 0)))
	return 0
}

func reject(in *instance, a arguments) int64 {
	in.addProblem(&sdk.SettingError{Property: in.message(a, 0), Reason: in.message(a, 2), Unsupported: a.u32(4) != 0})
	return 0
}

func abort(in *instance, a arguments) int64 {
	violate("%s", in.message(a, 0))
	return 0
}

func getenv(in *instance, a arguments) int64 {
	value, ok := in.env.Getenv(in.name(a, 0))
	if !ok {
		return wire.Absent
	}
	return give(in, a, 2, value)
}

func stopping(in *instance, _ arguments) int64 {
	return boolean(in.running != nil && in.running.Err() != nil)
}
