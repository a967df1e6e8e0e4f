package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

// maxCodeBytes bounds the machine code that the host takes from a compiler.
const maxCodeBytes = 256 << 20

// exitRefused is the compiler's status when its standard output has the reason.
const exitRefused = 3

func tooSlow(limit time.Duration) error {
	return fmt.Errorf("the module takes longer to compile than the limit of %v", limit)
}

// compileInChild leaves a valid module's code in dir.
func compileInChild(ctx context.Context, binary []byte, dir string, options Options) error {
	ctx, cancel := context.WithTimeoutCause(ctx, options.Limits.CompileTime, tooSlow(options.Limits.CompileTime))
	defer cancel()
	command := slices.Concat(options.Compiler, []string{dir, options.Limits.CompileTime.String(), strconv.FormatInt(options.Limits.CompileMemory, 10)})
	child := exec.CommandContext(ctx, command[0], command[1:]...)
	child.Stdin, child.WaitDelay = bytes.NewReader(binary), time.Second
	reason, err := child.Output()
	exited, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil && treeSize(dir) > maxCodeBytes:
		return fmt.Errorf("the module compiles to more than the limit of %s", sizeText(maxCodeBytes))
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case exited == nil:
		return fmt.Errorf("the compiler cannot be run: %w", err)
	case exited.ExitCode() == exitRefused:
		return errors.New(printable(string(reason)))
	}
	lastWords, _, _ := strings.Cut(string(exited.Stderr), "\n")
	return fmt.Errorf("the compiler failed on the module: %w: %s", err, printable(lastWords))
}

// RunCompiler is the whole of the process that [Options.Compiler] starts, and never
// returns. It compiles the module on standard input.
func RunCompiler(args []string) {
	if len(args) != 3 {
		exitCompiler(errors.New("the compiler takes a directory, a time and a number of bytes"))
	}
	patience, badTime := time.ParseDuration(args[1])
	memory, badMemory := strconv.ParseInt(args[2], 10, 64)
	if err := errors.Join(badTime, badMemory); err != nil {
		exitCompiler(err)
	}
	runtime.GOMAXPROCS(1) // an upload gets one core at most
	debug.SetMemoryLimit(memory * 3 / 4)
	go watchCompiler(patience, memory)

	binary, err := io.ReadAll(io.LimitReader(os.Stdin, meter.MaxModuleBytes+1))
	if err != nil {
		exitCompiler(err)
	}
	module, err := meter.Parse(binary)
	if err == nil {
		err = new(machine).compileNew(context.Background(), module, args[0])
	}
	exitCompiler(err)
}

// watchCompiler minds the time too, in case the parent has died.
func watchCompiler(patience time.Duration, memory int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for start := time.Now(); time.Since(start) < patience; time.Sleep(5 * time.Millisecond) {
		if metrics.Read(samples); samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(memory) {
			exitCompiler(fmt.Errorf("the module takes more memory to compile than the limit of %s", sizeText(memory)))
		}
	}
	exitCompiler(tooSlow(patience))
}

func exitCompiler(err error) {
	if err == nil {
		os.Exit(0)
	}
	fmt.Print(printable(err.Error()))
	os.Exit(exitRefused)
}
