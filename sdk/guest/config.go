//go:build wasip1

package guest

import (
	"errors"
	"maps"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

func readConfig() sdk.Config {
	r := abi.FetchRecord(hostConfig)
	config := sdk.Config{Dialect: sdk.Dialect(r.Number()), Values: map[string]sdk.Value{}, Compile: compile, CompileBare: compile}
	if validating := r.Number() != 0; !validating {
		config.Host = host{}
	}
	config.Annotation = r.Text()
	for range r.Number() {
		value := sdk.Value{Name: r.Text(), Text: r.Text()}
		flags := r.Number()
		value.IsSet = flags&wire.ValueIsSet != 0
		if handle := r.Number(); handle != 0 {
			value.Expression = expression(handle)
		}
		if flags&wire.ValueIsDynamic != 0 {
			config.Dynamic = append(config.Dynamic, value)
		} else {
			config.Values[value.Name] = value
		}
	}
	return config
}

// expression is evaluated by the host.
type expression int32

func compile(text string) (sdk.Expression, error) {
	handle := hostCompile(text)
	if err := abi.Failure(handle); err != nil {
		return nil, err
	}
	return expression(handle), nil
}

func (e expression) IsPredicate() bool { return hostIsPredicate(int32(e)) != 0 }

func (e expression) Eval(in sdk.Inputs) (string, error) {
	inputs, err := encodeInputs(in)
	if err != nil {
		return "", err
	}
	ff, _ := in.FlowFile.(flowFile)
	result, status := abi.Fetch(func(buffer *byte, capacity int32) int32 {
		return hostEvaluate(int32(e), int32(ff), abi.View(inputs), buffer, capacity)
	})
	if in.Escape == nil || status < 0 {
		return abi.View(result), abi.Failure(status)
	}
	var text strings.Builder
	pieces := wire.Reader(result)
	for i := range pieces.Number() {
		if piece := pieces.Text(); i%2 == 0 {
			text.WriteString(piece)
		} else {
			text.WriteString(in.Escape(piece))
		}
	}
	return text.String(), nil
}

func encodeInputs(in sdk.Inputs) (wire.Record, error) {
	var flags int64
	if in.State != nil {
		scope, ok := in.State.(state)
		if !ok {
			return nil, errors.New("in a plugin, an expression can read only a session's state")
		}
		flags |= wire.WithNodeState << scope
	}
	if in.Escape != nil {
		flags |= wire.InPieces
	}
	if _, known := in.FlowFile.(flowFile); !known && in.FlowFile != nil {
		flags |= wire.WithMetadata
	}
	if flags == 0 && len(in.Extra) == 0 {
		return nil, nil
	}
	record := wire.Record{}.Number(flags).Pairs(maps.All(in.Extra))
	if flags&wire.WithMetadata != 0 {
		record = record.Info(in.FlowFile.Info()).Pairs(in.FlowFile.Attributes())
	}
	return record, nil
}
