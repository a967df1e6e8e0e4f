package jsontree

import (
	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// AppendJSON adds v to dst as Jackson writes it, without blanks.
func (a *Arena) AppendJSON(dst []byte, v Value) []byte { return a.appendJSON(dst, v, 0) }

func (a *Arena) appendJSON(dst []byte, v Value, depth int) []byte {
	start := len(dst)
	switch {
	case v.IsNil():
		dst = append(dst, "null"...)
	case v.Kind == String, v.Kind == Double && v.Text[len(v.Text)-1] > '9': // JSON has no NaN or Infinity
		dst = javatext.AppendQuoted(dst, v.Text)
	case !v.IsContainer():
		dst = append(dst, v.Text...)
	case v.box.source.Kind() != jsonpath.Undefined:
		dst = v.box.source.AppendJSON(dst)
	default:
		return a.appendMembers(dst, v, depth)
	}
	a.Spend(len(dst) - start)
	return dst
}

func (a *Arena) appendMembers(dst []byte, v Value, depth int) []byte {
	CheckDepth(depth)
	a.Spend(2)
	brackets := "[]"
	if v.Kind == Object {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for i := range v.box.members {
		m := &v.box.members[i]
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.Kind == Object {
			a.Spend(len(m.Key))
			dst = append(javatext.AppendQuoted(dst, m.Key), ':')
		}
		dst = a.appendJSON(dst, m.Value, depth+1)
	}
	return append(dst, brackets[1])
}

// ToString is Java's toString, which writes an object as {a=1, b=[2, 3]}.
func (a *Arena) ToString(v Value) string {
	if v.IsNil() || v.IsContainer() {
		return string(a.appendString(nil, v, 0))
	}
	return v.Text
}

func (a *Arena) appendString(dst []byte, v Value, depth int) []byte {
	CheckDepth(depth)
	a.Spend(len(v.Text) + 4)
	brackets := "[]"
	switch v.Kind {
	case Absent, Null:
		return append(dst, "null"...)
	case Object:
		brackets = "{}"
	case Array:
	default:
		return append(dst, v.Text...)
	}
	dst = append(dst, brackets[0])
	for i, m := range v.Members() {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if v.Kind == Object {
			a.Spend(len(m.Key))
			dst = append(append(dst, m.Key...), '=')
		}
		dst = a.appendString(dst, m.Value, depth+1)
	}
	return append(dst, brackets[1])
}
