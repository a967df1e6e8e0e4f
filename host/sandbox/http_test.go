package sandbox

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// site is a loopback server with a path for each way of answering.
type site struct {
	*httptest.Server
	hits atomic.Int64
}

func newSite(t *testing.T) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.hits.Add(1)
		switch r.URL.Path {
		case "/redirect":
			status, _ := strconv.Atoi(r.URL.Query().Get("status"))
			_, _ = io.Copy(io.Discard, r.Body)
			http.Redirect(w, r, r.URL.Query().Get("to"), status)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/silent":
			<-r.Context().Done()
		case "/slow":
			time.Sleep(2 * shortTime)
		case "/drip", "/flood":
			for piece := make([]byte, map[string]int{"/drip": 1, "/flood": 1 << 16}[r.URL.Path]); r.Context().Err() == nil; time.Sleep(time.Millisecond) {
				_, _ = w.Write(piece)
				w.(http.Flusher).Flush()
			}
		case "/cut":
			w.Header().Set("Content-Length", "100")
			_, _ = io.WriteString(w, "short")
		default:
			body, _ := io.ReadAll(r.Body)
			w.Header()["X-Seen"] = []string{r.Method, fmt.Sprint(r.ContentLength), r.Header.Get("Authorization") + r.Header.Get("X-Key"), r.Header.Get("Accept")}
			w.WriteHeader(http.StatusTeapot)
			_, _ = w.Write(body)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) grant() string { return "connect:" + s.Listener.Addr().String() }

func (s *site) redirect(status int, to string) string {
	return fmt.Sprintf("%s/redirect?status=%d&to=%s", s.URL, status, url.QueryEscape(to))
}

func fetcher(t *testing.T, options Options) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: typeNamed(specimenWith(t, options).Processors(), "Fetch")})
}

func TestHTTPBodiesGoBothWays(t *testing.T) {
	s := newSite(t)
	test := fetcher(t, Options{Env: granted(t, s.grant())})
	for _, text := range []string{"small", strings.Repeat("0123456789abcdefg", 100_000)} {
		for body, length := range map[string]int{"content": len(text), "whole": len(text), "stream": -1} {
			result := test.Enqueue(text, "url", s.URL+"/echo", "method", "PUT", "body", body, "header.x-key", "k").Process()[0]
			require.Equal(t, fmt.Sprintf("418 %s/echo [PUT %d k ]", s.URL, length), result.Attributes["answer"], body)
			require.True(t, text == result.Content, body)
		}
	}
	result := test.Enqueue("abc", "url", strings.Replace(s.URL, "//", "//me:pw@", 1), "body", "stream", "header.Content-Length", "3").Process()[0]
	require.Equal(t, "418 "+s.URL+" [GET 3 Basic bWU6cHc= ]", result.Attributes["answer"])
}

func TestHTTPContentOutgrowsTheGuestsMemory(t *testing.T) {
	s, large := newSite(t), strings.Repeat("x", 20<<20)
	test := fetcher(t, Options{Env: granted(t, s.grant()), Limits: Limits{Memory: 16 << 20}})
	result := test.Enqueue(large, "url", s.redirect(307, "/echo"), "method", "POST", "body", "content").Process()[0]
	require.Equal(t, fmt.Sprintf("418 %s/echo [POST %d  ]", s.URL, len(large)), result.Attributes["answer"])
	require.EqualValues(t, len(large), result.Size)
}

func TestHTTPNeedsBothTheDeclarationAndTheGrant(t *testing.T) {
	s, other := newSite(t), newSite(t)
	t.Setenv("HTTP_PROXY", other.URL)
	byName := strings.Replace(s.URL, "127.0.0.1", "localhost", 1)
	for _, c := range []struct {
		processor, url string
		options        Options
	}{
		{"Fetch", s.URL, Options{}},
		{"Fetch", s.URL, Options{Env: granted(t)}},
		{"Fetch", s.URL, Options{Env: granted(t, other.grant())}},
		{"Fetch", byName, Options{Env: granted(t, "connect:localhost")}},
		{"FetchUndeclared", s.URL, Options{Env: granted(t, s.grant())}},
	} {
		test := flowtest.New(t, flowtest.Setup{Type: typeNamed(specimenWith(t, c.options).Processors(), c.processor)})
		require.Regexp(t, "^denied: .*not granted: connecting to ", failureOf(t, test.Enqueue("", "url", c.url).Process()))
	}
	require.Zero(t, s.hits.Load()+other.hits.Load())
}

