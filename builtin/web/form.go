package web

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const maxParts = 10_000

func partAttributes() []sdk.Attribute {
	return []sdk.Attribute{
		{Name: "http.headers.multipart.NAME", Description: "Each header of a form's part."},
		{Name: "http.multipart.name", Description: "The part's field."},
		{Name: "http.multipart.filename", Description: "The part's file name, if it has one."},
		{Name: "http.multipart.content.type", Description: "The part's media type, if it has one."},
		{Name: "http.multipart.size", Description: "The part's size in bytes."},
		{Name: "http.multipart.fragments.sequence.number", Description: "The part's position, from 1."},
		{Name: "http.multipart.fragments.total.number", Description: "How many parts the form has."},
	}
}

func isForm(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Content-Type"), "multipart/form-data")
}

// readForm makes a FlowFile of each part of a multipart/form-data body.
func (e *endpoint) readForm(s sdk.Session, r *http.Request, body io.Reader) ([]sdk.FlowFile, error) {
	parts, err := e.readParts(s, r, body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, fmt.Errorf("the form is over the Multipart Request Max Size of %d bytes", e.maxFormSize)
	} else if err != nil {
		return nil, fmt.Errorf("the form cannot be read: %w", err)
	}
	for i, ff := range parts {
		ff.Set("http.multipart.fragments.sequence.number", strconv.Itoa(i+1))
		ff.Set("http.multipart.fragments.total.number", strconv.Itoa(len(parts)))
	}
	return parts, nil
}

func (e *endpoint) readParts(s sdk.Session, r *http.Request, body io.Reader) (parts []sdk.FlowFile, _ error) {
	_, parameters, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if err != nil {
		return nil, err
	}
	body = http.MaxBytesReader(nil, io.NopCloser(body), e.maxFormSize)
	form := multipart.NewReader(body, parameters["boundary"])
	for {
		part, err := form.NextRawPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a wrapped EOF means that the form is cut short
			_, err = io.Copy(io.Discard, body) // gzip's checksum comes last
			return parts, err
		case err != nil:
			return nil, err
		case len(parts) == maxParts:
			return nil, fmt.Errorf("it has over %d parts", maxParts)
		}
		ff := s.Create()
		if err := sdk.Import(ff, part); err != nil {
			return nil, err
		}
		e.describePart(ff, part)
		parts = append(parts, ff)
	}
}

func (e *endpoint) describePart(ff sdk.FlowFile, part *multipart.Part) {
	set := func(name, value string) { ff.Set(name, strings.ToValidUTF8(value, "\uFFFD")) }
	for name, values := range part.Header {
		if name == "Content-Type" {
			set("http.multipart.content.type", values[0])
		}
		if e.dialect == sdk.NiFi1 {
			name = strings.ToLower(name)
		}
		set("http.headers.multipart."+name, values[0])
	}
	set("http.multipart.size", strconv.FormatInt(ff.Size(), 10))
	// Part.FileName would cut off any directories. What cannot be parsed is still in the header's attribute.
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	for _, parameter := range []string{"name", "filename"} {
		if value, ok := disposition[parameter]; ok {
			set("http.multipart."+parameter, value)
		}
	}
}
