package socket

import "strings"

// syslogMessage has "" for the parts that a message lacks.
type syslogMessage struct{ priority, version, timestamp, host, body string }

// parseSyslog accepts what NiFi does, which is both more and less than the RFCs allow.
func parseSyslog(text string) (m syslogMessage, ok bool) {
	rest := cursor(text)
	if !rest.skip("<") {
		return m, false
	}
	if m.priority = rest.digits(3); m.priority == "" || !rest.skip(">") {
		return m, false
	}
	// The digit after the priority may be a version, or the start of the year.
	for _, versionLength := range [...]int{1, 0} {
		c := rest
		m.version = c.digits(versionLength)
		c.skip(" ")
		if m.readModern(c) || m.readTraditional(c) {
			return m, !strings.ContainsAny(m.body, "\n\r") && (isASCII(m.body) || !strings.ContainsAny(m.body, "\u0085\u2028\u2029"))
		}
	}
	return m, false
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return false
		}
	}
	return true
}

func (m *syslogMessage) readModern(c cursor) bool {
	start := c
	if m.timestamp = ""; c.skip("0000-00-00T00:00:00") {
		if fraction := c; fraction.skip(".") && fraction.digits(6) != "" {
			c = fraction
		}
		_ = c.skip("Z") || c.skip("+00:00") || c.skip("-00:00")
		m.timestamp = c.since(start)
	} else if !c.skip("-") {
		return false
	}
	if !c.skip(" ") {
		return false
	}
	if m.host = c.host(".@-"); m.host == "" && !c.skip("-") || !c.skip(" ") {
		return false
	}
	m.body = string(c)
	return true
}

func (m *syslogMessage) readTraditional(c cursor) bool {
	start := c
	if !c.skip("Aaa ") {
		return false
	}
	if c.skip(" "); c.digits(2) == "" || !c.skip(" 00:00:00") {
		return false
	}
	if m.timestamp = c.since(start); !c.skip(" ") {
		return false
	}
	if m.host = c.host(".@-(|:)"); m.host == "" || !c.skip(" ") {
		return false
	}
	m.body = string(c)
	return true
}

// cursor is the text that is yet to be read.
type cursor string

func (c cursor) since(start cursor) string { return string(start[:len(start)-len(c)]) }

// skip passes text of a shape, in which 0 is any digit, A any capital, a any small
// letter, and a blank any white space.
func (c *cursor) skip(shape string) bool {
	if len(*c) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if !fits((*c)[i], shape[i]) {
			return false
		}
	}
	*c = (*c)[len(shape):]
	return true
}

func fits(b, shape byte) bool {
	switch shape {
	case '0':
		return b-'0' < 10
	case 'A', 'a':
		return b-shape < 26
	case ' ':
		return b == ' ' || '\t' <= b && b <= '\r'
	}
	return b == shape
}

func (c *cursor) digits(most int) string {
	start := *c
	for ; most > 0 && c.skip("0"); most-- { //nolint:revive // the condition does the work
	}
	return c.since(start)
}

// host reads a word, which may hold the further characters after its first.
func (c *cursor) host(further string) string {
	start, n := *c, 0
	for ; n < len(start); n++ {
		if b := start[n]; !fits(b, '0') && !fits(b|0x20, 'a') && b != '_' && (n == 0 || strings.IndexByte(further, b) < 0) {
			break
		}
	}
	*c = start[n:]
	return string(start[:n])
}
