package sandbox

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

// code is a plugin's machine code, which is several times the size of its module.
// With a cache to come back from, it leaves memory while no instance needs it.
type code struct {
	options Options
	// packed is the compressed module, or nil if the code must stay.
	packed []byte

	mu      sync.Mutex
	machine *machine
	users   int
	timer   *time.Timer
	closed  bool
}

func newCode(ctx context.Context, module *meter.Module, binary []byte, options Options) (c *code, err error) {
	c = &code{options: options}
	if c.machine, err = newMachine(ctx, module, binary, options); err == nil && options.CacheDir != "" {
		c.packed = slices.Clone(zstd.EncodeTo(nil, binary)) // without the room to spare
	}
	return c, err
}

// use gives a machine that lasts until done.
func (c *code) use(ctx context.Context) (*machine, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, errors.New("the plugin is closed")
	}
	if c.machine == nil {
		binary, err := zstd.DecodeTo(nil, c.packed)
		if err != nil {
			return nil, err
		}
		module, err := meter.Parse(binary)
		if err == nil {
			c.machine, err = newMachine(ctx, module, binary, c.options)
		}
		if err != nil {
			return nil, err
		}
	}
	c.users++
	return c.machine, nil
}

func (c *code) done() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch c.users--; {
	case c.users > 0 || c.packed == nil || c.closed:
	case c.timer != nil:
		c.timer.Reset(c.options.Limits.Idle)
	default:
		c.timer = time.AfterFunc(c.options.Limits.Idle, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.users == 0 {
				_ = c.unload() // it only frees memory
			}
		})
	}
}

func (c *code) unload() (err error) {
	if c.machine != nil {
		err, c.machine = c.machine.close(), nil
	}
	return err
}

func (c *code) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed = true; c.timer != nil {
		c.timer.Stop()
	}
	return c.unload()
}
