package web_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

// server is a running ListenHTTP.
type server struct {
	*flowtest.Test
	t testing.TB
	// addresses has the main port's and then any health port's.
	addresses []string
	client    http.Client
	// full has it told of back pressure.
	full bool
}

// watchedHost puts the listener on free ports.
type watchedHost struct {
	sdk.Host
	server *server
}

func (h watchedHost) Listen(ctx context.Context, on string, _ int) (net.Listener, error) {
	socket, err := h.Host.Listen(ctx, on, 0)
	if err == nil {
		h.server.addresses = append(h.server.addresses, socket.Addr().String())
	}
	return socket, err
}

func (h watchedHost) Transact(ctx context.Context, fn func(sdk.Session) error) error {
	if h.server.full {
		return sdk.ErrBackPressure
	}
	return h.Host.Transact(ctx, fn)
}

func listen(t testing.TB, dialect sdk.Dialect, more settings) *server {
	s, watched, properties := &server{t: t}, web.ListenHTTP(), settings{"Listening Port": "1", "Base Path": "in"}
	maps.Copy(properties, more)
	watched.New = func(c sdk.Config) (sdk.Processor, error) {
		c.Host = watchedHost{c.Host, s}
		return web.ListenHTTP().New(c)
	}
	s.Test = flowtest.New(t, flowtest.Setup{Type: watched, Properties: properties, Dialect: dialect, Services: builtin.Services()})
	s.client.Transport = &http.Transport{MaxIdleConnsPerHost: 64}
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	t.Cleanup(s.client.CloseIdleConnections)
	require.NoError(t, s.Start())
	return s
}

// send takes headers as names and values in turn, and keeps their spelling.
func (s *server) send(port int, method, path, body string, headers ...string) (status int, answer string) {
	request, err := http.NewRequest(method, "http://"+s.addresses[port]+path, strings.NewReader(body))
	require.NoError(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header[headers[i]] = []string{headers[i+1]}
	}
	response, err := s.client.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, string(text)
}

func (s *server) post(body string, headers ...string) int {
	status, _ := s.send(0, http.MethodPost, "/in", body, headers...)
	return status
}

func compress(t *testing.T, text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := io.WriteString(w, text)
	require.NoError(t, errors.Join(err, w.Close()))
	return out.String()
}

func TestAPostBecomesAFlowFile(t *testing.T) {
	s := listen(t, sdk.NiFi2, settings{"Return Code": "202"})
	large := strings.Repeat("large ", 1<<20)
	require.Equal(t, 202, s.post("small", "filename", "a.txt"))
	require.Equal(t, 202, s.post(large))
	require.Equal(t, 202, s.post(compress(t, "pac")+compress(t, "ked")+"\r\n", "Content-Encoding", "gzip"))
	results := s.Results()
	require.Subset(t, results[0].Attributes, settings{
		"filename": "a.txt", "restlistener.remote.source.host": "127.0.0.1", "restlistener.request.uri": "/in", "restlistener.remote.user.dn": "none",
	})
	require.Equal(t, sdk.Event{Type: sdk.Receive, TransitURI: "http://" + s.addresses[0] + "/in", Details: "Remote DN=none, Issuer DN=none"}, results[0].Events[0])
	require.True(t, results[0].Content == "small" && results[1].Content == large && results[2].Content == "packed")
}

func TestHeadersKeepTheirSpelling(t *testing.T) {
	s := listen(t, sdk.NiFi2, settings{"HTTP Headers for Attributes": "my.*|Content-Type"})
	for _, name := range []string{"my-ID", "myorder.id", "my-id"} {
		s.post(strings.Repeat("x", 50_000), name, "7", "My-Other", "8", "content-type", "text/csv")
		got := s.Results()[0].Attributes
		require.Subset(t, got, settings{name: "7", "Content-Type": "text/csv"})
		require.NotContains(t, got, "My-Other")
	}
}

const (
	formType = "multipart/form-data; boundary=b"
	form     = "--b\r\nContent-Disposition: form-data; name=\"note\"\r\n\r\nhello\r\n" +
		"--b\r\nContent-Disposition: form-data; name=\"upload\"; filename=\"x/a.csv\"\r\nContent-Type: text/csv\r\n\r\n1,2\r\n--b--\r\n"
	pack = "NiFiFF3\x00\x01\x00\x08filename\x00\x01f\x00\x00\x00\x00\x00\x00\x00\x02hi"
)

func TestEachPartOfAFormIsAFlowFile(t *testing.T) {
	for dialect, header := range map[sdk.Dialect]string{sdk.NiFi1: "content-type", sdk.NiFi2: "Content-Type"} {
		s := listen(t, dialect, nil)
		require.Equal(t, 200, s.post(form, "Content-Type", formType))
		results := s.Results()
		require.Equal(t, []string{"hello", "1,2"}, []string{results[0].Content, results[1].Content})
		require.Subset(t, results[1].Attributes, settings{
			"http.multipart.name": "upload", "http.multipart.filename": "x/a.csv", "http.multipart.size": "3",
			"http.multipart.content.type": "text/csv", "http.headers.multipart." + header: "text/csv",
			"http.multipart.fragments.sequence.number": "2", "http.multipart.fragments.total.number": "2",
		})
	}
}

func TestPackagesAreUnpacked(t *testing.T) {
	s := listen(t, sdk.NiFi2, nil)
	require.Equal(t, 200, s.post(compress(t, pack+pack), "Content-Type", "application/flowfile-v3", "flowfile-gzipped", "true", "filename", "unused"))
	results := s.Results()
	require.Len(t, results, 2)
	require.Equal(t, []string{"hi", "f"}, []string{results[1].Content, results[1].Attributes["filename"]})
}

