package expr

import (
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// The punctuation that each part of a URI may hold unescaped, by RFC 2396.
const (
	userInfoMarks = "_-!.~'()*;:&=+$,"
	pathMarks     = userInfoMarks + "@/"
	queryMarks    = pathMarks + "?[]"
)

var (
	uriParts = regexp.MustCompile(`^(?:([^:/?#]*):)?(?://([^/?#]*))?((?s).*)$`)
	scheme   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*$`)
	server   = regexp.MustCompile(`^(?:[^@]*@)?(\[.*\]|[^:]+)(?::\d*)?$`)
	// The last of several labels must start with a letter.
	hostName = regexp.MustCompile(`^(?i:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?|(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z](?:[a-z0-9-]*[a-z0-9])?)\.?$`)
)

// getURI takes a scheme, user, host, port, path, query and fragment.
func getURI(c *call) evaluator {
	return func(s scope) value {
		var args [7]value
		for i := range args {
			args[i] = c.args[i].eval(s)
		}
		port, err := strconv.ParseInt(args[3].text, 10, 32)
		if err != nil {
			c.fail("the port %.80q is not a number; use -1 for none", args[3].text)
		}
		if path := args[4].text; !args[0].isNull() && path != "" && path[0] != '/' {
			c.fail("the path must start with /")
		}
		uri := surround("", args[0], ":")
		if host := args[2].text; !args[2].isNull() {
			if strings.Contains(host, ":") && !strings.HasPrefix(host, "[") && !strings.HasSuffix(host, "]") {
				host = "[" + host + "]"
			}
			uri += "//" + surround("", quoteURI(args[1], userInfoMarks), "@") + host
			if port != -1 {
				uri += ":" + strconv.FormatInt(port, 10)
			}
		}
		uri += quoteURI(args[4], pathMarks).text + surround("?", quoteURI(args[5], queryMarks), "") + surround("#", quoteURI(args[6], queryMarks), "")
		c.fits(int64(len(uri)))
		c.checkURI(uri)
		return text(uri)
	}
}

func surround(before string, v value, after string) string {
	if v.isNull() {
		return ""
	}
	return before + v.text + after
}

func quoteURI(v value, marks string) value {
	var out strings.Builder
	for _, r := range v.text {
		if r > unicode.MaxASCII && !unicode.In(r, unicode.Z, unicode.Cc) || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(marks, r) {
			out.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&out, "%%%02X", b)
		}
	}
	v.text = out.String()
	return v
}

func (c *call) checkURI(uri string) {
	m := uriParts.FindStringSubmatch(uri)
	hasScheme := strings.HasPrefix(uri, m[1]+":")
	switch {
	case hasScheme && !scheme.MatchString(m[1]):
		c.fail("%.80q is not a valid scheme", m[1])
	case m[2] == "" && (m[3] == "" && uri != "" || strings.HasPrefix(uri, m[1]+":#")):
		c.fail("the URI needs a host or a path")
	case m[2] != "" && !isServer(m[2]):
		c.fail("the host or port is not valid")
	}
}

func isServer(authority string) bool {
	m := server.FindStringSubmatch(authority)
	if m == nil {
		return false
	}
	address, err := netip.ParseAddr(strings.Trim(m[1], "[]"))
	return err == nil && address.Is6() == (m[1][0] == '[') || hostName.MatchString(m[1])
}
