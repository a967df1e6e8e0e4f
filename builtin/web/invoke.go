package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// invocation is one request and its answer.
type invocation struct {
	*invoker
	*exchange
	session sdk.Session
	// input is nil for a source's request, and output until a response is kept.
	input, output sdk.FlowFile
	method, url   string
}

func (p *invoker) Trigger(ctx context.Context, s sdk.Session) error {
	v := &invocation{invoker: p, session: s, input: s.Next()}
	scheduled := v.input == nil
	if scheduled {
		if !s.IsSource() || hasBody(p.requests.methodFor(&evaluation{})) {
			return nil
		}
		if p.bodyAttribute.IsSet {
			v.input = s.Create()
		}
	}
	v.exchange = beginExchange()
	status, err := v.invoke(ctx)
	fault := v.fault
	v.end()
	switch {
	case fault != nil:
		return fault
	case err == nil:
		v.route(status)
	case v.input == nil || ctx.Err() != nil:
		return err
	default:
		v.fail(err)
	}
	if scheduled && (err != nil || status/100 != 2) {
		s.Yield()
	}
	s.Settle()
	return nil
}

func (v *invocation) invoke(ctx context.Context) (status int, err error) {
	request, shown, err := v.requests.build(v.input, v.exchange)
	if err != nil {
		return 0, err
	}
	v.method, v.url = request.Method, shown
	var token string
	if v.tokens != nil {
		if token, err = v.tokens.Token(ctx); err != nil {
			return 0, err
		}
		request.Header = request.Header.With("Authorization", "Bearer "+token)
	}
	if request.Body != nil {
		v.session.Report(v.input, sdk.Event{Type: sdk.Send, TransitURI: v.url})
	}
	began := time.Now()
	response, body, err := v.send(ctx, v.client, request)
	if err != nil {
		return 0, err
	}
	defer v.wait(response.Close)
	if v.renewIfRefused && response.Status == http.StatusUnauthorized {
		v.tokens.Reject(token)
	}
	if err = v.receive(response, body, time.Since(began)); err == nil && response.Status/100 == 2 {
		v.wait(func() { err = response.Delivered() })
	}
	return response.Status, err
}

func (v *invocation) receive(r *httpclient.Response, body io.Reader, took time.Duration) error {
	facts := httpclient.Header{
		{Name: statusCode, Value: strconv.Itoa(r.Status)}, {Name: statusMessage, Value: r.Message},
		{Name: requestURL, Value: v.url}, {Name: responseURL, Value: r.URL.String()},
		{Name: requestDuration, Value: strconv.FormatInt(took.Milliseconds(), 10)}, {Name: transactionID, Value: uuid.NewString()},
	}
	setAll(v.input, "", facts)
	succeeded, e := r.Status/100 == 2, &evaluation{ff: v.input}
	var start []byte
	var err error
	toAttribute := v.input != nil && !v.ignoreBody && (!succeeded || v.bodyAttribute.IsSet)
	if toAttribute {
		if start, err = io.ReadAll(io.LimitReader(body, v.attributeSize)); err != nil {
			return err
		}
		body = io.MultiReader(bytes.NewReader(start), body)
	}
	if succeeded && !v.bodyAttribute.IsSet || v.alwaysRespond {
		if err := v.keep(r, body, facts); err != nil {
			return err
		}
	}
	if toAttribute {
		v.input.Set(cmp.Or(e.exact(v.bodyAttribute), responseBody), decode(start, r.Header.Get("Content-Type")))
	}
	if v.headersToInput && v.input != nil {
		setHeaders(v.input, e.trimmed(v.headerPrefix), r)
	}
	return e.err
}

