// Package web holds the processors that speak HTTP.
package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	healthPort = "Listening Port for Health Check Requests"
	maxRate    = "Max Data to Receive per Second"
)

// ListenHTTP declares the processor of that name.
func ListenHTTP() sdk.ProcessorType {
	const noRecords = "ListenHTTP does not read records"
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
			{Name: "Record Reader", EarlierNames: []string{"record-reader"}, Unsupported: noRecords, Description: "Reads each body as records."},
			{Name: "Record Writer", EarlierNames: []string{"record-writer"}, When: sdk.If("Record Reader"), Unsupported: noRecords,
				Description: "Writes those records as the content."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "All that was received."}},
		Writes: []sdk.Attribute{
			{Name: sdk.Filename, Description: "The filename header, if there is one."},
			{Name: "restlistener.remote.source.host", Description: "The client's address."},
			{Name: "restlistener.request.uri", Description: "The request's path."},
			{Name: "restlistener.remote.user.dn", Description: "The subject of the client's certificate, or none."},
			{Name: "restlistener.remote.issuer.dn", Description: "The issuer of the client's certificate, or none."},
			{Name: "http.headers.multipart.NAME", Description: "Each header of a form's part."},
			{Name: "http.multipart.name", Description: "The part's field."},
			{Name: "http.multipart.filename", Description: "The part's file name, if it has one."},
			{Name: "http.multipart.content.type", Description: "The part's media type, if it has one."},
			{Name: "http.multipart.size", Description: "The part's size in bytes."},
			{Name: "http.multipart.fragments.sequence.number", Description: "The part's position, from 1."},
			{Name: "http.multipart.fragments.total.number", Description: "How many parts the form has."},
		},
	}}
}

type listener struct {
	host             sdk.Host
	dialect          sdk.Dialect
	port, healthPort sdk.Value
	// path is "" or starts with a slash.
	path          string
	status        int
	maxHeaderSize int
	maxFormSize   int64
	headers       *javaregex.Regexp
	standard      map[string]string
	throttle      throttle
	holds         holds
	security      security

	servers []*http.Server
	serving sync.WaitGroup
	buffers sync.Pool
	// streaming has a token for each body that is being written as it arrives.
	streaming chan struct{}
}

func newListener(c sdk.Config) (sdk.Processor, error) {
	headers, err := pattern.Optional(c.Get("HTTP Headers for Attributes"))
	security, securityErr := newSecurity(c)
	base := c.Get("Base Path").Text
	l := &listener{
		security: security, host: c.Host, dialect: c.Dialect, port: c.Get("Listening Port"), healthPort: c.Get(healthPort),
		path: strings.TrimSuffix("/"+base, "/"), status: c.Get("Return Code").Int(), headers: headers, standard: standardHeaders(c.Dialect),
		maxHeaderSize: int(c.Get("Request Header Maximum Size").Size()), maxFormSize: c.Get("Multipart Request Max Size").Size(),
		throttle: throttle{perSecond: c.Get(maxRate).Size()}, streaming: make(chan struct{}, maxStreaming),
		holds: holds{patience: c.Get("Max Unconfirmed Flowfile Time").Duration(), waiting: map[string]*hold{}},
	}
	l.buffers.New = func() any { return new([]byte) }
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

// Trigger is never called on a listener.
func (l *listener) Trigger(context.Context, sdk.Session) error { return nil }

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

// Stop lets the requests under way finish, for as long as ctx lasts.
func (l *listener) Stop(ctx context.Context) (err error) {
	for _, server := range l.servers {
		err = errors.Join(err, server.Shutdown(ctx), server.Close())
	}
	l.serving.Wait()
	return err
}
