package jsonpath

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
)

// documents only recycles memory; no result depends on what it holds.
var documents = sync.Pool{New: func() any { return new(Document) }}

const keptTokens = 1 << 16

func withDocument(json string, use func(*Document) (string, error)) (result string, err error) {
	doc := documents.Get().(*Document)
	if err = doc.Load(json); err == nil {
		result, err = use(doc)
	}
	if doc.text = ""; cap(doc.tokens) <= keptTokens {
		documents.Put(doc)
	}
	return result, err
}

// onlyLimits drops the errors that NiFi's functions answer with "". Giving up at a limit is not an answer.
func onlyLimits(err error) error {
	if errors.Is(err, errTooCostly) || errors.Is(err, javaregex.ErrTooCostly) {
		return err
	}
	return nil
}

// IsJSON is the isJson function: text must be an array or object.
func IsJSON(text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
	if first, last := byteAt(text, 0), byteAt(text, len(text)-1); (first != '[' || last != ']') && (first != '{' || last != '}') {
		return false
	}
	_, err := withDocument(text, func(*Document) (string, error) { return "", nil })
	return err == nil
}

// Eval is the jsonPath function. An array of one element gives that element; null, or a path that
// does not apply, gives "". It fails only on invalid JSON or at a limit. The result may share json's memory.
func (p *Path) Eval(json string) (string, error) {
	return withDocument(json, func(doc *Document) (string, error) {
		v, err := p.Read(doc)
		if err != nil {
			return "", onlyLimits(err)
		}
		for v.kind == Array && v.Len() == 1 {
			v = v.element(0)
		}
		if v.kind == Null {
			return "", nil
		}
		return v.Text(), nil
	})
}

// Set is the jsonPathSet function. The value is nil, a string, bool, int, int64, float64 or time.Time.
// As in NiFi, a path that is not found leaves the document as it is, and an impossible edit gives "".
func (p *Path) Set(json string, value any) (string, error) {
	encoded, err := encode(value)
	if err != nil {
		return "", err
	}
	return p.edit(json, setting(encoded), true)
}

// Add is the jsonPathAdd function, which appends to arrays; see Set.
func (p *Path) Add(json string, value any) (string, error) {
	encoded, err := encode(value)
	if err != nil {
		return "", err
	}
	return p.edit(json, inserting(Array, "", encoded), true)
}

// Put is the jsonPathPut function, which sets a key in objects. Unlike Set, it gives "" for a path that is not found.
func (p *Path) Put(json, key string, value any) (string, error) {
	encoded, err := encode(value)
	if err != nil {
		return "", err
	}
	return p.edit(json, inserting(Object, key, encoded), false)
}

// Delete is the jsonPathDelete function; see Set.
func (p *Path) Delete(json string) (string, error) { return p.edit(json, deleting, true) }

func (p *Path) edit(json string, apply change, keepIfMissing bool) (string, error) {
	return withDocument(json, func(doc *Document) (string, error) {
		changes, err := p.edits(doc, apply)
		if err != nil && (!keepIfMissing || !errors.Is(err, ErrNotFound)) {
			return "", onlyLimits(err)
		}
		return string(appendValue(make([]byte, 0, len(json)+64), doc.Root(), changes)), nil
	})
}

func encode(value any) (string, error) {
	switch v := value.(type) {
	case nil:
		return "null", nil
	case string:
		return string(javatext.AppendQuoted(nil, v)), nil
	case bool, int, int64:
		return fmt.Sprint(v), nil
	case float64:
		return string(appendJSONDouble(nil, v)), nil
	case time.Time:
		return strconv.FormatInt(v.UnixMilli(), 10), nil
	}
	return "", fmt.Errorf("a %T cannot be written as JSON", value)
}
