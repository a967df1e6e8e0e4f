package text

import (
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
)

// frame is the strategies that search for nothing: they put text around the old
// text, or in its place.
type frame struct {
	before, after sdk.Value
	keepsText     bool
}

func frameOf(strategy string, c sdk.Config) frame {
	switch strategy {
	case surround:
		return frame{before: c.Get("Text to Prepend"), after: c.Get("Text to Append"), keepsText: true}
	case appendTo:
		return frame{after: c.Get("Replacement Value"), keepsText: true}
	}
	return frame{before: c.Get("Replacement Value"), keepsText: strategy == prepend}
}

func (f frame) aroundLine(ff sdk.FlowFile) (edit, error) {
	before, beforeErr := f.before.Eval(ff)
	after, afterErr := f.after.Eval(ff)
	keepsText := f.keepsText
	return func(dst, line []byte) ([]byte, error) {
		if rest, marked := bytes.CutPrefix(line, []byte(byteOrderMark)); marked && keepsText {
			dst, line = append(dst, byteOrderMark...), rest
		}
		text := bytes.TrimRight(line, "\r\n")
		if dst = append(dst, before...); keepsText {
			dst = append(dst, text...)
		}
		return append(append(dst, after...), line[len(text):]...), nil
	}, errors.Join(beforeErr, afterErr)
}

// aroundContent never decodes the old content, so that may be of any size or kind.
func (f frame) aroundContent(to encoding.Encoding) sdk.Each {
	encoded := func(value sdk.Value, ff sdk.FlowFile) ([]byte, error) {
		text, err := value.Eval(ff)
		if err != nil {
			return nil, err
		}
		return encode(to, []byte(text))
	}
	return func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		before, beforeErr := encoded(f.before, ff)
		after, afterErr := encoded(f.after, ff)
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return "", err
		}
		if !f.keepsText {
			return sdk.Success, ff.SetBytes(before)
		}
		return sdk.Success, sdk.Rewrite(ff, func(old io.Reader, w io.Writer) error {
			start := make([]byte, min(int64(len(byteOrderMark)), ff.Size()))
			_, startErr := io.ReadFull(old, start)
			if string(start) == byteOrderMark {
				before, start = append(start, before...), nil
			}
			_, beforeErr := w.Write(append(before, start...))
			_, oldErr := io.Copy(w, old)
			_, afterErr := w.Write(after)
			return errors.Join(startErr, beforeErr, oldErr, afterErr)
		})
	}
}
