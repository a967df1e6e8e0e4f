//go:build wasip1

package guest

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// The host calls plain functions, so what they share is global. An instance of
// the module runs one processor.
var (
	processor sdk.Processor
	running   context.Context
	callbacks = map[int64]func(error){}
	lastToken int64
)

// Only the host calls these, which linters cannot see.
var _ = []any{describe, build, start, trigger, after, stop}

//go:wasmexport runnel_describe
func describe() {
	descriptors := make([]sdk.Descriptor, len(registered.types))
	for i := range registered.types {
		descriptors[i] = registered.types[i].Descriptor
	}
	manifest, err := json.Marshal(struct {
		ABI int `json:"abi"`
		Plugin
		Processors []sdk.Descriptor `json:"processors"`
	}{1, registered.plugin, descriptors})
	hostDeclare(abi.View(manifest))
	report(err)
}

//go:wasmexport runnel_new
func build(index int32) {
	var err error
	processor, err = registered.types[index].New(readConfig())
	reject(err)
}

func reject(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			reject(each)
		}
	} else if setting, ok := errors.AsType[*sdk.SettingError](err); ok {
		hostReject(setting.Property, setting.Reason, setting.Unsupported)
	} else {
		report(err)
	}
}

//go:wasmexport runnel_start
func start() {
	ctx, cancel := context.WithCancel(context.Background())
	running = runContext{ctx, cancel}
	if starter, ok := processor.(sdk.Starter); ok {
		report(starter.Start(running))
	}
}

//go:wasmexport runnel_trigger
func trigger() {
	lent = lent[:0]
	report(processor.Trigger(running, session{}))
}

//go:wasmexport runnel_after
func after(token int64, undone bool) {
	fn := callbacks[token]
	delete(callbacks, token)
	var cause error
	if undone {
		cause = abi.Failure(wire.Failed)
	}
	fn(cause)
}

//go:wasmexport runnel_stop
func stop() {
	running.(runContext).cancel()
	if stopper, ok := processor.(sdk.Stopper); ok {
		report(stopper.Stop(context.Background()))
	}
}

func report(err error) {
	if err != nil {
		hostFail(err.Error())
	}
}

// runContext asks the host when it is asked, since nothing can interrupt a guest
// to cancel it.
type runContext struct {
	context.Context
	cancel context.CancelFunc
}

func (c runContext) poll() context.Context {
	if hostStopping() != 0 {
		c.cancel()
	}
	return c.Context
}

func (c runContext) Done() <-chan struct{} { return c.poll().Done() }
func (c runContext) Err() error            { return c.poll().Err() }
