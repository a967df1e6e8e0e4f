package record

import (
	"errors"
	"io"

	"github.com/runnelhq/runnel/sdk/record"
)

type compressedWriter struct {
	record.Writer
	packer   io.Closer
	mimeType string
}

func (w compressedWriter) Finish() (map[string]string, error) {
	attributes, err := w.Writer.Finish()
	attributes["mime.type"] = w.mimeType
	return attributes, errors.Join(err, w.packer.Close())
}
