package web

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/builtin/oauth"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

type invoker struct {
	host     sdk.Host
	client   *httpclient.Client
	requests requestTemplate
	tokens   oauth.TokenSource

	bodyAttribute, headerPrefix sdk.Value
	attributeSize               int64

	renewIfRefused, penalizeRefused                        bool
	ignoreBody, alwaysRespond, nameFromURL, headersToInput bool
}

func newInvoker(c sdk.Config) (sdk.Processor, error) {
	options, optionsErr := clientOptions(c)
	requests, requestsErr := newRequestTemplate(c)
	p := &invoker{
		host: c.Host, requests: requests,
		bodyAttribute: c.Get(bodyAttribute), attributeSize: int64(c.Get("Response Body Attribute Size").Int()),
		headerPrefix:    c.Get("Response Header Request Attributes Prefix"),
		headersToInput:  c.Get("Response Header Request Attributes Enabled").Bool(),
		renewIfRefused:  c.Get("OAuth2 Access Token Refresh Strategy").Text == "ON_UNAUTHORIZED_RESPONSE",
		penalizeRefused: c.Get("Request Failure Penalization Enabled").Bool(),
		ignoreBody:      c.Get("Response Body Ignored").Bool(),
		alwaysRespond:   c.Get("Response Generation Required").Bool(),
		nameFromURL:     c.Get("Response FlowFile Naming Strategy").Text == "URL_PATH",
	}
	if c.Dialect == sdk.NiFi2 && !p.bodyAttribute.IsSet {
		p.attributeSize = 256
	}
	p.tokens, _ = c.Get(tokenProvider).Service.(oauth.TokenSource)
	if user, password := strings.TrimSpace(c.Get("Request Username").Text), strings.TrimSpace(c.Get("Request Password").Text); user != "" {
		if c.Get("Request Digest Authentication Enabled").Bool() {
			options.Digest = url.UserPassword(user, password)
		} else {
			p.requests.fixed = httpclient.Header{{Name: "Authorization", Value: httpclient.Basic(user, password)}}
		}
	}
	p.client = httpclient.New(c.Host, options)
	return p, errors.Join(optionsErr, requestsErr, checkAccount(c))
}

// Start waits for a first token, so that wrong credentials fail no FlowFile.
func (p *invoker) Start(ctx context.Context) (err error) {
	if p.tokens != nil {
		_, err = p.tokens.Token(ctx)
	}
	return err
}

func (p *invoker) Stop(context.Context) error {
	p.client.Close()
	return nil
}

func checkAccount(c sdk.Config) error {
	user, password := c.Get("Request Username"), c.Get("Request Password")
	for _, value := range []sdk.Value{user, password} {
		if value.IsSet && c.Get(tokenProvider).IsSet {
			return sdk.Invalid(value.Name, "cannot be used together with OAuth2")
		}
		if strings.ContainsFunc(value.Text, func(r rune) bool { return r < ' ' || r == 0x7f || r > 0xff }) {
			return sdk.Invalid(value.Name, "may hold only the printable characters of ISO-8859-1")
		}
	}
	if strings.Contains(user.Text, ":") {
		return sdk.Invalid(user.Name, "may not hold a colon")
	}
	return nil
}

func clientOptions(c sdk.Config) (o httpclient.Options, err error) {
	o = httpclient.Options{
		TLS: tlscontext.Of(c.Get(sslService)), Proxy: proxy.Of(c), HTTP1Only: c.Get("HTTP/2 Disabled").Bool(),
		ConnectTimeout: c.Get("Connection Timeout").Duration(), IdleTimeout: c.Get("Socket Idle Timeout").Duration(),
		ReadTimeout: c.Get("Socket Read Timeout").Duration(), WriteTimeout: c.Get("Socket Write Timeout").Duration(),
		IdleConnections: c.Get("Socket Idle Connections").Int(),
		Redirects:       c.Get("Response Redirects Enabled").Bool(), Cookies: c.Get("Response Cookie Strategy").Text == "ACCEPT_ALL",
	}
	if c.Get("Response Cache Enabled").Bool() {
		o.CacheSize = c.Get("Response Cache Size").Size()
	}
	if host := c.Get("Proxy Host"); host.IsSet && !c.Get(proxy.ServiceProperty).IsSet {
		kind := proxy.HTTP
		if c.Dialect == sdk.NiFi2 {
			kind = strings.ToUpper(c.Get("Proxy Type").Text)
		}
		o.Proxy, err = proxy.New(kind, host, c.Get("Proxy Port"), c.Get("invokehttp-proxy-user"), c.Get("invokehttp-proxy-password"))
	}
	if o.IdleTimeout <= 0 {
		err = errors.Join(err, sdk.Invalid("Socket Idle Timeout", "must be more than zero"))
	}
	return o, err
}

func newRequestTemplate(c sdk.Config) (requestTemplate, error) {
	t := requestTemplate{
		method: c.Get("HTTP Method"), url: c.Get("HTTP URL"), agent: c.Get("Request User-Agent"), date: c.Get("Request Date Header Enabled").Bool(),
		contentType: c.Get("Request Content-Type"), formName: c.Get(formName), sendContent: c.Get(bodyEnabled).Bool(),
		sendFilename: c.Get("Request Multipart Form-Data Filename Enabled").Bool(),
		chunked:      c.Get("Request Chunked Transfer-Encoding Enabled").Bool(), gzip: c.Get("Request Content-Encoding").Text == "GZIP",
		unsent: []string{statusCode, statusMessage, responseBody, requestURL, responseURL, transactionID, remoteDN, exceptionClass, exceptionMessage,
			sdk.Path, sdk.ErrorAttribute},
	}
	if c.Dialect == sdk.NiFi1 {
		t.unsent, t.sizedParts = append(t.unsent, sdk.UUID), true
	}
	sent := c.Get("Request Header Attributes Pattern")
	sent.Text = strings.TrimSpace(sent.Text)
	sent.IsSet = sent.Text != ""
	var err error
	t.attributes, err = pattern.Optional(sent)
	problems := []error{err}
	for _, value := range c.Dynamic {
		if strings.HasPrefix(value.Name, formPrefix) {
			t.fields = append(t.fields, value)
		} else if t.headers = append(t.headers, value); (httpclient.Field{Name: value.Name}).Check() != nil {
			problems = append(problems, sdk.Invalid(value.Name, "is no property, and cannot be the name of a header"))
		}
	}
	if t.url.Expression == nil {
		if t.constantURL, err = httpclient.ParseURL(t.url.Text); err != nil {
			problems = append(problems, sdk.Invalid(t.url.Name, "%v", err))
		}
	}
	if t.fields != nil && t.sendContent && !t.formName.IsSet {
		problems = append(problems, sdk.Invalid(formName, "is required to send the content beside other fields"))
	}
	if t.formName.IsSet && !t.sendContent {
		problems = append(problems, sdk.Invalid(formName, "needs %s to be true", bodyEnabled))
	}
	return t, errors.Join(problems...)
}
