package web

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// requestTemplate says how a FlowFile becomes a request.
type requestTemplate struct {
	method, url, agent sdk.Value
	constantURL        *url.URL
	date               bool
	fixed              httpclient.Header
	headers            []sdk.Value
	// attributes chooses those that are sent as headers, unless they are unsent.
	attributes *javaregex.Regexp
	unsent     []string

	contentType, formName                                sdk.Value
	fields                                               []sdk.Value
	sendContent, sendFilename, chunked, gzip, sizedParts bool
}

// evaluation reads properties for one FlowFile, which may be nil, and keeps the first error.
type evaluation struct {
	ff  sdk.FlowFile
	err error
}

func (e *evaluation) exact(value sdk.Value) string {
	text, err := value.Eval(e.ff)
	e.err = cmp.Or(e.err, err)
	return text
}

func (e *evaluation) trimmed(value sdk.Value) string { return strings.TrimSpace(e.exact(value)) }

func (t *requestTemplate) methodFor(e *evaluation) string {
	return strings.ToUpper(e.trimmed(t.method))
}

func hasBody(method string) bool {
	return method == http.MethodPost || method == http.MethodPut || method == http.MethodPatch
}

// build also gives the URL as it may be shown.
func (t *requestTemplate) build(ff sdk.FlowFile, x *exchange) (r httpclient.Request, shown string, err error) {
	e := &evaluation{ff: ff}
	shown = httpclient.WithoutAccount(e.trimmed(t.url))
	r = httpclient.Request{Method: t.methodFor(e), URL: t.constantURL, Header: t.header(e)}
	if r.URL == nil {
		r.URL, err = httpclient.ParseURL(shown)
	}
	if (httpclient.Field{Name: r.Method}).Check() != nil {
		err = httpclient.BadRequestError("the HTTP Method is empty, or not one word")
	}
	if err == nil && hasBody(r.Method) {
		err = t.addBody(&r, e, x)
	}
	return r, shown, cmp.Or(e.err, err)
}

func (t *requestTemplate) header(e *evaluation) httpclient.Header {
	header := append(make(httpclient.Header, 0, 6+len(t.headers)), t.fixed...)
	add := func(name, value string) { header = append(header, httpclient.Field{Name: name, Value: value}) }
	add("User-Agent", e.trimmed(t.agent))
	if t.date {
		add("Date", time.Now().UTC().Format(http.TimeFormat))
	}
	for _, value := range t.headers {
		add(value.Name, e.exact(value))
	}
	if t.attributes == nil || e.ff == nil {
		return header
	}
	for name, value := range e.ff.Attributes() {
		name = strings.TrimSpace(name)
		matches, err := t.attributes.Matches(name)
		if e.err = cmp.Or(e.err, err); matches && !slices.Contains(t.unsent, name) {
			add(name, strings.TrimSpace(value))
		}
	}
	return header
}

var mediaTypeSyntax = regexp.MustCompile("^[\\w!#$%&'*+.^`{|}~-]+/[\\w!#$%&'*+.^`{|}~-]+(;[ -~]*)?$")

func (t *requestTemplate) addBody(r *httpclient.Request, e *evaluation, x *exchange) (err error) {
	body, mediaType := payload{chunked: t.chunked && t.sendContent}, ""
	if t.sendContent {
		body.content, body.size = x.share(e.ff.Reader()), e.ff.Size()
		if mediaType = cmp.Or(e.trimmed(t.contentType), "application/octet-stream"); !mediaTypeSyntax.MatchString(mediaType) {
			mediaType = ""
		}
	}
	if name := e.exact(t.formName); name != "" || t.fields != nil {
		form := newForm(t.sizedParts)
		for _, field := range t.fields {
			form.addField(strings.TrimPrefix(field.Name, formPrefix), e.exact(field))
		}
		if t.sendContent {
			var filename *string
			if t.sendFilename {
				filename = new(e.ff.Get(sdk.Filename))
			}
			form.addContent(name, filename, mediaType, body.size)
		}
		mediaType = form.finish(&body)
	}
	if mediaType != "" {
		r.Header = r.Header.With("Content-Type", mediaType)
	}
	if body.gzip = t.gzip && (t.sendContent || t.fields != nil); body.gzip {
		r.Header = r.Header.With("Content-Encoding", "gzip")
	}
	x.wait(func() { r.Body, err = body.prepare() })
	return err
}
