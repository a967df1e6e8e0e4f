package charset

import (
	"bytes"
	"errors"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff"
	replacement   = "\ufffd"
)

// Conversion turns text from one character set into another. Bytes that cannot be read, and
// characters that cannot be written, become '?'. It is safe for concurrent use.
type Conversion struct {
	from, to encoding.Encoding
	// marksErrors means that a U+FFFD from the decoder cannot have been in the input.
	marksErrors bool
	// dropsMark means that the output cannot hold a byte order mark, or has its own.
	dropsMark  bool
	converters sync.Pool
}

// NewConversion takes Java's names, as [Lookup] does.
func NewConversion(fromName, toName string) (*Conversion, error) {
	from, badFrom := Lookup(fromName)
	to, badTo := Lookup(toName)
	if err := errors.Join(badFrom, badTo); err != nil {
		return nil, err
	}
	_, hasOwnMark := to.(marked)
	c := &Conversion{from: from, to: to, marksErrors: !canWrite(from, replacement), dropsMark: hasOwnMark || !canWrite(to, byteOrderMark)}
	if table, ok := to.(*singleByte); ok {
		table.substitute = table.bytes['?']
	}
	return c, nil
}

func canWrite(e encoding.Encoding, character string) bool {
	written, err := e.NewEncoder().String(character)
	return err == nil && written != "?"
}

// Converter converts one text.
type Converter struct {
	*Conversion
	decoder, encoder transform.Transformer
	decoded, encoded []byte
	begun            bool
}

// Start begins a text.
func (c *Conversion) Start() *Converter {
	converter, ok := c.converters.Get().(*Converter)
	if !ok {
		converter = &Converter{Conversion: c}
	}
	converter.decoder, converter.encoder, converter.begun = c.from.NewDecoder(), c.to.NewEncoder(), false
	return converter
}

// Release ends the use of the Converter, and of what it gave.
func (c *Converter) Release() { c.converters.Put(c) }

// Convert takes the next part of the text, and gives a result that is valid until the next call.
// It leaves unused a character that the part cuts short.
func (c *Converter) Convert(part []byte, atEnd bool) (converted []byte, used int, err error) {
	var text []byte
	if IsUTF8(c.from) {
		text, used = c.repair(part, atEnd)
	} else if c.decoded, used, err = transformAll(c.decoder, c.decoded, part, atEnd); err != nil {
		return nil, 0, err
	} else if text = c.decoded; c.marksErrors && bytes.Contains(text, []byte(replacement)) {
		text = bytes.ReplaceAll(text, []byte(replacement), []byte("?"))
	}
	if !c.begun && len(text) > 0 {
		if c.begun = true; c.dropsMark {
			text = bytes.TrimPrefix(text, []byte(byteOrderMark))
		}
	}
	if IsUTF8(c.to) {
		return text, used, nil
	}
	c.encoded, _, err = transformAll(c.encoder, c.encoded, text, atEnd)
	return c.encoded, used, err
}

func transformAll(t transform.Transformer, buffer, src []byte, atEnd bool) (out []byte, used int, err error) {
	for out = buffer[:0]; ; {
		out = slices.Grow(out, 2*(len(src)-used)+16)
		written, read, err := t.Transform(out[len(out):cap(out)], src[used:], atEnd)
		out, used = out[:len(out)+written], used+read
		if err == nil || errors.Is(err, transform.ErrShortSrc) && !atEnd {
			return out, used, nil
		} else if !errors.Is(err, transform.ErrShortDst) {
			return out, used, err
		}
	}
}

// repair gives valid UTF-8. As in Java, a character that breaks off is one error.
func (c *Converter) repair(part []byte, atEnd bool) (text []byte, used int) {
	for cut := 1; !atEnd && cut < utf8.UTFMax && cut <= len(part); cut++ {
		if !utf8.FullRune(part[len(part)-cut:]) {
			part = part[:len(part)-cut]
			break
		}
	}
	if utf8.Valid(part) {
		return part, len(part)
	}
	c.decoded = c.decoded[:0]
	for rest := part; len(rest) > 0; {
		r, width := utf8.DecodeRune(rest)
		if r == utf8.RuneError && width == 1 {
			for r = '?'; width < len(rest) && !utf8.FullRune(rest[:width+1]); {
				width++
			}
		}
		c.decoded, rest = utf8.AppendRune(c.decoded, r), rest[width:]
	}
	return c.decoded, len(part)
}
