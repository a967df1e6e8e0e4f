package meter

import (
	"encoding/binary"
	"fmt"
	"math"
)

// refusal is the panic with which parsing gives up. Parse turns it into an error.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// cursor reads the WebAssembly binary format.
type cursor struct {
	data []byte
	at   int
}

func (c *cursor) done() bool { return c.at == len(c.data) }

func (c *cursor) take(n uint32) []byte {
	if uint64(n) > uint64(len(c.data)-c.at) {
		refuse("it is cut short")
	}
	c.at += int(n)
	return c.data[c.at-int(n) : c.at]
}

func (c *cursor) byte() byte { return c.take(1)[0] }

func (c *cursor) expect(want byte, feature string) {
	if c.byte() != want {
		refuse("it uses %s, which is not supported", feature)
	}
}

func (c *cursor) u32() uint32 {
	value, n := binary.Uvarint(c.data[c.at:])
	if n <= 0 || n > 5 || value > math.MaxUint32 {
		refuse("it has a malformed number")
	}
	c.at += n
	return uint32(value)
}

func (c *cursor) skipSigned(maxBytes int) {
	for range maxBytes {
		if c.byte() < 0x80 {
			return
		}
	}
	refuse("it has a malformed number")
}

// sized reads bytes that follow their length.
func (c *cursor) sized() []byte { return c.take(c.u32()) }

func (c *cursor) count(limit uint32, what string) uint32 {
	n := c.u32()
	if n > limit {
		refuse("it has %d %s, over the limit of %d", n, what, limit)
	}
	return n
}

// index reads a reference to one of n things. One past them could come to name
// something that the rewriter adds.
func (c *cursor) index(n int, what string) uint32 {
	i := c.u32()
	if uint64(i) >= uint64(n) {
		refuse("it has no %s %d", what, i)
	}
	return i
}

func (c *cursor) valueType() {
	if t := c.byte(); t < typeV128 || t > typeI32 {
		refuse("it uses the value type %#x, which is not supported", t)
	}
}

func appendU32(out []byte, n uint32) []byte { return binary.AppendUvarint(out, uint64(n)) }

// appendSigned appends a number that is not negative, in the signed encoding.
func appendSigned(out []byte, n uint32) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}

func appendSized[T string | []byte](out []byte, data T) []byte {
	return append(appendU32(out, uint32(len(data))), data...)
}
