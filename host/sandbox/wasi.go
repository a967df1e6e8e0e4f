package sandbox

import (
	"crypto/rand"
	"encoding/binary"
	"math"
	"time"
)

// This is the part of WASI that language runtimes need. wazero's own cannot be
// charged for: one call to it may sleep, or fill all memory with random bytes.

const (
	errnoSuccess = 0
	errnoBadFile = 8
	errnoInvalid = 28

	clockRealtime  = 0
	clockMonotonic = 1

	maxWASIEntries = 1024
)

func wasiFunctions() map[string]hostFunction {
	return map[string]hostFunction{
		"args_sizes_get":    {"ii", "i", wasiEmptyList},
		"args_get":          {"ii", "i", wasiSucceed},
		"environ_sizes_get": {"ii", "i", wasiEmptyList},
		"environ_get":       {"ii", "i", wasiSucceed},
		"sched_yield":       {"", "i", wasiSucceed},
		"clock_res_get":     {"ii", "i", wasiClockResolution},
		"clock_time_get":    {"iIi", "i", wasiClockTime},
		"random_get":        {"ii", "i", wasiRandom},
		"fd_write":          {"iiii", "i", wasiWrite},
		"poll_oneoff":       {"iiii", "i", wasiPoll},
		"proc_exit":         {"i", "", wasiExit},
	}
}

func wasiSucceed(*instance, arguments) int64 { return errnoSuccess }

// wasiRefuse stands for all the rest, which need a file or socket.
func wasiRefuse(*instance, arguments) int64 { return errnoBadFile }

func wasiEmptyList(in *instance, a arguments) int64 {
	clear(in.span(a.u32(0), 4))
	clear(in.span(a.u32(1), 4))
	return errnoSuccess
}

// clockResolution is coarse enough to hide a cache miss from a single reading.
const clockResolution = time.Microsecond

func (in *instance) now(clock uint32) (nanoseconds uint64) {
	// Go's runtime takes a monotonic time of zero for a broken clock.
	now := time.Since(in.born) + time.Second
	if clock == clockRealtime {
		now = time.Duration(time.Now().UnixNano())
	}
	return uint64(now.Truncate(clockResolution))
}

func wasiClockResolution(in *instance, a arguments) int64 {
	if a.u32(0) > clockMonotonic {
		return errnoInvalid
	}
	binary.LittleEndian.PutUint64(in.span(a.u32(1), 8), uint64(clockResolution))
	return errnoSuccess
}

func wasiClockTime(in *instance, a arguments) int64 {
	if a.u32(0) > clockMonotonic {
		return errnoInvalid
	}
	binary.LittleEndian.PutUint64(in.span(a.u32(2), 8), in.now(a.u32(0)))
	return errnoSuccess
}

func wasiRandom(in *instance, a arguments) int64 {
	const step, fuelPerByte = 64 << 10, 4
	for rest := in.buffer(a, 0); len(rest) > 0; {
		n, _ := rand.Read(rest[:min(len(rest), step)]) // it never fails
		rest = rest[n:]
		in.allowance.charge(n * fuelPerByte)
	}
	return errnoSuccess
}

func wasiWrite(in *instance, a arguments) int64 {
	const stdout, stderr, vectorBytes = 1, 2, 8
	if a.u32(0) != stdout && a.u32(0) != stderr {
		return errnoBadFile
	}
	if a.u32(2) > maxWASIEntries {
		return errnoInvalid
	}
	var written uint32
	for vectors := in.span(a.u32(1), uint64(a.u32(2))*vectorBytes); len(vectors) > 0; vectors = vectors[vectorBytes:] {
		data := in.span(binary.LittleEndian.Uint32(vectors), uint64(binary.LittleEndian.Uint32(vectors[4:])))
		in.allowance.charge(fuelPerHostCall + len(data))
		in.console.write(data)
		written += uint32(len(data))
	}
	binary.LittleEndian.PutUint32(in.span(a.u32(3), 4), written)
	return errnoSuccess
}

// wasiPoll sleeps until the first of the clocks. There is nothing else to wait for.
func wasiPoll(in *instance, a arguments) int64 {
	const subscriptionBytes, eventBytes, tagClock, absolute = 48, 32, 0, 1
	count := uint64(a.u32(2))
	if count == 0 || count > maxWASIEntries {
		return errnoInvalid
	}
	var first []byte
	shortest := uint64(math.MaxUint64)
	for rest := in.span(a.u32(0), count*subscriptionBytes); len(rest) > 0; rest = rest[subscriptionBytes:] {
		if rest[8] != tagClock {
			return errnoBadFile
		}
		wait := binary.LittleEndian.Uint64(rest[24:])
		if rest[40]&absolute != 0 {
			wait -= min(wait, in.now(binary.LittleEndian.Uint32(rest[16:])))
		}
		if wait <= shortest {
			first, shortest = rest, wait
		}
	}
	userData := binary.LittleEndian.Uint64(first)
	in.allowance.sleep(time.Duration(min(shortest, math.MaxInt64/2)))
	event := in.span(a.u32(1), eventBytes)
	clear(event)
	binary.LittleEndian.PutUint64(event, userData)
	binary.LittleEndian.PutUint32(in.span(a.u32(3), 4), 1)
	return errnoSuccess
}

func wasiExit(_ *instance, a arguments) int64 {
	violate("it exited with status %d", a.i32(0))
	return 0
}
