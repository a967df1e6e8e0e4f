package crypto

import (
	"bytes"
	"crypto/cipher"
	"io"
	"sync"
)

// pieceSize is whole blocks of every cipher.
const pieceSize = 256 << 10

// A buffer has room for padding or a tag after a piece.
var buffers = sync.Pool{New: func() any { return new([pieceSize + 16]byte) }}

// eachPiece writes what change makes of each piece of so many bytes. There is always a last one.
func eachPiece(w io.Writer, r io.Reader, size int64, change func(piece []byte, last bool) ([]byte, error)) error {
	buffer := buffers.Get().(*[pieceSize + 16]byte)
	defer buffers.Put(buffer)
	for last := false; !last; size -= pieceSize {
		piece := buffer[:min(size, pieceSize)]
		_, err := io.ReadFull(r, piece)
		if last = size <= pieceSize; err == nil {
			piece, err = change(piece, last)
		}
		if err == nil {
			_, err = w.Write(piece)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func stream(keys cipher.Stream) transform {
	return func(w io.Writer, r io.Reader, size int64) error {
		return eachPiece(w, r, size, func(piece []byte, _ bool) ([]byte, error) {
			keys.XORKeyStream(piece, piece)
			return piece, nil
		})
	}
}

// cbc pads as PKCS #7 does.
func cbc(block cipher.Block, iv []byte, encrypts, padded bool) transform {
	size := block.BlockSize()
	return func(w io.Writer, r io.Reader, length int64) error {
		if encrypts {
			mode := cipher.NewCBCEncrypter(block, iv)
			return eachPiece(w, r, length, func(piece []byte, last bool) ([]byte, error) {
				if n := size - len(piece)%size; last {
					piece = append(piece, bytes.Repeat([]byte{byte(n)}, n)...)
				}
				mode.CryptBlocks(piece, piece)
				return piece, nil
			})
		}
		if length%int64(size) != 0 || padded && length == 0 {
			return errWrongKey
		}
		mode := cipher.NewCBCDecrypter(block, iv)
		return eachPiece(w, r, length, func(piece []byte, last bool) ([]byte, error) {
			if mode.CryptBlocks(piece, piece); !last || !padded {
				return piece, nil
			}
			n := int(piece[len(piece)-1])
			if n < 1 || n > size || !bytes.HasSuffix(piece, bytes.Repeat([]byte{byte(n)}, n)) {
				return nil, errWrongKey
			}
			return piece[:len(piece)-n], nil
		})
	}
}
