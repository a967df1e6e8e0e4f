package web_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/testpki"
	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

// api is a flow from HandleHttpRequest to HandleHttpResponse, which echoes.
type api struct {
	*engine.Engine
	url    string
	client http.Client
}

type anyPort struct {
	sdk.Env
	address *string
}

func (e anyPort) Listen(ctx context.Context, on string, _ int) (net.Listener, error) {
	socket, err := e.Env.Listen(ctx, on, 0)
	if err == nil {
		*e.address = socket.Addr().String()
	}
	return socket, err
}

type fixedKeys struct{ config *tls.Config }

func (k fixedKeys) TLSConfig() *tls.Config { return k.config.Clone() }

func serveAPI(t testing.TB, keys *tls.Config, request, contexts, response settings) *api {
	catalog, root := new(plan.Catalog), flow.NewGroup("root", "api")
	require.NoError(t, errors.Join(catalog.AddProcessors(web.Processors()...), catalog.AddServices(web.ContextMap(), sdk.ServiceType{
		Descriptor: sdk.Descriptor{Type: "Keys"}, Provides: []string{tlscontext.API}, New: func(sdk.Config) (any, error) { return fixedKeys{keys}, nil },
	})))
	in, out := flow.NewProcessor("in", "in", web.HandleHTTPRequest().Type), flow.NewProcessor("out", "out", web.HandleHTTPResponse().Type)
	service := flow.NewService("map", "map", web.ContextMap().Type)
	for e, layers := range map[*flow.Extension][]settings{
		&in.Extension: {{"HTTP Context Map": "map"}, request}, &service.Extension: {contexts},
		&out.Extension: {{"HTTP Context Map": "map", "HTTP Status Code": "200"}, response},
	} {
		for _, layer := range layers {
			for name, value := range layer {
				e.Properties[name] = &value
			}
		}
	}
	out.AutoTerminated = []string{sdk.Success, sdk.Failure}
	root.Processors, root.Services = []*flow.Processor{in, out}, []*flow.Service{service, flow.NewService("keys", "keys", "Keys")}
	root.Connections = []*flow.Connection{flow.NewConnection("requests", "in", "out", sdk.Success)}

	expressions, err := expr.NewCache()
	require.NoError(t, err)
	t.Cleanup(expressions.Close)
	log := slog.New(slog.DiscardHandler)
	data, err := store.Open(store.Options{Dir: t.TempDir(), Log: log})
	require.NoError(t, err)
	a, env := new(api), &grant.Env{Bind: "127.0.0.1"}
	a.Engine = engine.New(engine.Options{Store: data, Env: anyPort{env, &a.url}, Log: log})
	t.Cleanup(func() {
		a.client.CloseIdleConnections()
		a.Close()
		require.NoError(t, data.Close())
	})
	compiler := plan.Compiler{Catalog: catalog, Expressions: expressions, Getenv: env.Getenv}
	require.NoError(t, a.Apply(compiler.Compile(&flow.Flow{Root: root})))
	require.NoError(t, a.Start("in", "out"))
	a.url, a.client.Transport = "http://"+a.url, &http.Transport{MaxIdleConnsPerHost: 256}
	return a
}

