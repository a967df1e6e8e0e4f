// Package web holds the processors that speak HTTP.
package web

import (
	"context"
	"errors"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/builtin/internal/recordcopy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	healthPort = "Listening Port for Health Check Requests"
	maxRate    = "Max Data to Receive per Second"
)

// ListenHTTP declares the processor of that name.
func ListenHTTP() sdk.ProcessorType {
	withTLS := sdk.If(sslService)
	return sdk.ProcessorType{New: newListener, Descriptor: sdk.Descriptor{
		Type:   "org.apache.nifi.processors.standard.ListenHTTP",
		Bundle: "nifi-standard-nar",
		Description: "Makes FlowFiles of what is posted to it: plain bodies, the parts of forms, and FlowFile packages. " +
			"It answers once they are safely on disk, or with 503 while the flow is full.",
		Tags:     []string{"http", "listen", "ingest"},
		Input:    sdk.InputForbidden,
		Listener: true,
		Needs:    []sdk.Grant{sdk.ListenPorts},
		Properties: []sdk.Property{
			{Name: "Base Path", Kind: sdk.AnyText, Default: "contentListener", Required: true, Expressions: sdk.EnvironmentScope,
				Description: "The path to post to, with no slash at either end. If empty, any path will do."},
			{Name: "Listening Port", Kind: sdk.Port, Required: true, Expressions: sdk.EnvironmentScope,
				Description: "The port to post to. It also answers GET at the Base Path followed by /healthcheck."},
			{Name: healthPort, EarlierNames: []string{"health-check-port"}, Kind: sdk.Port, Expressions: sdk.EnvironmentScope,
				Description: "A second port, which answers only health checks."},
			{Name: sslService, Service: tlscontext.API, Description: "The keys for HTTPS."},
			{Name: "HTTP Protocols", Default: "HTTP_1_1", Allowed: sdk.Choices("HTTP_1_1", "H2_HTTP_1_1", "H2"), Required: true, When: withTLS,
				Description: "The versions offered over HTTPS."},
			{Name: "Client Authentication", EarlierNames: []string{"client-authentication"}, Default: "AUTO", When: withTLS,
				Allowed:     sdk.Choices("AUTO", "WANT", "REQUIRED", "NONE"),
				Description: "Whether clients must show a certificate. AUTO requires one if the service has authorities of its own."},
			{Name: "Authorized Subject DN Pattern", EarlierNames: []string{"Authorized DN Pattern"}, Kind: sdk.Regex, Default: ".*",
				Required: true, When: withTLS, Description: "What the subject of a client's certificate must match."},
			{Name: "Authorized Issuer DN Pattern", EarlierNames: []string{"authorized-issuer-dn-pattern"}, Kind: sdk.Regex, Default: ".*",
				When: withTLS, Description: "What the issuer of a client's certificate must match."},
			{Name: "Max Unconfirmed Flowfile Time", Kind: sdk.Duration, Default: "60 secs", Required: true,
				Description: "How long a client that sends x-prefer-acknowledge-uri has to confirm its data."},
			{Name: maxRate, Kind: sdk.DataSize,
				Description: "The most that is read each second, from all clients together. It has no effect in NiFi 2 flows."},
			{Name: "HTTP Headers for Attributes", EarlierNames: []string{"HTTP Headers to receive as Attributes (Regex)"}, Kind: sdk.Regex,
				Description: "Headers whose names match become attributes."},
			{Name: "Request Header Maximum Size", Kind: sdk.DataSize, Default: "8 KB", Required: true,
				Description: "Requests with more bytes of headers are refused."},
			{Name: "Return Code", Kind: sdk.NonNegativeInteger, Default: "200", Description: "The status for a post that was stored."},
			{Name: "Multipart Request Max Size", EarlierNames: []string{"multipart-request-max-size"}, Kind: sdk.DataSize, Default: "1 MB",
				Required: true, Description: "Larger multipart/form-data requests are refused."},
			{Name: "Multipart Read Buffer Size", EarlierNames: []string{"multipart-read-buffer-size"}, Default: "512 KB", Ignored: true,
				Description: "Tunes NiFi's use of the Java heap."},
			{Name: "Maximum Thread Pool Size", EarlierNames: []string{"max-thread-pool-size"}, Default: "200", Ignored: true,
				Description: "Tunes NiFi's use of Java threads."},
			{Name: "Record Reader", EarlierNames: []string{"record-reader"}, Service: record.ReaderFactoryAPI,
				Description: "Reads each plain body as records. One that it cannot read gets 400."},
			{Name: "Record Writer", EarlierNames: []string{"record-writer"}, When: sdk.If("Record Reader"), Service: record.WriterFactoryAPI, Required: true,
				Description: "Writes those records as the content."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "All that was received."}},
		Writes: append(partAttributes(), []sdk.Attribute{
			{Name: sdk.Filename, Description: "The filename header, if there is one."},
			{Name: "restlistener.remote.source.host", Description: "The client's address."},
			{Name: "restlistener.request.uri", Description: "The request's path."},
			{Name: "restlistener.remote.user.dn", Description: "The subject of the client's certificate, or none."},
			{Name: "restlistener.remote.issuer.dn", Description: "The issuer of the client's certificate, or none."},
		}...),
	}}
}

type listener struct {
	*endpoint
	port, healthPort sdk.Value
	// path is "" or starts with a slash.
	path     string
	status   int
	headers  *javaregex.Regexp
	records  *recordcopy.Copier
	throttle throttle
	holds    holds
}

func newListener(c sdk.Config) (sdk.Processor, error) {
	headers, err := pattern.Optional(c.Get("HTTP Headers for Attributes"))
	security, securityErr := newListenerSecurity(c)
	base := c.Get("Base Path").Text
	l := &listener{
		endpoint: newEndpoint(c, security), port: c.Get("Listening Port"), healthPort: c.Get(healthPort),
		path: strings.TrimSuffix("/"+base, "/"), status: c.Get("Return Code").Int(), headers: headers, records: recordcopy.New(c),
		throttle: throttle{perSecond: c.Get(maxRate).Size()},
		holds:    holds{patience: c.Get("Max Unconfirmed Flowfile Time").Duration(), waiting: map[string]*hold{}},
	}
	if headers != nil {
		l.standard = standardHeaders(c.Dialect)
	}
	problems := []error{err, securityErr}
	if base != strings.Trim(base, "/") {
		problems = append(problems, sdk.Invalid("Base Path", "may not start or end with a slash"))
	}
	if l.healthPort.IsSet && l.healthPort.Int() == l.port.Int() {
		problems = append(problems, sdk.Invalid(healthPort, "must differ from the Listening Port"))
	}
	if l.status < 200 || l.status > 999 {
		problems = append(problems, sdk.Unsupported("Return Code", "must be a final HTTP status, from 200 to 999"))
	}
	return l, errors.Join(problems...)
}

func (l *listener) Start(ctx context.Context) error {
	if l.dialect == sdk.NiFi2 && l.throttle.perSecond > 0 {
		l.throttle.perSecond = 0
		l.host.Log().Warn(maxRate + " has no effect, as NiFi 2 dropped it")
	}
	l.holds.stopped = ctx.Done()
	err := l.serve(ctx, l.port.Int(), l.security.authentication, l.route)
	if err == nil && l.healthPort.IsSet {
		if err = l.serve(ctx, l.healthPort.Int(), "NONE", l.routeHealth); err != nil {
			return errors.Join(err, l.Stop(ctx))
		}
	}
	return err
}
