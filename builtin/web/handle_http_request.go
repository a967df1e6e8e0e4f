package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// HandleHTTPRequest declares HandleHttpRequest.
func HandleHTTPRequest() sdk.ProcessorType {
	const tuning = "Tunes NiFi's use of the JVM."
	var methods []sdk.Property
	for i, method := range switchedMethods() {
		methods = append(methods, sdk.Property{Name: "Allow " + method, Kind: sdk.Boolean, Default: strconv.FormatBool(i < 4), Required: true,
			Description: "Whether " + method + " is accepted, or gets 405."})
	}
	return sdk.ProcessorType{New: newRequestHandler, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.HandleHttpRequest",
		Bundle:      "nifi-standard-nar",
		Description: "Makes a FlowFile of each HTTP request, or of each part of a form, for HandleHttpResponse to answer. While the flow is full it answers 503.",
		Tags:        []string{"http", "https", "listen", "request", "api"},
		Input:       sdk.InputForbidden,
		Listener:    true,
		Needs:       []sdk.Grant{sdk.ListenPorts},
		Properties: slices.Concat([]sdk.Property{
			{Name: "Listening Port", Kind: sdk.Port, Default: "80", Required: true, Expressions: sdk.EnvironmentScope, Description: "The port to serve."},
			{Name: "Hostname", Description: "The one name or address of this machine to listen on."},
			{Name: sslService, Service: tlscontext.API, Description: "The keys for HTTPS."},
			{Name: "HTTP Protocols", Default: "HTTP_1_1", Allowed: sdk.Choices("HTTP_1_1", "H2_HTTP_1_1", "H2"), Required: true, When: sdk.If(sslService),
				Description: "The versions offered over HTTPS."},
			{Name: "Client Authentication", Default: "No Authentication", Required: true,
				Allowed: sdk.Choices("No Authentication", "Want Authentication", "Need Authentication"), Description: "Whether clients must show a certificate."},
			{Name: contextMapProperty, Service: contextMapAPI, Required: true, Description: "Where requests wait for their answers."},
			{Name: "Allowed Paths", Kind: sdk.Regex, Description: "A path that does not match gets 404."},
			{Name: "Default URL Character Set", Kind: sdk.Charset, Default: "UTF-8", Required: true,
				Description: "The encoding of a query, unless the Content-Type names one."},
		}, methods, []sdk.Property{
			{Name: "Additional HTTP Methods", Description: "Further methods to accept, with commas between."},
			{Name: "Request Header Maximum Size", Kind: sdk.DataSize, Default: "8 KB", Required: true, Description: "Requests with more bytes of headers are refused."},
			{Name: "Multipart Request Max Size", EarlierNames: was("multipart-request-max-size"), Kind: sdk.DataSize, Default: "1 MB", Required: true,
				Description: "Larger multipart/form-data requests are refused."},
			{Name: "Parameters to Attributes", EarlierNames: was("parameters-to-attributes"),
				Description: "The fields of a query or form that become http.param attributes, with commas between."},
			{Name: "Maximum Threads", Default: "200", Ignored: true, Description: tuning},
			{Name: "Container Queue Size", EarlierNames: was("container-queue-size"), Default: "50", Ignored: true, Description: tuning},
			{Name: "Multipart Read Buffer Size", EarlierNames: was("multipart-read-buffer-size"), Default: "512 KB", Ignored: true, Description: tuning},
		}),
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "All requests."}},
		Writes:        append(requestAttributes(), partAttributes()...),
	}}
}

func switchedMethods() []string { return []string{"GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS"} }

type requestHandler struct {
	*endpoint
	port                int
	contexts            *contextMap
	methods, parameters []string
	paths               *javaregex.Regexp
	charset             string
	// abandoned is closed when the requests that still wait are to be turned away.
	abandoned chan struct{}
}

func newRequestHandler(c sdk.Config) (sdk.Processor, error) {
	authentication := map[string]string{"Want Authentication": "WANT", "Need Authentication": "REQUIRED"}[c.Get("Client Authentication").Text]
	paths, err := pattern.Optional(c.Get("Allowed Paths"))
	h := &requestHandler{
		endpoint: newEndpoint(c, newSecurity(c, authentication)), port: c.Get("Listening Port").Int(), paths: paths,
		contexts: c.Get(contextMapProperty).Service.(*contextMap), charset: c.Get("Default URL Character Set").Text,
		methods: commaList(strings.ToUpper(c.Get("Additional HTTP Methods").Text)), parameters: commaList(c.Get("Parameters to Attributes").Text),
		abandoned: make(chan struct{}),
	}
	h.hostname, h.standard = strings.TrimSpace(c.Get("Hostname").Text), standardHeaders(c.Dialect)
	for _, method := range switchedMethods() {
		if c.Get("Allow " + method).Bool() {
			h.methods = append(h.methods, method)
		}
	}
	return h, err
}