func TestABadRequestStoresNothing(t *testing.T) {
	s, zipped := listen(t, sdk.NiFi2, settings{"Multipart Request Max Size": "1 KB"}), compress(t, "text")
	for _, c := range []struct {
		body, header, value string
		status              int
		reason              string
	}{
		{"plain text, for certain", "Content-Encoding", "gzip", 500, "not in gzip format"},
		{zipped[:len(zipped)-2], "Content-Encoding", "gzip", 500, "unexpected EOF"},
		{strings.Repeat(compress(t, strings.Repeat("0", 1<<20)), 257), "Content-Encoding", "gzip", 413, "inflates to over 256 MB"},
		{pack + pack[:20], "Content-Type", "application/flowfile-v3", 500, "cut short"},
		{form[:len(form)-9], "Content-Type", formType, 500, "the form cannot be read"},
		{strings.Replace(form, "hello", strings.Repeat("x", 1024), 1), "Content-Type", formType, 500, "Multipart Request Max Size"},
		{"", "Long", strings.Repeat("x", 8192), 431, "Too Large"},
	} {
		status, answer := s.send(0, http.MethodPost, "/in", c.body, c.header, c.value)
		require.Equal(t, c.status, status, answer)
		require.Contains(t, answer, c.reason)
	}
	require.Empty(t, s.Results())
}

func TestABodyThatIsCutShortStoresNothing(t *testing.T) {
	s := listen(t, sdk.NiFi2, nil)
	for _, framing := range []string{"Content-Length: 10", "Content-Length: 1000000", "Transfer-Encoding: chunked"} {
		conn, err := net.Dial("tcp", s.addresses[0])
		require.NoError(t, err)
		_, err = io.WriteString(conn, "POST /in HTTP/1.1\r\nHost: h\r\n"+framing+"\r\n\r\n1\r\nx\r\n")
		require.NoError(t, errors.Join(err, conn.(*net.TCPConn).CloseWrite()))
		answer, err := io.ReadAll(conn)
		require.NoError(t, errors.Join(err, conn.Close()))
		require.Contains(t, string(answer), "HTTP/1.1 500")
	}
	require.Empty(t, s.Results())
}

func TestAFullFlowAnswers503(t *testing.T) {
	s := listen(t, sdk.NiFi2, nil)
	s.full = true
	require.Equal(t, 503, s.post("x"))
}

func TestPathsAndMethods(t *testing.T) {
	s := listen(t, sdk.NiFi2, settings{"health-check-port": "2"})
	for request, want := range map[string][2]int{
		"GET /in/healthcheck": {200, 200}, "POST /in/healthcheck": {405, 405}, "HEAD /in": {200, 405}, "POST /in": {200, 405},
		"GET /in": {405, 405}, "OPTIONS /in": {405, 405}, "POST /in/more": {405, 405}, "GET /input": {404, 404}, "DELETE /in/holds/x": {404, 405},
		"PATCH /in": {501, 501}, "POST /x/../in;a=1": {200, 405}, "POST /in%3Ba": {405, 405}, "POST /in/.": {405, 405},
	} {
		method, path, _ := strings.Cut(request, " ")
		for port := range want {
			status, _ := s.send(port, method, path, "")
			require.Equal(t, want[port], status, "%s on port %d", request, port)
		}
	}
	require.Equal(t, 200, listen(t, sdk.NiFi2, settings{"Base Path": ""}).post("any path will do"))
}

func TestHeldDataCountsOnlyOnceConfirmed(t *testing.T) {
	s := listen(t, sdk.NiFi2, nil)
	require.Equal(t, 303, s.post("never confirmed", "x-prefer-acknowledge-uri", "true"))
	_, location := s.send(0, http.MethodPost, "/in", "confirmed", "x-prefer-acknowledge-uri", "true")
	require.Empty(t, s.Results())
	for _, want := range []int{200, 404} {
		status, _ := s.send(0, http.MethodDelete, location, "")
		require.Equal(t, want, status)
	}
	require.NoError(t, s.Stop())
	results := s.Results()
	require.Len(t, results, 1)
	require.Equal(t, "confirmed", results[0].Content)
}

func TestNiFi1LimitsTheRate(t *testing.T) {
	s, start := listen(t, sdk.NiFi1, settings{"Max Data to Receive per Second": "1000 B"}), time.Now()
	require.Equal(t, 200, s.post(strings.Repeat("x", 100)))
	require.GreaterOrEqual(t, time.Since(start), 100*time.Millisecond)
}

// BenchmarkPost has 64 clients post 1 KiB each. They do little themselves, as they share the cores.
func BenchmarkPost(b *testing.B) {
	s := listen(b, sdk.NiFi2, nil)
	request := []byte("POST /in HTTP/1.1\r\nHost: h\r\nContent-Length: 1024\r\n\r\n" + strings.Repeat("x", 1024))
	b.SetParallelism(max(64/runtime.GOMAXPROCS(0), 1))
	b.ReportAllocs()
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		conn, err := net.Dial("tcp", s.addresses[0])
		require.NoError(b, err)
		defer conn.Close()
		for answer := make([]byte, 1024); pb.Next(); {
			_, writeErr := conn.Write(request)
			n, err := conn.Read(answer)
			if err := errors.Join(writeErr, err); err != nil || !bytes.HasPrefix(answer[:n], []byte("HTTP/1.1 200")) {
				b.Error(err, string(answer[:n]))
				return
			}
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "posts/s")
}
