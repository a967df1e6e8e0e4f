package web_test

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/builtin/internal/testpki"
	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

const exception = "invokehttp.java.exception.class"

func serve(t testing.TB, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func serveTLS(t testing.TB, authority, holder *testpki.Identity, handle http.HandlerFunc) string {
	server := httptest.NewUnstartedServer(handle)
	server.TLS = authority.Config(holder)
	server.TLS.NextProtos, server.Config.ErrorLog = []string{"h2", "http/1.1"}, slog.NewLogLogger(slog.DiscardHandler, 0)
	server.TLS.ClientAuth = tls.RequireAndVerifyClientCert
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

func invocation(url string, more settings) flowtest.Setup {
	properties := settings{"HTTP URL": url}
	maps.Copy(properties, more)
	return flowtest.Setup{Type: web.InvokeHTTP(), Properties: properties, Services: builtin.Services(), Fed: true}
}

func invoke(t testing.TB, url string, more settings) *flowtest.Test {
	return flowtest.New(t, invocation(url, more))
}

// routes gives the last result of each relationship.
func routes(test *flowtest.Test) map[string]flowtest.Result {
	all := map[string]flowtest.Result{}
	for _, result := range test.Process() {
		all[result.Relationship] = result
	}
	return all
}

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.Header()["x-Proto"] = []string{r.Proto}
	_, _ = w.Write(body)
}

func TestInvokeOverMutualTLS(t *testing.T) {
	authority := testpki.New(t, "ca", nil)
	holder := testpki.New(t, "me", authority)
	url := serveTLS(t, authority, holder, echo)
	for disabled, want := range map[string][2]string{"True": {"x-Proto", "HTTP/1.1"}, "False": {"x-proto", "HTTP/2.0"}} {
		content := strings.Repeat("data", 100_000)
		got := routes(invoke(t, url, withTLS(authority, holder, settings{"HTTP Method": "PUT", "HTTP/2 Disabled": disabled})).Enqueue(content))
		require.Len(t, got["Response"].Content, len(content), got["Failure"].Attributes)
		require.Equal(t, want[1], got["Response"].Attributes[want[0]])
		require.Equal(t, "CN=me,O=Runnel", got["Response"].Attributes["invokehttp.remote.dn"])
		require.Equal(t, []sdk.Event{{Type: sdk.Send, TransitURI: url}}, got["Original"].Events)
		require.Contains(t, got["Response"].Events, sdk.Event{Type: sdk.Fetch, TransitURI: url})
	}
	require.Equal(t, "javax.net.ssl.SSLHandshakeException", routes(invoke(t, url, nil).Enqueue(""))["Failure"].Attributes[exception])
}

func TestNoSecretReachesOutputsLogsOrAnotherServer(t *testing.T) {
	var heard atomic.Value
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) { heard.Store(fmt.Sprint(r.Header)) })
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "hunter2", r.Header.Get("X-Key"))
		http.Redirect(w, r, other, http.StatusTemporaryRedirect)
	})
	var log bytes.Buffer
	setup := invocation(strings.Replace(url, "//", "//me:hunter2@", 1)+"${rest}", settings{
		"HTTP Method": "POST", "X-Key": "hunter2${more}", "Request Username": "me", "Request Password": "hunter2"})
	setup.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	test := flowtest.New(t, setup)
	results := test.Enqueue("").Enqueue("", "more", "\r\nX: 1").Enqueue("", "rest", "x").Process()
	require.NoError(t, test.Close())
	require.Len(t, results, 4)
	require.Contains(t, log.String(), "X-Key has a line break")
	require.NotContains(t, fmt.Sprint(results, log.String(), heard.Load()), "hunter2")
	require.NotContains(t, heard.Load(), "Authorization")
}

func TestConnectionsNeedAGrant(t *testing.T) {
	setup := invocation(serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") }), nil)
	setup.Env = &grant.Env{Confined: true}
	failed := routes(flowtest.New(t, setup).Enqueue(""))["Failure"]
	require.Contains(t, failed.Attributes["invokehttp.java.exception.message"], sdk.ErrDenied.Error())
}

// hang stalls before it reads, or after it has begun to answer.
func hang(t *testing.T) (url string, reached chan struct{}) {
	reached = make(chan struct{}, 10)
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/body" {
			_ = http.NewResponseController(w).Flush()
		}
		reached <- struct{}{}
		<-t.Context().Done()
	}), reached
}

