package http

import "net/textproto"

// Header is a request's or a response's fields. Its methods ignore a name's case.
type Header map[string][]string

// Get gives a field's first value, or "".
func (h Header) Get(name string) string { return textproto.MIMEHeader(h).Get(name) }

// Values gives all of a field's values.
func (h Header) Values(name string) []string { return textproto.MIMEHeader(h).Values(name) }

// Set replaces a field's values.
func (h Header) Set(name, value string) { textproto.MIMEHeader(h).Set(name, value) }

// Add adds a value to a field.
func (h Header) Add(name, value string) { textproto.MIMEHeader(h).Add(name, value) }

func (h Header) all(yield func(name, value string) bool) {
	for name, values := range h {
		for _, value := range values {
			if !yield(name, value) {
				return
			}
		}
	}
}