// keep makes a FlowFile of a response.
func (v *invocation) keep(r *httpclient.Response, body io.Reader, facts httpclient.Header) error {
	event := sdk.Event{Type: sdk.Fetch, TransitURI: v.url}
	if v.input == nil {
		v.output, event.Type = v.session.Create(), sdk.Receive
	} else {
		v.output = v.session.Create(v.input)
	}
	setHeaders(v.output, "", r)
	setAll(v.output, "", facts)
	if name := lastSegment(v.url); v.nameFromURL && v.method == http.MethodGet && name != "" {
		v.output.Set(sdk.Filename, name)
	}
	if v.ignoreBody {
		return nil
	}
	if mediaType := r.Header.Get("Content-Type"); mediaTypeSyntax.MatchString(mediaType) {
		v.output.Set("mime.type", mediaType)
	}
	if err := v.store(v.output, body); err != nil {
		return importError{err}
	}
	v.session.Report(v.output, event)
	return nil
}

func setAll(ff sdk.FlowFile, prefix string, fields httpclient.Header) {
	if ff == nil {
		return
	}
	for _, f := range fields {
		ff.Set(prefix+f.Name, f.Value)
	}
}

func setHeaders(ff sdk.FlowFile, prefix string, r *httpclient.Response) {
	setAll(ff, prefix, r.Header.Joined())
	if r.TLS != nil && len(r.TLS.PeerCertificates) > 0 {
		ff.Set(remoteDN, tlscontext.Name(r.TLS.PeerCertificates[0].RawSubject, tlscontext.RFC2253))
	}
}

// lastSegment gives the end of a URL's path, with what a URL may not hold encoded.
func lastSegment(url string) string {
	_, rest, _ := strings.Cut(url[:strings.IndexAny(url+"?", "?#")], "://")
	_, path, _ := strings.Cut(strings.TrimSuffix(rest, "/"), "/")
	return httpclient.Escape(path[strings.LastIndexByte(path, '/')+1:], "\"<>^`{}|%[]\\")
}

func decode(body []byte, mediaType string) string {
	_, parameters, _ := mime.ParseMediaType(mediaType)
	encoding, err := charset.Lookup(parameters["charset"])
	if err != nil {
		encoding, _ = charset.Lookup("UTF-8")
	}
	text, _ := encoding.NewDecoder().Bytes(body) // it replaces what it cannot read
	return string(text)
}

func (v *invocation) route(status int) {
	if v.output != nil {
		v.session.Transfer(v.output, toResponse)
	}
	switch class := status / 100; {
	case v.input == nil && class != 2:
		v.host.Log().Warn("the request was not successful", "url", v.url, "status", status)
	case v.input == nil:
	case class == 2:
		v.session.Transfer(v.input, toOriginal)
	case class == 5:
		v.input.Penalize()
		v.session.Transfer(v.input, toRetry)
	default:
		if v.penalizeRefused {
			v.input.Penalize()
		}
		v.session.Transfer(v.input, toNoRetry)
	}
}

func (v *invocation) fail(cause error) {
	if v.output != nil {
		v.session.Remove(v.output)
	}
	v.host.Log().Error("the request for "+v.input.Get(sdk.Filename)+" failed: "+cause.Error(), "uuid", v.input.Get(sdk.UUID))
	v.input.Set(exceptionClass, javaException(cause))
	v.input.Set(exceptionMessage, cause.Error())
	v.input.Penalize()
	v.session.Transfer(v.input, toFailure)
}

// importError is a response that broke off on its way into a FlowFile.
type importError struct{ error }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// javaException names a kind of failure as NiFi does, for flows that route on it.
func javaException(err error) string {
	network, _ := errors.AsType[net.Error](err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case is[importError](err):
		return "org.apache.nifi.processor.exception.FlowFileAccessException"
	case is[httpclient.BadRequestError](err):
		return "java.lang.IllegalArgumentException"
	case is[*net.DNSError](err):
		return "java.net.UnknownHostException"
	case network != nil && network.Timeout():
		return "java.net.SocketTimeoutException"
	case is[httpclient.HandshakeError](err), operation != nil && operation.Op == "remote error":
		return "javax.net.ssl.SSLHandshakeException"
	case operation != nil && (operation.Op == "dial" || operation.Op == "proxyconnect"):
		return "java.net.ConnectException"
	case errors.Is(err, httpclient.ErrRedirects), errors.Is(err, io.ErrUnexpectedEOF):
		return "java.net.ProtocolException"
	}
	return "java.io.IOException"
}
