package web

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

// GetHTTP declares the processor of that name.
func GetHTTP() sdk.ProcessorType {
	const scope = sdk.EnvironmentScope
	return sdk.ProcessorType{New: newGetter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.GetHTTP",
		Bundle:      "nifi-standard-nar",
		Description: "Fetches a URL on its schedule, unless the server says that it has not changed. NiFi 2 has InvokeHTTP in its place.",
		Tags:        []string{"http", "https", "get", "ingest"},
		Input:       sdk.InputForbidden,
		Effects:     true,
		Needs:       []sdk.Grant{sdk.Connect},
		Properties: slices.Concat([]sdk.Property{
			{Name: "URL", Required: true, Expressions: scope, Lazy: true, Description: "What to fetch. It is evaluated each time."},
			{Name: "Filename", Required: true, Expressions: scope, Lazy: true, Description: "The FlowFile's filename."},
			{Name: "Accept Content-Type", Description: "The Accept header."},
			{Name: "Follow Redirects", Kind: sdk.Boolean, Default: "false", Description: "Whether redirects are followed."},
			{Name: "redirect-cookie-policy", Default: "default", Allowed: sdk.Choices("default", "standard", "strict", "netscape", "ignore"),
				Description: "With any but ignore, cookies are sent back as RFC 6265 says."},
		}, retiredProperties()),
		Dynamic:       &sdk.DynamicProperty{Name: "A header's name", Description: "Its value.", Kind: sdk.AnyText, Expressions: scope, Lazy: true},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "What was fetched."}},
		Writes: []sdk.Attribute{
			{Name: sdk.Filename, Description: "The Filename."},
			{Name: "mime.type", Description: "The response's Content-Type."},
			{Name: "gethttp.remote.source", Description: "The URL's host."},
		},
	}}
}

type getter struct {
	*retiredClient
	url, filename sdk.Value
	headers       []sdk.Value
	settings      string
}

func newGetter(c sdk.Config) (sdk.Processor, error) {
	redirects := c.Get("Follow Redirects").Bool()
	client, err := newRetiredClient(c, httpclient.Options{Redirects: redirects, Cookies: redirects && c.Get("redirect-cookie-policy").Text != "ignore"})
	accept := c.Get("Accept Content-Type")
	accept.Name = "Accept"
	return &getter{
		retiredClient: client, url: c.Get("URL"), filename: c.Get("Filename"), headers: append([]sdk.Value{accept}, c.Dynamic...),
		settings: transfer.Fingerprint(c, "URL", "Filename", "Accept Content-Type", "Username"),
	}, err
}

// validators are the headers by which a server tells whether a URL has changed:
// their key in the state, their name in a response, and that in a request.
func validators() [][3]string {
	return [][3]string{{"ETag:", "ETag", "If-None-Match"}, {"LastModified:", "Last-Modified", "If-Modified-Since"}}
}

func (g *getter) Trigger(ctx context.Context, s sdk.Session) error {
	e, state := &evaluation{}, s.State(sdk.NodeState)
	transfer.Adopt(state, g.settings)
	shown := httpclient.WithoutAccount(e.trimmed(g.url))
	target, err := httpclient.ParseURL(shown)
	request := httpclient.Request{Method: http.MethodGet, URL: target}
	for _, v := range validators() {
		if value, ok := state.Get(v[0] + shown); ok {
			request.Header = request.Header.With(v[2], value)
		}
	}
	for _, header := range g.headers {
		if value := e.trimmed(header); value != "" {
			request.Header = append(request.Header, httpclient.Field{Name: header.Name, Value: value})
		}
	}
	filename := e.exact(g.filename)
	if err = cmp.Or(e.err, err); err != nil {
		return err
	}

	x := beginExchange()
	defer x.end()
	response, body, err := g.do(ctx, x, x.send, request)
	if err != nil {
		return fmt.Errorf("cannot fetch %s: %w", shown, err)
	}
	defer x.wait(response.Close)
	if response.Status == http.StatusNotModified {
		s.Yield()
		return nil
	} else if response.Status >= 300 || response.Status == http.StatusNoContent {
		return fmt.Errorf("%s answered %d %s", shown, response.Status, response.Message)
	}
	ff := s.Create()
	if err := x.store(ff, body); err != nil {
		return fmt.Errorf("cannot fetch %s: %w", shown, err)
	}
	ff.Set(sdk.Filename, filename)
	ff.Set("gethttp.remote.source", target.Hostname())
	if mediaType := strings.TrimSpace(response.Header.Get("Content-Type")); mediaType != "" {
		ff.Set("mime.type", mediaType)
	}
	s.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: shown})
	s.Transfer(ff, sdk.Success)
	g.remember(state, shown, response.Header)
	return nil
}

func (g *getter) remember(state sdk.State, url string, header httpclient.Header) {
	// A URL that holds the time would fill the state without end.
	const maxEntries = 2000
	if g.url.Expression != nil && len(maps.Collect(state.All())) > maxEntries {
		transfer.Clear(state)
		transfer.Adopt(state, g.settings)
	}
	for _, v := range validators() {
		if value := header.Get(v[1]); value != "" && (httpclient.Field{Name: v[2], Value: value}).Check() == nil {
			state.Set(v[0]+url, value)
		} else {
			state.Delete(v[0] + url)
		}
	}
}
