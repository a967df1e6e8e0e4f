package httpclient

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
)

const errURL = BadRequestError("the URL must start with http:// or https://, and have a valid host and port")

// ParseURL reads a URL as leniently as a browser does. It drops any user and password.
func ParseURL(text string) (*url.URL, error) { return resolve(&url.URL{}, text) }

func resolve(base *url.URL, text string) (*url.URL, error) {
	text, fragment, _ := strings.Cut(WithoutAccount(strings.TrimSpace(text)), "#")
	text, query, hasQuery := strings.Cut(text, "?")
	reference, err := url.Parse(Escape(strings.ReplaceAll(text, `\`, "/"), "\"<>^`{}|%"))
	if err != nil {
		return nil, errURL
	}
	reference.RawQuery, reference.ForceQuery, reference.Fragment = Escape(query, `"'<>`), hasQuery && query == "", fragment
	u := base.ResolveReference(reference)
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	if _, err := strconv.ParseUint(cmp.Or(u.Port(), "1"), 10, 16); err != nil || usualPort == "" || u.Hostname() == "" {
		return nil, errURL
	}
	u.User, u.Host, u.Path = nil, strings.TrimSuffix(strings.ToLower(u.Host), usualPort), cmp.Or(u.Path, "/")
	return u, nil
}

// WithoutAccount gives a URL as it was written, less any user and password.
func WithoutAccount(text string) string {
	scheme, rest, found := strings.Cut(text, "://")
	if !found || strings.ContainsAny(scheme, "/?#") {
		return text
	}
	end := strings.IndexAny(rest+"/", `/\?#`)
	if at := strings.LastIndexByte(rest[:end], '@'); at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return text
}

// Escape drops tabs and line breaks, and encodes the unsafe bytes and those that
// are not visible ASCII. Escapes that are there already stay.
func Escape(text, unsafe string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\t' || c == '\n' || c == '\r' || c == '\f':
		case c == '%' && startsWithHexPair(text[i+1:]), c > ' ' && c <= '~' && strings.IndexByte(unsafe, c) < 0:
			out = append(out, c)
		default:
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(out)
}

func startsWithHexPair(text string) bool {
	return len(text) >= 2 && strings.Trim(text[:2], "0123456789abcdefABCDEF") == ""
}
