package web

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"mime"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

func requestAttributes() []sdk.Attribute {
	return []sdk.Attribute{
		{Name: contextID, Description: "What HandleHttpResponse finds the request by."},
		{Name: "mime.type", Description: "The Content-Type."},
		{Name: "http.character.encoding", Description: "The charset that it names."},
		{Name: "http.method", Description: "Such as GET."},
		{Name: "http.protocol", Description: "Such as HTTP/1.1."},
		{Name: "http.request.uri", Description: "The path, as it was sent."},
		{Name: "http.request.url", Description: "The URL, without the query."},
		{Name: "http.servlet.path", Description: "In 2.x flows, the path, decoded."},
		{Name: "http.query.string", Description: "The query, decoded."},
		{Name: "http.query.param.NAME", Description: "The last value of each of its fields."},
		{Name: "http.param.NAME", Description: "The first value of each field in Parameters to Attributes."},
		{Name: "http.headers.NAME", Description: "Each header."},
		{Name: "http.cookie.NAME.value", Description: "Each cookie."},
		{Name: "http.locale", Description: "The language that the client prefers."},
		{Name: "http.server.name", Description: "The host that was asked for, with http.server.port."},
		{Name: "http.local.addr", Description: "The server's address, as is http.local.name."},
		{Name: "http.remote.addr", Description: "The client's address, as is http.remote.host."},
		{Name: "http.subject.dn", Description: "The subject of the client's certificate, with http.issuer.dn."},
		{Name: "http.certificate.sans.N.name", Description: "Its alternative names, each with a nameType."},
	}
}

// requestFacts is what the head of a request tells.
type requestFacts struct {
	attributes []header
	charset    string
	// urlEncoded says that the body is a form in the syntax of a query.
	urlEncoded bool
}

func (f *requestFacts) add(name, value string) {
	f.attributes = append(f.attributes, header{name, value})
}

func (h *requestHandler) describe(r *http.Request, id string) (*requestFacts, error) {
	f := &requestFacts{attributes: make([]header, 0, 24+len(r.Header)), charset: h.charset}
	f.add(contextID, id)
	h.describeTarget(f, r)
	f.add("http.locale", localeOf(r.Header.Get("Accept-Language")))
	if mediaType := r.Header.Get("Content-Type"); mediaType != "" {
		f.add("mime.type", headerText(mediaType))
		f.urlEncoded = strings.HasPrefix(strings.ToLower(mediaType), "application/x-www-form-urlencoded")
		if named := h.charsetOf(mediaType); named != "" {
			f.add("http.character.encoding", named)
			f.charset = named
		}
	}
	h.eachHeader(r, func(name, value string) { f.add("http.headers."+name, value) })
	for _, cookie := range r.Cookies() {
		prefix := "http.cookie." + cookie.Name
		f.add(prefix+".value", cookie.Value)
		f.add(prefix+".max.age", "-1")
		if f.add(prefix+".secure", "false"); h.dialect == sdk.NiFi1 {
			f.add(prefix+".version", "0")
		}
	}
	if r.TLS != nil && len(r.TLS.PeerCertificates) > 0 {
		h.describeCertificate(f, r.TLS.PeerCertificates[0])
	}
	if r.URL.RawQuery == "" && !r.URL.ForceQuery {
		return f, nil
	}
	query, err := f.unescape(r.URL.RawQuery)
	if err != nil {
		return nil, fmt.Errorf("the query cannot be read: %w", err)
	}
	f.add("http.query.string", query)
	f.eachField(r.URL.RawQuery, func(name, value string) {
		f.add("http.query.param."+name, value)
		h.addParameter(f, name, value)
	})
	return f, nil
}

func (h *requestHandler) describeTarget(f *requestFacts, r *http.Request) {
	scheme, usualPort := "http://", "80"
	if r.TLS != nil {
		scheme, usualPort = "https://", "443"
	}
	local, localPort := splitHost(r.Context().Value(http.LocalAddrContextKey).(net.Addr).String())
	remote, _ := splitHost(r.RemoteAddr)
	name, port := splitHost(r.Host)
	if name == "" {
		name, port = local, localPort
	}
	authority := name
	if port = cmp.Or(port, usualPort); port != usualPort {
		authority += ":" + port
	}
	path, _, _ := strings.Cut(r.RequestURI, "?")
	if !strings.HasPrefix(path, "/") {
		path = r.URL.EscapedPath()
	}
	path = strings.ToValidUTF8(path, "\uFFFD")
	f.attributes = append(f.attributes, []header{
		{"http.method", r.Method}, {"http.protocol", r.Proto}, {"http.request.uri", path}, {"http.request.url", scheme + authority + path},
		{"http.local.addr", local}, {"http.local.name", local}, {"http.remote.addr", remote}, {"http.remote.host", remote},
		{"http.server.name", name}, {"http.server.port", port},
	}...)
	if h.dialect == sdk.NiFi1 {
		f.add("http.servlet.path", "")
	} else {
		f.add("http.servlet.path", strings.ToValidUTF8(tidyPath(r.URL), "\uFFFD"))
		f.add("http.context.path", "")
		f.add("http.dispatcher.type", "REQUEST")
	}
}

