package httpclient

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// Field is one header line.
type Field struct{ Name, Value string }

// Header keeps names as they are spelled, since they become attributes' names.
// Its methods match names in any letter case, and never change it.
type Header []Field

// Get gives the last value of a name, or "".
func (h Header) Get(name string) string {
	for _, f := range slices.Backward(h) {
		if strings.EqualFold(f.Name, name) {
			return f.Value
		}
	}
	return ""
}

// With gives a header in which name has this value alone.
func (h Header) With(name, value string) Header { return append(h.Without(name), Field{name, value}) }

// Without gives a header that lacks the names.
func (h Header) Without(names ...string) Header {
	return slices.DeleteFunc(slices.Clone(h), func(f Field) bool { return f.among(names) })
}

func (h Header) only(names ...string) Header {
	return slices.DeleteFunc(slices.Clone(h), func(f Field) bool { return !f.among(names) })
}

func (f Field) among(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, f.Name) })
}

// Joined gives each name once, in its first spelling, with commas between its values.
func (h Header) Joined() Header {
	joined, values := make(Header, 0, len(h)), h.canonical()
	for _, f := range h {
		if name := http.CanonicalHeaderKey(f.Name); values[name] != nil {
			joined = append(joined, Field{f.Name, strings.Join(values[name], ", ")})
			delete(values, name)
		}
	}
	return joined
}

func (h Header) canonical() http.Header {
	all := make(http.Header, len(h))
	for _, f := range h {
		all.Add(f.Name, f.Value)
	}
	return all
}

// BadRequestError says why a request cannot be made of what was given.
type BadRequestError string

func (e BadRequestError) Error() string { return string(e) }

// Check refuses a field that is not printable ASCII, without quoting its value.
func (f Field) Check() error {
	if !httpguts.ValidHeaderFieldName(f.Name) {
		return BadRequestError(fmt.Sprintf("%q cannot be the name of a header", f.Name))
	}
	if strings.ContainsFunc(f.Value, func(r rune) bool { return r < ' ' && r != '\t' || r > '~' }) {
		return BadRequestError(fmt.Sprintf("the header %s has a line break, or another character that is not printable ASCII", f.Name))
	}
	return nil
}

// copyTo keeps the spelling of all but the names that net/http acts on.
func (h Header) copyTo(request *http.Request) error {
	request.Header = make(http.Header, len(h)+1)
	var agents []string
	for _, f := range h {
		if err := f.Check(); err != nil {
			return err
		}
		switch name := http.CanonicalHeaderKey(f.Name); name {
		case "Content-Length", "Transfer-Encoding", "Trailer": // these follow from the body
		case "Host":
			request.Host = f.Value
		case "User-Agent":
			agents = append(agents, f.Value)
		case "Connection", "Expect", "Upgrade":
			request.Header[name] = append(request.Header[name], f.Value)
		default:
			request.Header[f.Name] = append(request.Header[f.Name], f.Value)
		}
	}
	request.Header["User-Agent"] = []string{strings.TrimSpace(strings.Join(agents, " "))}
	return nil
}