func TestHTTPRedirects(t *testing.T) {
	s, other, forbidden := newSite(t), newSite(t), newSite(t)
	test := fetcher(t, Options{Env: granted(t, s.grant(), other.grant())})
	post := func(address, body string) []flowtest.Result {
		return test.Enqueue("abc", "url", address, "method", "POST", "body", body,
			"header.Authorization", "a", "header.X-Key", "k", "header.Accept", "text/csv").Process()
	}
	for address, want := range map[string]string{
		s.redirect(307, "/echo"):                    s.URL + "/echo [POST 3 ak text/csv]",
		s.redirect(303, "/echo"):                    s.URL + "/echo [GET 0 ak text/csv]",
		s.redirect(308, other.URL):                  other.URL + " [POST 3  text/csv]",
		s.redirect(302, other.redirect(302, s.URL)): s.URL + " [GET 0  text/csv]",
	} {
		require.Equal(t, "418 "+want, post(address, "content")[0].Attributes["answer"])
	}
	require.Regexp(t, "^307 ", post(s.redirect(307, "/echo"), "stream")[0].Attributes["answer"])
	require.Regexp(t, `^418 .*\[GET`, post(s.redirect(302, "/echo"), "stream")[0].Attributes["answer"])
	require.Contains(t, failureOf(t, post(s.redirect(302, forbidden.URL), "")), "not granted")
	require.Zero(t, forbidden.hits.Load())
	require.Contains(t, failureOf(t, post(s.redirect(302, "file:///data"), "")), "must start with http")
	require.Contains(t, failureOf(t, post(s.URL+"/loop", "")), "10 redirects")

	secure := httptest.NewRequest(http.MethodGet, "https://127.0.0.1/", nil)
	_, _, err := redirect(secure, &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {s.URL}}})
	require.ErrorContains(t, err, "from https to http")
}

func TestHTTPFailuresNameTheirCauseAndKeepTheContent(t *testing.T) {
	s, untrusted := newSite(t), httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	env := granted(t, s.grant(), "connect:"+untrusted.Listener.Addr().String())
	roomy, tight := fetcher(t, Options{Env: env, Limits: Limits{Traffic: 1 << 20}}), fetcher(t, Options{Env: env, Limits: Limits{Wait: shortTime}})
	for want, attributes := range map[string][]string{
		"did not answer within 20ms": {"url", s.URL + "/silent", "timeout", "20ms"},
		"went over the limit of 300": {"url", s.URL + "/drip"},
		"over the limit of 1 MiB":    {"url", s.URL + "/flood"},
		"unexpected EOF":             {"url", s.URL + "/cut"},
		"certificate":                {"url", untrusted.URL},
		"must start with http":       {"url", "ftp://127.0.0.1/"},
		"URL is not valid":           {"url", s.URL + "/%zz?key=secret"},
		"CONNECT":                    {"url", s.URL, "method", "CONNECT"},
		"header host":                {"url", s.URL, "header.host", "elsewhere"},
		"HTTP does not allow":        {"url", s.URL, "header.X-Key", "a\r\nHost: b"},
	} {
		test := roomy
		if strings.HasSuffix(attributes[1], "/drip") {
			test = tight
		}
		results := test.Enqueue("kept", attributes...).Process()
		require.Contains(t, strings.ToLower(failureOf(t, results)), strings.ToLower(want))
		require.NotContains(t, failureOf(t, results), "secret")
		require.Equal(t, "kept", results[0].Content)
	}
	require.Zero(t, roomy.Status().Errors+tight.Status().Errors, "none is a crash")
}

func TestWaitingOnHTTPIsNotTheGuestsTime(t *testing.T) {
	s := newSite(t)
	var blocked, resumed atomic.Int64
	test := fetcher(t, Options{Env: granted(t, s.grant()), Limits: Limits{Time: shortTime}, Blocked: func(context.Context) func() {
		blocked.Add(1)
		return func() { resumed.Add(1) }
	}})
	require.Equal(t, []string{sdk.Success}, column(test.Enqueue("", "url", s.URL+"/slow").Process(), relationship))
	require.Positive(t, blocked.Load())
	require.Equal(t, blocked.Load(), resumed.Load())
}

func TestStopInterruptsHTTPAndLosesNothing(t *testing.T) {
	s := newSite(t)
	test := fetcher(t, Options{Env: granted(t, s.grant()), Limits: Limits{Wait: time.Hour}})
	require.NoError(t, test.Enqueue("", "url", s.URL+"/silent", "timeout", "1h").Start())
	require.Eventually(t, func() bool { return s.hits.Load() > 0 }, time.Minute, time.Millisecond)
	require.NoError(t, test.Stop())
	require.EqualValues(t, 1, test.Queued())
	require.Zero(t, test.Status().Errors)
}
