package flowyaml

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The library's emitter gives up on a block of text at the first trailing blank or
// emoji, which turns most real scripts and queries into one quoted line. This one
// writes strings, []any and these types:
type (
	mapping []member
	member  struct {
		key   string
		value any
	}
	// bare is a number, boolean or null.
	bare string
	// quoted is text that must not be taken for one of those.
	quoted string
	// inline is a collection on one line.
	inline struct{ value any }
	// commented is an inline value with a remark after it.
	commented struct {
		value  inline
		remark string
	}
)

// maxSimpleKey keeps a key, even when escaped, within YAML's 1,024 characters.
const maxSimpleKey = 200

func (m mapping) with(key string, value any) mapping { return append(m, member{key, value}) }

// withAny adds a value unless it is nil or an empty collection.
func (m mapping) withAny(key string, value any) mapping {
	if value == nil || isEmpty(value) {
		return m
	}
	return m.with(key, value)
}

func (m mapping) without(key string) mapping {
	return slices.DeleteFunc(m, func(item member) bool { return item.key == key })
}

func isEmpty(value any) bool {
	members, isMapping := value.(mapping)
	items, isList := value.([]any)
	return (isMapping || isList) && len(members)+len(items) == 0
}

func emit(w io.Writer, document mapping) error {
	if len(document) == 0 {
		document = document.with("name", DefaultFlowName)
	}
	e := emitter{Writer: bufio.NewWriterSize(w, 64<<10)}
	e.mapping(document, "", "")
	if e.err != nil {
		return e.err
	}
	return e.Flush()
}

type emitter struct {
	*bufio.Writer
	err error
}

func (e *emitter) write(parts ...string) {
	for _, part := range parts {
		_, _ = e.WriteString(part) // Flush reports it
	}
}

// mapping starts its first line with lead, and the others with indent.
func (e *emitter) mapping(members mapping, lead, indent string) {
	for _, m := range members {
		e.write(lead)
		if lead = indent; len(m.key) > maxSimpleKey {
			e.write("? ", e.quote(m.key), "\n", indent)
		} else {
			e.scalar(m.key, false)
		}
		e.write(":")
		e.block(m.value, indent+"  ")
	}
}

// block writes what follows a ":" or a "-", to the end of its last line.
func (e *emitter) block(value any, indent string) {
	if isEmpty(value) {
		value = inline{value}
	}
	switch value := value.(type) {
	case mapping:
		e.write("\n")
		e.mapping(value, indent, indent)
	case []any:
		e.write("\n")
		for _, item := range value {
			e.write(indent, "-")
			if members, ok := item.(mapping); ok && len(members) > 0 {
				e.mapping(members, " ", indent+"  ")
			} else {
				e.block(item, indent+"  ")
			}
		}
	case commented:
		e.write(" ")
		e.inline(value.value)
		remark := e.quote(value.remark)
		e.write(" # ", remark[1:len(remark)-1], "\n")
	case string:
		if isBlock(value) {
			e.literal(value, indent)
			return
		}
		e.write(" ")
		e.scalar(value, false)
		e.write("\n")
	default:
		e.write(" ")
		e.inline(value)
		e.write("\n")
	}
}

func (e *emitter) literal(text, indent string) {
	e.write(" |")
	if strings.IndexByte(" \t\n", text[0]) >= 0 {
		e.write("2")
	}
	body, ended := strings.CutSuffix(text, "\n")
	if !ended {
		e.write("-")
	} else if strings.HasSuffix(body, "\n") {
		e.write("+")
	}
	e.write("\n")
	for line := range strings.SplitSeq(body, "\n") {
		if line != "" {
			e.write(indent, line)
		}
		e.write("\n")
	}
}

func (e *emitter) inline(value any) {
	switch value := value.(type) {
	case inline:
		e.inline(value.value)
	case commented:
		e.inline(value.value)
	case mapping:
		e.write("{")
		for i, m := range value {
			if i > 0 {
				e.write(", ")
			}
			if len(m.key) > maxSimpleKey {
				e.write("? ")
			}
			e.scalar(m.key, true)
			e.write(": ")
			e.inline(m.value)
		}
		e.write("}")
	case []any:
		e.write("[")
		for i, item := range value {
			if i > 0 {
				e.write(", ")
			}
			e.inline(item)
		}
		e.write("]")
	case bare:
		e.write(string(value))
	case quoted:
		e.write(e.quote(string(value)))
	case string:
		e.scalar(value, true)
	default:
		e.err = fmt.Errorf("a setting of type %T cannot be written", value)
	}
}

func (e *emitter) scalar(text string, inCollection bool) {
	switch {
	case !isPrintable(text, ""):
		e.write(e.quote(text))
	case isPlain(text, inCollection):
		e.write(text)
	case strings.ContainsAny(text, `"\`):
		e.write("'", strings.ReplaceAll(text, "'", "''"), "'")
	default:
		e.write(`"`, text, `"`)
	}
}

// quote relies on YAML knowing every escape that Go writes for valid UTF-8.
func (e *emitter) quote(text string) string {
	if !utf8.ValidString(text) {
		e.err = fmt.Errorf("the flow holds text that is not UTF-8")
	}
	return strconv.Quote(text)
}

func isPrintable(text, alsoAllowed string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || !unicode.IsPrint(r) && !strings.ContainsRune(alsoAllowed, r)
	})
}

func isBlock(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimSpace(text) != "" && isPrintable(text, "\n\t")
}

func isPlain(text string, inCollection bool) bool {
	switch text {
	case "", "~", "null", "Null", "NULL", "<<":
		return false
	}
	if strings.IndexByte("?:,[]{}#&*!|>'\"%@` ", text[0]) >= 0 || strings.IndexByte(": ", text[len(text)-1]) >= 0 {
		return false
	}
	if text[0] == '-' && (len(text) == 1 || text[1] == ' ' || text[1] == '-') || strings.HasPrefix(text, "...") {
		return false
	}
	if inCollection && strings.ContainsAny(text, ",[]{}?:") {
		return false
	}
	return !strings.Contains(text, ": ") && !strings.Contains(text, " #")
}
