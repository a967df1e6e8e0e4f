// Package upper is the step that the benchmark runs both natively and as a Go plugin.
package upper

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/runnelhq/runnel/sdk"
)

// Type upper-cases ASCII letters.
func Type() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{Type: "Upper", Serial: true, Relationships: []sdk.Relationship{{Name: sdk.Success}, {Name: sdk.Failure}}},
		New: func(sdk.Config) (sdk.Processor, error) {
			var buffer []byte
			return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
				content, err := ff.Bytes(1 << 20)
				if err != nil {
					return "", err
				}
				buffer = slices.Grow(buffer[:0], len(content))[:len(content)]
				convert(buffer, content)
				return sdk.Success, ff.SetBytes(buffer)
			}), nil
		},
	}
}

// convert takes eight bytes at a time, since Go's compiler does not vectorise.
func convert(to, from []byte) {
	i := 0
	for ; i+8 <= len(from); i += 8 {
		binary.LittleEndian.PutUint64(to[i:i+8], eight(binary.LittleEndian.Uint64(from[i:i+8])))
	}
	for ; i < len(from); i++ {
		to[i] = byte(eight(uint64(from[i])))
	}
}

// eight has each sum set a byte's top bit if that byte is past a bound.
func eight(word uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	low := word &^ tops
	small := (low + (0x80-'a')*ones) &^ (low + (0x7f-'z')*ones) &^ word & tops
	return word ^ small>>2
}
