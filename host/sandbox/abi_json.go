package sandbox

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk/guest/wire"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// documents are the JSON texts that a guest has open. Each is the host's own copy.
type documents struct {
	table[*document]
	bytes int64
}

type document struct {
	jsonpath.Document
	size int64
}

func (d *documents) closeAll() {
	d.clear()
	d.bytes = 0
}

func (d *documents) admit(size int64) error {
	if d.bytes+size > maxDocumentBytes {
		return fmt.Errorf("JSON of %d bytes is over the limit of %s for all open documents", size, sizeText(maxDocumentBytes))
	}
	return nil
}

func (in *instance) openDocument(text []byte) int64 {
	d := &document{size: int64(len(text))}
	err := d.Load(string(text))
	if err == nil && strings.TrimSpace(d.Rest()) != "" {
		err = fmt.Errorf("%w: more follows the first value", jsonpath.ErrInvalidJSON)
	}
	if in.allowance.accountInFull(); err != nil {
		return in.status(err)
	}
	in.documents.bytes += d.size
	return int64(in.documents.add(d))
}

func jsonOpen(in *instance, a arguments) int64 {
	text := in.buffer(a, 0)
	if err := in.documents.admit(int64(len(text))); err != nil {
		return in.status(err)
	}
	return in.openDocument(text)
}

func jsonOpenContent(in *instance, a arguments) int64 {
	f := in.file(a, 0)
	if err := in.documents.admit(f.Size()); err != nil {
		return in.status(err)
	}
	text, err := f.Bytes(maxDocumentBytes)
	if in.noteRead(len(text)); err != nil {
		return in.status(err)
	}
	return in.openDocument(text)
}

func jsonClose(in *instance, a arguments) int64 {
	in.documents.bytes -= (*in.documents.get(a.u32(0))).size
	in.documents.remove(a.u32(0))
	return 0
}

func (in *instance) path(a arguments, i int) (*jsonpath.Path, error) {
	return in.paths.get(in, a, i, func(in *instance, text string) (*jsonpath.Path, int, error) {
		const weightPerByte, weightPerRegex = 64, 1 << 20
		path, err := jsonpath.Compile(text)
		if err != nil {
			return nil, 0, err
		}
		return path.WithPulse(in.pulse), len(text)*weightPerByte + strings.Count(text, "=~")*weightPerRegex, nil
	})
}

func jsonCheck(in *instance, a arguments) int64 {
	path, err := in.path(a, 0)
	if err != nil {
		return in.status(err)
	}
	return boolean(path.Definite())
}

func jsonRead(in *instance, a arguments) int64 {
	d, form := *in.documents.get(a.u32(0)), a.u32(3)
	if form > wire.AsJSON {
		violate("it asked for the unknown form %d", int32(form))
	}
	path, err := in.path(a, 1)
	if err != nil {
		return in.status(err)
	}
	value, err := path.Read(&d.Document)
	switch in.allowance.accountInFull(); {
	case errors.Is(err, jsonpath.ErrNotFound):
		return wire.Absent
	case err != nil:
		return in.status(err)
	case form == wire.AsText && value.Kind() == jsonpath.Null:
		return give(in, a, 4, "")
	case form == wire.AsText && value.IsScalar():
		return give(in, a, 4, value.Text())
	case value.Kind() != jsonpath.Array:
		return give(in, a, 4, value.AppendJSON(in.record()))
	}
	// A scan may list the same text over and over.
	list := append(in.record(), '[')
	for element := range value.Elements() {
		before := len(list)
		if before > 1 {
			list = append(list, ',')
		}
		if list = element.AppendJSON(list); len(list) > maxBuiltBytes {
			return in.status(errResultTooLarge)
		}
		in.allowance.charge(fuelPerMatch + len(list) - before)
	}
	return give(in, a, 4, append(list, ']'))
}
