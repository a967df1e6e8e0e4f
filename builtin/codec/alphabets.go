package codec

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// What a byte of encoded text is, unless it is a digit.
const (
	foreign = iota
	blank
	padding
)

// alphabet turns groups of bytes into groups of digits.
type alphabet struct {
	name   string
	group  int
	encode func(to, plain []byte) []byte
	// decode is given digits alone, with no padding.
	decode func(to, digits []byte) ([]byte, error)
	// meaning has each digit's usual spelling.
	meaning [256]byte
}

func (a *alphabet) knowing(digits string, spellings ...string) *alphabet {
	for _, spelling := range append(spellings, digits) {
		for i := range spelling {
			a.meaning[spelling[i]] = digits[i]
		}
	}
	for _, b := range []byte(" \t\r\n") {
		a.meaning[b] = blank
	}
	if a.name != "hexadecimal" {
		a.meaning['='] = padding
	}
	return a
}

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func base64Alphabet() *alphabet {
	a := &alphabet{name: "Base64", group: 4, encode: base64.StdEncoding.AppendEncode, decode: base64.RawStdEncoding.AppendDecode}
	return a.knowing("+/"+capitals+strings.ToLower(capitals)+"0123456789", "-_")
}

func base32Alphabet() *alphabet {
	unpadded := base32.StdEncoding.WithPadding(base32.NoPadding)
	decode := func(to, digits []byte) ([]byte, error) {
		if rest := len(digits) % 8; rest == 1 || rest == 3 || rest == 6 {
			return nil, io.ErrUnexpectedEOF // the library drops these
		}
		return unpadded.AppendDecode(to, digits)
	}
	return (&alphabet{name: "Base32", group: 8, encode: base32.StdEncoding.AppendEncode, decode: decode}).knowing(capitals+"234567", strings.ToLower(capitals))
}

func hexAlphabet() *alphabet {
	const digits = "0123456789ABCDEF"
	encode := func(to, plain []byte) []byte {
		for _, b := range plain {
			to = append(to, digits[b>>4], digits[b&15])
		}
		return to
	}
	return (&alphabet{name: "hexadecimal", group: 2, encode: encode, decode: hex.AppendDecode}).knowing(digits, strings.ToLower(digits))
}

// scratch has a piece of the input, whose size is whole groups in every alphabet, and what becomes of it.
type scratch struct {
	input          [30 << 10]byte
	digits, output []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// pieces calls visit with each piece of the input. Only the last is short, and it may be empty.
func pieces(r io.Reader, visit func(s *scratch, piece []byte, last bool) error) error {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for s.digits = s.digits[:0]; ; {
		n, err := io.ReadFull(r, s.input[:])
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		if err := visit(s, s.input[:n], n < len(s.input)); err != nil || n < len(s.input) {
			return err
		}
	}
}

// encodeStream ends every line, the last too. Lines have whole groups.
func (a *alphabet) encodeStream(r io.Reader, w io.Writer, length int, ending string) error {
	length -= length % a.group
	column := 0
	return pieces(r, func(s *scratch, piece []byte, last bool) error {
		s.digits = a.encode(s.digits[:0], piece)
		text := s.digits
		if length > 0 {
			for s.output = s.output[:0]; len(text) > 0; {
				n := min(len(text), length-column)
				if s.output, text, column = append(s.output, text[:n]...), text[n:], (column+n)%length; column == 0 {
					s.output = append(s.output, ending...)
				}
			}
			if last && column > 0 {
				s.output = append(s.output, ending...)
			}
			text = s.output
		}
		_, err := w.Write(text)
		return err
	})
}

// decodeStream goes on after padding, so that texts which were joined lose nothing.
func (a *alphabet) decodeStream(r io.Reader, w io.Writer) error {
	var offset int
	return pieces(r, func(s *scratch, piece []byte, last bool) (err error) {
		flush := func(count int) {
			if s.output, err = a.decode(s.output[:0], s.digits[:count]); err != nil {
				err = fmt.Errorf("it is not %s: it ends within a group of digits", a.name)
				return
			}
			s.digits = s.digits[:copy(s.digits, s.digits[count:])]
			_, err = w.Write(s.output)
		}
		if text, marked := bytes.CutPrefix(piece, []byte("\ufeff")); marked && offset == 0 {
			piece, offset = text, len(piece)-len(text)
		}
		for len(piece) > 0 && err == nil {
			run := a.respell(piece)
			s.digits, piece, offset = append(s.digits, piece[:run]...), piece[run:], offset+run
			if len(piece) == 0 {
				break
			} else if kind := a.meaning[piece[0]]; kind == foreign {
				return fmt.Errorf("it is not %s: byte %d is %q", a.name, offset+1, piece[:1])
			} else if kind == padding {
				flush(len(s.digits))
			}
			piece, offset = piece[1:], offset+1
		}
		if err == nil && last {
			flush(len(s.digits))
		} else if err == nil {
			flush(len(s.digits) - len(s.digits)%a.group)
		}
		return err
	})
}

// respell gives the digits at the start of a text their usual spelling, and counts them.
func (a *alphabet) respell(text []byte) int {
	for i, b := range text {
		digit := a.meaning[b]
		if digit <= padding {
			return i
		}
		text[i] = digit
	}
	return len(text)
}