func commaList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (h *requestHandler) Start(ctx context.Context) error {
	return h.serve(ctx, h.port, h.security.authentication, h.handle)
}

// Stop gives the rest of the flow a moment to answer the requests that it has.
func (h *requestHandler) Stop(ctx context.Context) error {
	defer time.AfterFunc(time.Second, func() { close(h.abandoned) }).Stop()
	return h.endpoint.Stop(ctx)
}

func (h *requestHandler) handle(w http.ResponseWriter, r *http.Request) {
	if status := h.screen(r); status != http.StatusOK {
		refuse(w, status)
		return
	}
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Time{}) // a broken connection shows when it is written to
	id, c := uuid.NewString(), &call{w: w, answered: make(chan struct{})}
	if !h.contexts.add(id, c) {
		refuse(w, http.StatusServiceUnavailable)
		return
	}
	err := h.store(r, &pacedBody{body: r.Body, control: control, patience: patience}, id)
	if err == nil {
		expiry := time.NewTimer(h.contexts.expiry)
		defer expiry.Stop()
		select {
		case <-c.answered:
			return
		case <-expiry.C:
			h.host.Log().Warn("a request was not answered within the Request Expiration", "client", r.RemoteAddr)
		case <-h.abandoned:
		}
		err = sdk.ErrBackPressure
	}
	if h.contexts.take(id) == nil {
		<-c.answered
		return
	}
	_ = control.SetWriteDeadline(time.Now().Add(patience))
	h.reject(w, r.RemoteAddr, err, http.StatusBadRequest)
}

func (h *requestHandler) screen(r *http.Request) (status int) {
	if !slices.Contains(h.methods, strings.ToUpper(r.Method)) {
		return http.StatusMethodNotAllowed
	}
	if h.paths != nil {
		// Dot segments must not lead from an allowed path to another.
		for _, path := range []string{r.URL.Path, tidyPath(r.URL)} {
			if ok, _ := h.paths.Matches(path); !ok { // a search that is given up is no match
				return http.StatusNotFound
			}
		}
	}
	return http.StatusOK
}

func (h *requestHandler) store(r *http.Request, body io.Reader, id string) error {
	facts, err := h.describe(r, id)
	if err != nil {
		return err
	}
	transact := func(receive func(sdk.Session) ([]sdk.FlowFile, error)) error {
		// It goes on when the client half-closes its connection, which ends the request's context.
		return h.host.Transact(context.WithoutCancel(r.Context()), func(s sdk.Session) error {
			files, err := receive(s)
			if err == nil {
				err = h.deliver(s, files, facts)
			}
			return err
		})
	}
	one := func(fill func(sdk.FlowFile) error) error {
		return transact(func(s sdk.Session) ([]sdk.FlowFile, error) {
			ff := s.Create()
			return []sdk.FlowFile{ff}, fill(ff)
		})
	}
	if isSmall(r) && !isForm(r) {
		return withSmallBody(r, body, func(content []byte) error { return one(func(ff sdk.FlowFile) error { return ff.SetBytes(content) }) })
	}
	return h.whileStreaming(func() error {
		if isForm(r) {
			return transact(func(s sdk.Session) ([]sdk.FlowFile, error) { return h.readForm(s, r, body) })
		}
		return one(func(ff sdk.FlowFile) error { return sdk.Import(ff, body) })
	})
}

func (h *requestHandler) deliver(s sdk.Session, files []sdk.FlowFile, facts *requestFacts) error {
	if len(files) == 0 {
		return errors.New("the form has no parts")
	}
	if err := h.addFields(facts, files); err != nil {
		return err
	}
	for _, ff := range files {
		for _, attribute := range facts.attributes {
			ff.Set(attribute.name, attribute.value)
		}
		details := "Received from " + ff.Get("http.remote.addr")
		if subject, ok := ff.Lookup("http.subject.dn"); ok {
			details += " with DN=" + subject
		}
		s.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: callURI(ff), Details: details})
		s.Transfer(ff, sdk.Success)
	}
	return nil
}

// callURI names a request in provenance.
func callURI(ff sdk.FlowFile) string {
	scheme := "http://"
	if _, ok := ff.Lookup("http.subject.dn"); ok {
		scheme = "https://"
	}
	return scheme + ff.Get("http.remote.host") + "@" + ff.Get("http.local.name") + ":" + ff.Get("http.server.port") + ff.Get("http.request.uri")
}
