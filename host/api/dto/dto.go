// Package dto has the bodies of the REST API. A type with NiFi's name has those of
// NiFi's fields that mean something in Runnel.
//
// One type serves requests and replies. In a request, a nil pointer, slice or map
// leaves a setting as it is, and so does an empty string.
package dto

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Properties are values by name. A nil one is unset.
type Properties map[string]*string

// Descriptors is a map of PropertyDescriptorDTO by name, already encoded, since it is
// most of a large reply and much the same for each component of a type.
type Descriptors struct{ Encoded jsontext.Value }

// MarshalJSON gives the encoded map.
func (d Descriptors) MarshalJSON() ([]byte, error) { return d.Encoded, nil }

// UnmarshalJSON ignores what clients send back.
func (*Descriptors) UnmarshalJSON([]byte) error { return nil }

// JSONSchemaAlias gives the type that it stands for.
func (Descriptors) JSONSchemaAlias() any { return map[string]PropertyDescriptorDTO{} }

// Lenient reads as NiFi does, which takes 5 for "5" and "true" for true.
func Lenient() json.Options {
	return json.JoinOptions(jsontext.AllowDuplicateNames(true), json.WithUnmarshalers(json.JoinUnmarshalers(
		scalar(func(text string) (string, error) { return text, nil }),
		scalar(func(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }),
		scalar(func(text string) (float64, error) {
			number, err := strconv.ParseFloat(text, 64)
			if math.IsNaN(number) || math.IsInf(number, 0) {
				err = strconv.ErrRange
			}
			return number, err
		}),
		scalar(strconv.ParseBool),
	)))
}

func scalar[T any](parse func(string) (T, error)) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into *T) error {
		if kind := decoder.PeekKind(); kind != '"' && kind != '0' && kind != 't' && kind != 'f' {
			return errors.ErrUnsupported
		}
		token, err := decoder.ReadToken()
		if err == nil {
			*into, err = parse(token.String())
		}
		return err
	})
}
