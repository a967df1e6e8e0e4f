package charset

import (
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// unmarked reads a byte order mark but writes none.
type unmarked struct {
	encoding.Encoding
	writing encoding.Encoding
}

func (u unmarked) NewEncoder() *encoding.Encoder { return u.writing.NewEncoder() }

// marked writes its byte order mark only before some text.
type marked struct{ encoding.Encoding }

func (m marked) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: skipEmpty{m.Encoding.NewEncoder()}}
}

type skipEmpty struct{ transform.Transformer }

func (s skipEmpty) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if len(src) == 0 {
		return 0, 0, nil
	}
	return s.Transformer.Transform(dst, src, atEOF)
}

// substituting writes '?' where x/text would fail, or with ReplaceUnsupported write a control character.
type substituting struct{ encoding.Encoding }

func (s substituting) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: questionMarks{s.Encoding.NewEncoder()}}
}

type questionMarks struct{ transform.Transformer }

func (q questionMarks) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for {
		written, read, err := q.Transformer.Transform(dst[nDst:], src[nSrc:], atEOF)
		nDst, nSrc = nDst+written, nSrc+read
		if err == nil || errors.Is(err, transform.ErrShortDst) || errors.Is(err, transform.ErrShortSrc) {
			return nDst, nSrc, err
		}
		if !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		written, _, err = q.Transformer.Transform(dst[nDst:], []byte{'?'}, false)
		if nDst += written; err != nil {
			return nDst, nSrc, err
		}
		_, width := utf8.DecodeRune(src[nSrc:])
		nSrc += width
	}
}
