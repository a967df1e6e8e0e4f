package json

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// streamAbove is the size from which reading twice is better than holding all.
const streamAbove = 16 << 20

// streamedArray is an array in content, of which one element at a time is in memory.
type streamedArray struct {
	// offset is negative if there is no array at the path.
	offset, count int64
}

func newDecoder(in io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(in, jsontext.AllowDuplicateNames(true))
}

// findArray checks all of the content. Of repeated keys the last counts, as it does in a document.
func findArray(ctx context.Context, ff sdk.FlowFile, keys []string) (array streamedArray, err error) {
	in, marked := bufio.NewReaderSize(ff.Reader(), 64<<10), 0
	if start, _ := in.Peek(3); string(start) == "\ufeff" {
		marked, _ = in.Discard(3) // they were just peeked at
	}
	d := newDecoder(in)
	if err := array.find(ctx, d, keys); err != nil {
		return array, err
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return array, errors.New("more text follows the JSON value")
	}
	if array.offset >= 0 {
		array.offset += int64(marked)
	}
	return array, nil
}

func (a *streamedArray) find(ctx context.Context, d *jsontext.Decoder, keys []string) error {
	*a = streamedArray{offset: -1}
	isArray := len(keys) == 0 && d.PeekKind() == '['
	if !isArray && (len(keys) == 0 || d.PeekKind() != '{') {
		return d.SkipValue()
	}
	_, err := d.ReadToken()
	if isArray {
		a.offset = d.InputOffset() - 1
	}
	for err == nil && d.PeekKind() != ']' && d.PeekKind() != '}' {
		var key jsontext.Token
		if isArray {
			a.count++
			_, err = d.ReadValue()
		} else if key, err = d.ReadToken(); err == nil && key.String() == keys[0] {
			err = a.find(ctx, d, keys[1:])
		} else if err == nil {
			err = d.SkipValue()
		}
		err = errors.Join(err, ctx.Err())
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	return err
}

// splitStream leaves content in which it finds no array to be read whole, which also words any error.
func (p splitter) splitStream(ctx context.Context, s sdk.Session, ff sdk.FlowFile, w *workspace, keys []string) (done bool, err error) {
	array, err := findArray(ctx, ff, keys)
	if err != nil && ff.Size() > maxContent {
		return true, fmt.Errorf("%w: %w", jsonpath.ErrInvalidJSON, err)
	} else if err != nil || array.offset < 0 {
		return false, ctx.Err()
	}
	in := ff.Reader()
	if _, err := in.Seek(array.offset, io.SeekStart); err != nil {
		return true, err
	}
	d, parts := newDecoder(bufio.NewReaderSize(in, 64<<10)), fragment.Begin(s, ff, 0, array.count)
	_, err = d.ReadToken()
	w.transcoded = false
	for i := int64(0); i < array.count && err == nil; i++ {
		var element jsontext.Value
		if element, err = d.ReadValue(); err == nil {
			err = w.load(view(element))
		}
		if err != nil {
			return true, fmt.Errorf("element %d: %w", i, err)
		}
		err = p.transfer(ctx, s, &parts, w, w.doc.Root(), array.offset+d.InputOffset()-int64(len(element)))
	}
	return true, err
}
