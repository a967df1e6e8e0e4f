package charset

import (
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
}

func newSingleByte(name string, table *charmap.Charmap) *singleByte {
	s := &singleByte{bytes: make(map[rune]byte, 256)}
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
	for i, b := range src {
		if len(dst)-nDst < utf8.UTFMax && len(dst)-nDst < utf8.RuneLen(d.chars[b]) {
			return nDst, i, transform.ErrShortDst
		}
		nDst += utf8.EncodeRune(dst[nDst:], d.chars[b])
	}
	return nDst, len(src), nil
}

type singleByteEncoder struct {
	*singleByte
	transform.NopResetter
}

func (e singleByteEncoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for ; nSrc < len(src); nDst++ {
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
			b = '?' // In EBCDIC this byte is the substitute character, which Java writes too.
		}
		dst[nDst], nSrc = b, nSrc+width
	}
	return nDst, nSrc, nil
}