func TestAHungServerTimesOutAndNeverBlocksAStop(t *testing.T) {
	for path, content := range map[string]string{"/head": "", "/body": "", "/upload": strings.Repeat("x", 24<<20)} {
		url, reached := hang(t)
		test := invoke(t, url+path, settings{"HTTP Method": "POST", "Socket Read Timeout": "0 s", "Socket Write Timeout": "0 s"}).Enqueue(content)
		require.NoError(t, test.Start())
		<-reached
		require.NoError(t, test.Stop())
		require.Empty(t, test.Results(), path)
		require.EqualValues(t, 1, test.Queued(), path)

		got := routes(invoke(t, url+path, settings{"HTTP Method": "POST", "Socket Read Timeout": "50 ms", "Socket Write Timeout": "50 ms"}).Enqueue(content))
		require.Len(t, got, 1, path)
		require.Regexp(t, "stalled for 50ms|timeout awaiting", got["Failure"].Attributes["invokehttp.java.exception.message"], path)
		if path != "/body" {
			require.Equal(t, "java.net.SocketTimeoutException", got["Failure"].Attributes[exception], path)
		}
	}
}

func TestAnAnswerThatCutsTheUploadShortIsNoSuccess(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Connection", "close") })
	got := routes(invoke(t, url, settings{"HTTP Method": "POST"}).Enqueue(strings.Repeat("x", 24<<20)))
	require.Len(t, got, 1)
	require.Contains(t, got, "Failure")
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestLargeBodiesStreamBothWaysAtOnce(t *testing.T) {
	const size = 96 << 20
	var atTheEnd atomic.Int64
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.NoError(t, http.NewResponseController(w).EnableFullDuplex())
		if body, err := gzip.NewReader(r.Body); assert.NoError(t, err) {
			_, _ = io.Copy(w, body)
			atTheEnd.Store(liveHeap())
		}
	})
	test := invoke(t, url, settings{"HTTP Method": "POST", "Request Content-Encoding": "GZIP"})
	require.NoError(t, test.Feed(io.LimitReader(zeros{}, size), nil))
	before := liveHeap()
	require.NoError(t, test.Run(t.Context()))
	require.Less(t, atTheEnd.Load()-before, int64(size/4))
	sizes := map[string]int64{}
	require.NoError(t, test.Outputs(func(o flowtest.Output, _ io.ReadSeeker) error {
		sizes[o.Relationship] = o.Size
		return nil
	}))
	require.Equal(t, map[string]int64{"Original": size, "Response": size}, sizes)
}

func TestTheCacheFetchesOnlyWhatChanged(t *testing.T) {
	var sent, version atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		tag := fmt.Sprint(version.Add(1) / 3)
		if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		sent.Add(1)
		_, _ = io.WriteString(w, "v"+tag)
	})
	var got []string
	for _, r := range invoke(t, url, settings{"Response Cache Enabled": "true"}).Enqueue("").Enqueue("").Enqueue("").Enqueue("").Process() {
		if r.Relationship == "Response" {
			got = append(got, r.Content)
		}
	}
	require.Equal(t, []string{"v0", "v0", "v1", "v1"}, got)
	require.EqualValues(t, 2, sent.Load())
}

func BenchmarkInvokeHTTP(b *testing.B) {
	for _, size := range []int{1 << 10, 16 << 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			content := make([]byte, size)
			test := invoke(b, serve(b, func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				_, _ = w.Write(content)
			}), settings{"HTTP Method": "POST"})
			for range b.N {
				require.NoError(b, test.Feed(bytes.NewReader(content), nil))
			}
			b.SetBytes(int64(size))
			b.ResetTimer()
			require.NoError(b, test.Run(b.Context()))
			b.StopTimer()
			require.Zero(b, test.Queued())
		})
	}
}
