package charset

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// singleByte is one of x/text's tables, which follow web browsers, corrected to Java's.
type singleByte struct {
	chars [256]rune
	bytes map[rune]byte
	// substitute is written for a character that it lacks.
	substitute   byte
	extendsASCII bool
}

func newSingleByte(name string, table *charmap.Charmap) *singleByte {
	// In EBCDIC the byte of ASCII's '?' is the substitute character, which Java writes too.
	s := &singleByte{bytes: make(map[rune]byte, 256), substitute: '?'}
	for b := range s.chars {
		switch s.chars[b] = table.DecodeByte(byte(b)); {
		case b < 0x80 || b >= 0xA0:
		case strings.HasPrefix(name, "ISO-8859-"):
			s.chars[b] = rune(b)
		case name == "TIS-620":
			s.chars[b] = utf8.RuneError
		}
	}
	switch name {
	case "KOI8-U":
		s.chars[0xAE], s.chars[0xBE] = '╝', '╬'
	case "windows-1255":
		s.chars[0xCA] = utf8.RuneError
	case "IBM037", "IBM01140":
		s.chars[0x15], s.bytes['\u0085'] = '\n', 0x15
	case "IBM1047":
		s.chars[0x15], s.chars[0x25] = '\n', '\u0085'
	}
	for b := len(s.chars) - 1; b >= 0; b-- {
		s.bytes[s.chars[b]] = byte(b)
	}
	delete(s.bytes, utf8.RuneError)
	s.extendsASCII = true
	for b := range rune(utf8.RuneSelf) {
		s.extendsASCII = s.extendsASCII && s.chars[b] == b
	}
	return s
}

func (s *singleByte) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: singleByteDecoder{singleByte: s}}
}

func (s *singleByte) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: singleByteEncoder{singleByte: s}}
}

type singleByteDecoder struct {
	*singleByte
	transform.NopResetter
}

func (d singleByteDecoder) Transform(dst, src []byte, _ bool) (nDst, nSrc int, err error) {
	for ; nSrc < len(src); nSrc++ {
		n := d.copyASCII(dst[nDst:], src[nSrc:])
		if nDst, nSrc = nDst+n, nSrc+n; nSrc == len(src) {
			break
		}
		r := d.chars[src[nSrc]]
		if len(dst)-nDst < utf8.UTFMax && len(dst)-nDst < utf8.RuneLen(r) {
			return nDst, nSrc, transform.ErrShortDst
		}
		nDst += utf8.EncodeRune(dst[nDst:], r)
	}
	return nDst, nSrc, nil
}

// copyASCII copies most of the ASCII that src starts with, eight bytes at a time.
func (s *singleByte) copyASCII(dst, src []byte) (n int) {
	for end := min(len(dst), len(src)) - 8; s.extendsASCII && n <= end; n += 8 {
		word := binary.LittleEndian.Uint64(src[n:])
		binary.LittleEndian.PutUint64(dst[n:], word)
		if beyond := word & 0x8080808080808080; beyond != 0 {
			return n + bits.TrailingZeros64(beyond)/8
		}
	}
	return n
}

type singleByteEncoder struct {
	*singleByte
	transform.NopResetter
}

func (e singleByteEncoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for ; nSrc < len(src); nDst++ {
		n := e.copyASCII(dst[nDst:], src[nSrc:])
		if nDst, nSrc = nDst+n, nSrc+n; nSrc == len(src) {
			break
		}
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		if b := src[nSrc]; b < utf8.RuneSelf && e.chars[b] == rune(b) {
			dst[nDst], nSrc = b, nSrc+1
			continue
		}
		if !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		r, width := utf8.DecodeRune(src[nSrc:])
		b, known := e.bytes[r]
		if !known {
			b = e.substitute
		}
		dst[nDst], nSrc = b, nSrc+width
	}
	return nDst, nSrc, nil
}
