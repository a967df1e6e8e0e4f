package expr

import "strings"

// compiler builds one program.
type compiler struct {
	*Program
	depth int
}

// compileTemplate splits the value into literal text and expressions.
func (c *compiler) compileTemplate() {
	spans := findSpans(c.text, false)
	if len(spans) == 0 {
		c.tail = unescapeConstant(c.text)
		return
	}
	done := 0
	for _, s := range spans {
		expression := c.compileSpan(c.text[s.start:s.end], s.start)
		before := halveLeadingDollars(c.text[done:s.start])
		if expression.isAttribute && strings.Trim(before, "$") != "" {
			before = halveTrailingDollars(before)
		}
		c.parts = append(c.parts, part{before, expression})
		done = s.end
	}
	c.tail = halveLeadingDollars(c.text[done:])
	if len(c.parts) == 1 && c.parts[0].before == "" && c.tail == "" {
		c.whole, c.onlyName = c.parts[0].eval, c.parts[0].name
	}
}

// unescapeConstant leaves $$ alone unless the text has an escaped expression.
func unescapeConstant(text string) string {
	spans := findSpans(text, true)
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		out.WriteString(halveLeadingDollars(text[done:s.start]))
		out.WriteString(halveLeadingDollars(text[s.start:s.end]))
		done = s.end
	}
	return out.String() + halveLeadingDollars(text[done:])
}

// compileString compiles a quoted string, which may hold expressions of its own.
func (c *compiler) compileString(content string, offset int) node {
	spans := findSpans(content, false)
	if len(spans) == 0 {
		return escapedString(content, offset)
	}
	var pieces []node
	done := 0
	for _, s := range spans {
		embedded := c.compileSpan(content[s.start:s.end], offset+1+s.start)
		if before := content[done:s.start]; before != "" {
			if embedded.isAttribute {
				before = halveTrailingDollars(before)
			}
			pieces = append(pieces, c.compileString(before, offset))
		}
		pieces = append(pieces, embedded.as(kindText, embedded.site, c.dialect))
		done = s.end
	}
	if done < len(content) {
		pieces = append(pieces, c.compileString(content[done:], offset))
	}
	if len(pieces) == 1 {
		return pieces[0]
	}
	at := &site{offset: offset}
	return node{site: *at, kind: kindText, eval: func(s scope) value {
		var buffer [128]byte
		out := buffer[:0]
		for i := range pieces {
			piece := pieces[i].eval(s).text
			at.fits(int64(len(out) + len(piece)))
			out = append(out, piece...)
		}
		return text(string(out))
	}}
}

func escapedString(content string, offset int) node {
	var out strings.Builder
	done := 0
	for _, s := range findSpans(content, true) {
		out.WriteString(unescapeBackslashes(content[done:s.start]))
		out.WriteString(unescapeBackslashes(halveDollarsBeforeBraces(content[s.start:s.end])))
		done = s.end
	}
	return constant(text(out.String()+unescapeBackslashes(content[done:])), kindText, offset)
}

// unescapeBackslashes is the second of NiFi's two passes over a quoted string;
// the lexer makes the first.
func unescapeBackslashes(content string) string {
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(content, `\`)
		out.WriteString(before)
		if after == "" {
			return out.String()
		}
		if i := strings.IndexByte(`nr\`, after[0]); i >= 0 {
			out.WriteByte("\n\r\\"[i])
		} else {
			out.WriteString(`\` + after[:1])
		}
		content = after[1:]
	}
}
