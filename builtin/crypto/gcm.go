package crypto

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"io"
)

const (
	tagSize = 16
	// maxGCM is where the counter would come round.
	maxGCM = (1<<32 - 2) * aes.BlockSize
)

// gcm leaves content of one piece to the standard library, which cannot stream.
func gcm(block cipher.Block, iv []byte, encrypts bool) transform {
	return func(w io.Writer, r io.Reader, size int64) error {
		aead, err := cipher.NewGCMWithNonceSize(block, len(iv))
		switch {
		case err != nil:
			return err
		case size > maxGCM:
			return errors.New("it is over 64 GB, which is more than GCM can encrypt")
		case size > pieceSize:
			return streamGCM(w, r, size, newGCMStream(block, aead, iv), encrypts)
		}
		return eachPiece(w, r, size, func(piece []byte, _ bool) ([]byte, error) {
			if encrypts {
				return aead.Seal(piece[:0], iv, piece, nil), nil
			} else if piece, err = aead.Open(piece[:0], iv, piece, nil); err != nil {
				return nil, errWrongKey
			}
			return piece, nil
		})
	}
}

func streamGCM(w io.Writer, r io.Reader, size int64, g *gcmStream, encrypts bool) error {
	if !encrypts {
		size -= tagSize
	}
	err := eachPiece(w, r, size, func(piece []byte, _ bool) ([]byte, error) {
		if encrypts {
			g.xor(piece)
			g.absorb(piece)
		} else {
			g.absorb(piece)
			g.xor(piece)
		}
		return piece, nil
	})
	tag := g.tag(size)
	if err != nil || encrypts {
		_, writeErr := w.Write(tag)
		return cmp.Or(err, writeErr)
	}
	var stored [tagSize]byte
	if _, err := io.ReadFull(r, stored[:]); err != nil || subtle.ConstantTimeCompare(stored[:], tag) != 1 {
		return cmp.Or(err, errWrongKey)
	}
	return nil
}

// element is one of GF(2¹²⁸), in the bit order of NIST SP 800-38D.
type element struct{ high, low uint64 }

func elementOf(b []byte) element {
	return element{binary.BigEndian.Uint64(b), binary.BigEndian.Uint64(b[8:])}
}

func (x element) bytes() []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, x.high), x.low)
}

func (x element) plus(y element) element { return element{x.high ^ y.high, x.low ^ y.low} }

// times takes the same time for all values.
func (x element) times(y element) (product element) {
	for range 128 {
		bit, carry := -(x.high >> 63), -(y.low & 1)
		product = product.plus(element{y.high & bit, y.low & bit})
		x = element{x.high<<1 | x.low>>63, x.low << 1}
		y = element{y.high>>1 ^ 0xe1<<56&carry, y.low>>1 | y.high<<63}
	}
	return product
}

func (x element) power(n int) element {
	result := element{high: 1 << 63}
	for ; n > 0; n, x = n/2, x.times(x) {
		if n%2 == 1 {
			result = result.times(x)
		}
	}
	return result
}

// gcmStream has the library hash each piece, as associated data, and chains the results:
// GHASH is a polynomial in H, so what came before a piece of n blocks is multiplied by Hⁿ.
type gcmStream struct {
	block cipher.Block
	aead  cipher.AEAD
	iv    []byte
	// mask is what every tag under this IV has added, and sum is the hash so far, times H.
	h, mask, sum element
	counter      element
}

func newGCMStream(block cipher.Block, aead cipher.AEAD, iv []byte) *gcmStream {
	var zero [aes.BlockSize]byte
	block.Encrypt(zero[:], zero[:])
	g := &gcmStream{block: block, aead: aead, iv: iv, h: elementOf(zero[:]), mask: elementOf(aead.Seal(nil, iv, nil, nil))}
	g.counter = elementOf(iv).times(g.h).plus(element{low: 8 * aes.BlockSize}).times(g.h)
	g.advance(1)
	return g
}

// advance counts in the last 32 bits alone.
func (g *gcmStream) advance(blocks int) {
	g.counter.low = g.counter.low&^0xffffffff | uint64(uint32(g.counter.low)+uint32(blocks))
}

func (g *gcmStream) xor(piece []byte) {
	for len(piece) > 0 {
		n := int(min(uint64(len(piece)), (1<<32-g.counter.low&0xffffffff)*aes.BlockSize))
		cipher.NewCTR(g.block, g.counter.bytes()).XORKeyStream(piece[:n], piece[:n])
		g.advance(n / aes.BlockSize)
		piece = piece[n:]
	}
}

func (g *gcmStream) absorb(secret []byte) {
	lengths := element{high: 8 * uint64(len(secret))}
	own := elementOf(g.aead.Seal(nil, g.iv, nil, secret)).plus(g.mask).plus(lengths.times(g.h))
	g.sum = g.sum.times(g.h.power((len(secret) + aes.BlockSize - 1) / aes.BlockSize)).plus(own)
}

func (g *gcmStream) tag(size int64) []byte {
	return g.sum.plus(element{low: 8 * uint64(size)}.times(g.h)).plus(g.mask).bytes()
}
