package generate

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
)

// alphabet has the characters that occur in NiFi's random text.
const alphabet = "\t\n !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ^_abcdefghijklmnopqrstuvwxyz"

// noise is an endless stream of random data, the same for the same seed.
type noise struct {
	ctx    context.Context
	source rand.ChaCha8
	binary bool
}

func newNoise(ctx context.Context, seed uint64, anyBytes bool) *noise {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	n := &noise{ctx: ctx, binary: anyBytes}
	n.source.Seed(key)
	return n
}

func (n *noise) Read(p []byte) (int, error) {
	_, _ = n.source.Read(p) // it cannot fail
	if !n.binary {
		for i, b := range p {
			p[i] = alphabet[int(b)*len(alphabet)>>8]
		}
	}
	return len(p), n.ctx.Err()
}
