package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/google/uuid"
	"github.com/klauspost/compress/gzip"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
)

// payload is a request's body: a FlowFile's content, and what a form puts around it.
type payload struct {
	before, after []byte
	content       io.ReaderAt
	size          int64
	chunked, gzip bool
}

func (p *payload) open() io.Reader {
	r := io.MultiReader(bytes.NewReader(p.before), io.NewSectionReader(p.content, 0, p.size), bytes.NewReader(p.after))
	if !p.gzip {
		return r
	}
	return deflate(r, gzip.DefaultCompression)
}

func (p *payload) prepare() (*httpclient.Body, error) {
	length := int64(len(p.before)+len(p.after)) + p.size
	switch {
	case p.chunked || p.gzip:
		return &httpclient.Body{Open: p.open, Length: -1}, nil
	case length > smallBody:
		return &httpclient.Body{Open: p.open, Length: length}, nil
	}
	data := make([]byte, length)
	_, err := io.ReadFull(p.open(), data)
	return &httpclient.Body{Bytes: data, Length: length}, err
}

// deflater compresses as it is read.
type deflater struct {
	source io.Reader
	writer *gzip.Writer
	ready  bytes.Buffer
	ended  bool
}

func deflate(source io.Reader, level int) io.Reader {
	d := &deflater{source: source}
	d.writer, _ = gzip.NewWriterLevel(&d.ready, level) // the level is valid
	return d
}

func (d *deflater) Read(p []byte) (int, error) {
	for d.ready.Len() == 0 && !d.ended && len(p) > 0 {
		n, err := d.source.Read(p)
		_, _ = d.writer.Write(p[:n]) // a buffer takes all
		if d.ended = errors.Is(err, io.EOF); d.ended {
			_ = d.writer.Close()
		} else if err != nil {
			return 0, err
		}
	}
	return d.ready.Read(p)
}

// form writes multipart/form-data up to the content, which comes last.
type form struct {
	boundary string
	text     []byte
	open     bool
	// sized gives each part its length, as NiFi 1 does.
	sized bool
}

func newForm(sized bool) *form { return &form{boundary: uuid.NewString(), sized: sized} }

var formEscapes = strings.NewReplacer("\n", "%0A", "\r", "%0D", `"`, "%22")

func (f *form) begin(name string) {
	f.text = fmt.Appendf(f.text, "--%s\r\nContent-Disposition: form-data; name=\"%s\"", f.boundary, formEscapes.Replace(name))
}

func (f *form) addField(name, value string) {
	f.begin(name)
	f.endHeaders(int64(len(value)))
	f.text = append(append(f.text, value...), "\r\n"...)
}

func (f *form) endHeaders(size int64) {
	if f.sized {
		f.text = fmt.Appendf(f.text, "\r\nContent-Length: %d", size)
	}
	f.text = append(f.text, "\r\n\r\n"...)
}

func (f *form) addContent(name string, filename *string, mediaType string, size int64) {
	f.begin(name)
	if filename != nil {
		f.text = fmt.Appendf(f.text, `; filename="%s"`, formEscapes.Replace(*filename))
	}
	if mediaType != "" {
		f.text = fmt.Appendf(f.text, "\r\nContent-Type: %s", mediaType)
	}
	f.endHeaders(size)
	f.open = true
}

// finish puts the form around a payload's content, and gives its media type.
func (f *form) finish(p *payload) string {
	if f.open {
		p.after = []byte("\r\n")
	}
	p.before, p.after = f.text, fmt.Appendf(p.after, "--%s--\r\n", f.boundary)
	return "multipart/form-data; boundary=" + f.boundary
}