func (a *api) call(t testing.TB, body string) (status int, header http.Header, answer string) {
	response, err := a.client.Post(a.url, "text/plain", strings.NewReader(body))
	if !assert.NoError(t, err) {
		return 0, nil, ""
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	assert.NoError(t, err)
	return response.StatusCode, response.Header, string(data)
}

func TestEachClientGetsItsOwnAnswer(t *testing.T) {
	a := serveAPI(t, nil, nil, nil, nil)
	var clients sync.WaitGroup
	for client := range 16 {
		clients.Go(func() {
			for n := range 8 {
				body := strings.Repeat(fmt.Sprint(client, " ", n), 1<<(2*n+2))
				status, _, answer := a.call(t, body)
				assert.True(t, status == http.StatusOK && answer == body, "client %d, request %d: %d", client, n, status)
			}
		})
	}
	clients.Wait()
}

func TestRequestsThatWaitTooLongOrAreTooManyGet503(t *testing.T) {
	expiring := serveAPI(t, nil, nil, settings{"Request Expiration": "10 millis"}, nil)
	require.NoError(t, expiring.Stop("out"))
	status, _, _ := expiring.call(t, "a")
	require.Equal(t, http.StatusServiceUnavailable, status)

	a, statuses := serveAPI(t, nil, nil, settings{"Maximum Outstanding Requests": "1"}, nil), make(chan int)
	require.NoError(t, a.Stop("out"))
	for range 2 {
		go func() { status, _, _ := a.call(t, "a"); statuses <- status }()
	}
	require.Equal(t, http.StatusServiceUnavailable, <-statuses)
	require.NoError(t, a.Start("out"))
	require.Equal(t, http.StatusOK, <-statuses)
}

func TestAStopTurnsAwayTheRequestsThatWait(t *testing.T) {
	a, statuses := serveAPI(t, nil, nil, nil, nil), make(chan int)
	require.NoError(t, a.Stop("out"))
	go func() { status, _, _ := a.call(t, "a"); statuses <- status }()
	require.Eventually(t, func() bool { return slices.ContainsFunc(a.Status(), func(s engine.Status) bool { return s.Out > 0 }) }, 20*time.Second, time.Millisecond)
	require.NoError(t, a.Stop("in"))
	require.Equal(t, http.StatusServiceUnavailable, <-statuses)
}

func TestAnAPIKnowsItsClientsByTheirCertificates(t *testing.T) {
	authority := testpki.New(t, "authority", nil)
	for protocols, version := range map[string]string{"HTTP_1_1": "HTTP/1.1", "H2": "HTTP/2.0"} {
		a := serveAPI(t, authority.Config(testpki.New(t, "server", authority)),
			settings{"SSL Context Service": "keys", "Client Authentication": "Need Authentication", "HTTP Protocols": protocols}, nil,
			settings{"X-Seen": "${http.protocol} ${http.subject.dn} ${http.certificate.sans.0.nameType} ${http.request.url}"})
		a.url = strings.Replace(a.url, "http", "https", 1)
		a.client.Transport = &http.Transport{TLSClientConfig: authority.Config(), ForceAttemptHTTP2: true}
		_, err := a.client.Get(a.url) //nolint:bodyclose // there is none
		require.Error(t, err)

		a.client.Transport = &http.Transport{TLSClientConfig: authority.Config(testpki.New(t, "client", authority)), ForceAttemptHTTP2: true}
		_, header, answer := a.call(t, "é")
		require.Equal(t, "é", answer)
		require.Equal(t, version+" CN=client, O=Runnel iPAddress "+a.url+"/", header.Get("X-Seen"))
	}
}

func TestDotSegmentsDoNotLeadOutOfTheAllowedPaths(t *testing.T) {
	a := serveAPI(t, nil, settings{"Allowed Paths": "/public/.*"}, nil, nil)
	a.url += "/public/%2e%2e/private"
	status, _, _ := a.call(t, "")
	require.Equal(t, http.StatusNotFound, status)
}

func TestALargeEncodedFormIsTakenWithoutItsParameters(t *testing.T) {
	a := serveAPI(t, nil, settings{"Parameters to Attributes": "a"}, nil, settings{"X-A": "${http.param.a}"})
	for size, want := range map[int]string{10: "1", 300_000: ""} {
		response, err := a.client.PostForm(a.url, url.Values{"a": {"1"}, "b": {strings.Repeat("x", size)}})
		require.NoError(t, err)
		_, err = io.Copy(io.Discard, response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		require.Equal(t, http.StatusOK, response.StatusCode)
		require.Equal(t, want, response.Header.Get("X-A"))
	}
}

func BenchmarkServedAPI(b *testing.B) {
	for _, c := range []struct{ clients, size int }{{1, 1 << 10}, {64, 1 << 10}, {2, 8 << 20}} {
		b.Run(fmt.Sprint(c.clients, " clients, ", c.size, " bytes"), func(b *testing.B) {
			a, body := serveAPI(b, nil, nil, nil, nil), strings.Repeat("x", c.size)
			var done atomic.Int64
			var clients sync.WaitGroup
			b.ResetTimer()
			for range c.clients {
				clients.Go(func() {
					for done.Add(1) <= int64(b.N) {
						status, _, _ := a.call(b, body)
						assert.Equal(b, http.StatusOK, status)
					}
				})
			}
			clients.Wait()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
		})
	}
}