// splitHost leaves an IPv6 address in its brackets.
func splitHost(address string) (host, port string) {
	if i := strings.LastIndexByte(address, ':'); i > strings.LastIndexByte(address, ']') {
		return address[:i], address[i+1:]
	}
	return address, ""
}

func (h *requestHandler) charsetOf(mediaType string) (name string) {
	if strings.Contains(mediaType, ";") {
		_, parameters, _ := mime.ParseMediaType(mediaType)
		name = parameters["charset"]
	} else if strings.EqualFold(mediaType, "application/json") {
		return "UTF-8"
	}
	if h.dialect == sdk.NiFi1 {
		return strings.ToLower(name)
	}
	return strings.ToUpper(name)
}

func localeOf(accepted string) string {
	if accepted == "" {
		return "en"
	}
	tags, _, _ := language.ParseAcceptLanguage(accepted)
	if len(tags) == 0 {
		return "en"
	}
	return strings.Replace(tags[0].String(), "-", "_", 1)
}

func (h *requestHandler) describeCertificate(f *requestFacts, c *x509.Certificate) {
	f.add("http.subject.dn", tlscontext.Name(c.RawSubject, h.security.style))
	f.add("http.issuer.dn", tlscontext.Name(c.RawIssuer, h.security.style))
	count := 0
	add := func(kind, name string) {
		f.add(fmt.Sprintf("http.certificate.sans.%d.nameType", count), kind)
		f.add(fmt.Sprintf("http.certificate.sans.%d.name", count), name)
		count++
	}
	for _, name := range c.DNSNames {
		add("dNSName", name)
	}
	for _, name := range c.EmailAddresses {
		add("rfc822Name", name)
	}
	for _, address := range c.IPAddresses {
		add("iPAddress", address.String())
	}
	for _, uri := range c.URIs {
		add("uniformResourceIdentifier", uri.String())
	}
}

func (f *requestFacts) unescape(text string) (string, error) {
	text, err := url.QueryUnescape(text)
	if err != nil || strings.EqualFold(f.charset, "UTF-8") && utf8.ValidString(text) {
		return text, err
	}
	encoding, err := charset.Lookup(f.charset)
	if err != nil {
		return "", err
	}
	return encoding.NewDecoder().String(text)
}

// eachField passes over fields that cannot be decoded.
func (f *requestFacts) eachField(query string, visit func(name, value string)) {
	for field := range strings.SplitSeq(strings.TrimRight(query, "&"), "&") {
		name, value, _ := strings.Cut(field, "=")
		name, nameErr := f.unescape(name)
		if value, err := f.unescape(value); cmp.Or(nameErr, err) == nil {
			visit(name, value)
		}
	}
}

func (h *requestHandler) addParameter(f *requestFacts, name, value string) {
	if slices.Contains(h.parameters, name) && !slices.ContainsFunc(f.attributes, func(a header) bool { return a.name == "http.param."+name }) {
		f.add("http.param."+name, value)
	}
}

// addFields finds the wanted parameters in a form.
func (h *requestHandler) addFields(f *requestFacts, files []sdk.FlowFile) error {
	const maxFields = 200_000
	if h.parameters == nil {
		return nil
	}
	for _, ff := range files {
		name, isPart := ff.Lookup("http.multipart.name")
		_, isFile := ff.Lookup("http.multipart.filename")
		if wanted := f.urlEncoded || isPart && !isFile && slices.Contains(h.parameters, name); !wanted || !isPart && ff.Size() > maxFields {
			continue
		}
		content, err := ff.Bytes(maxFields)
		switch {
		case err != nil:
			return fmt.Errorf("a form's fields cannot become attributes: %w", err)
		case isPart:
			h.addParameter(f, name, decode(content, ff.Get("http.multipart.content.type")))
		default:
			f.eachField(string(content), func(name, value string) { h.addParameter(f, name, value) })
		}
	}
	return nil
}
