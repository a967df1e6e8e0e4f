package client

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAServerHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"http://127.0.0.1:8080/":              "http://127.0.0.1:8080",
		"HTTP://LocalHost:8080/nifi-api/\r\n": "http://localhost:8080",
		"http://[::1]:8080/nifi/#/canvas":     "http://[::1]:8080",
		"https://example.com/flows/nifi":      "https://example.com/flows",
		"https://nifi":                        "https://nifi",
		"https://nifi-api/":                   "https://nifi-api",
	} {
		got, err := ParseServer(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got)
	}
}

func TestPlainHTTPIsOnlyForLoopback(t *testing.T) {
	for _, host := range []string{"example.com", "192.0.2.1:8080", "0.0.0.0", "localhost.example.com", "127.0.0.1.example.com"} {
		_, err := New(Options{Server: "http://" + host})
		require.ErrorContains(t, err, "plain HTTP", host)
	}
	for _, text := range []string{"", "localhost:8080", "ftp://localhost", "http://localhost@example.com", "https://example.com?a=b"} {
		_, err := New(Options{Server: text})
		require.ErrorContains(t, err, "must be like", text)
	}
}

func FuzzParseServer(f *testing.F) {
	for _, seed := range []string{"http://localhost:1/nifi", "https://example.com/a/", "http://[::1]", "http://127.0.0.1#@example.com"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		server, err := ParseServer(text)
		if err != nil {
			return
		}
		u, err := url.Parse(server + "/nifi-api")
		require.NoError(t, err)
		ip, _ := netip.ParseAddr(u.Hostname())
		require.True(t, u.Scheme == "https" || u.Hostname() == "localhost" || ip.IsLoopback(), server)
		require.Empty(t, u.RawQuery+u.Fragment)
	})
}

func TestARefusalIsTheServersSentenceAndNeverAProxysPage(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sentence" {
			http.Error(w, "It is in use.", http.StatusConflict)
			return
		}
		w.WriteHeader(http.StatusBadGateway)
		_, _ = w.Write([]byte("<html><body>Oops</body></html>"))
	}))
	defer server.Close()
	c, err := New(Options{Server: server.URL})
	require.NoError(t, err)
	_, err = Do[[]byte](t.Context(), c, http.MethodGet, "/sentence", nil)
	require.Equal(t, &Error{http.StatusConflict, "It is in use."}, err)
	_, err = Do[[]byte](t.Context(), c, http.MethodGet, "/page", nil)
	require.Equal(t, &Error{http.StatusBadGateway, server.URL + " answered 502 Bad Gateway"}, err)
}
