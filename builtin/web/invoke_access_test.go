package web_test

import (
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/icholy/digest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/testpki"
)

func TestDigestAuthenticationSendsTheBodyAgainOnce(t *testing.T) {
	sum := func(parts ...string) string { return fmt.Sprintf("%x", md5.Sum([]byte(strings.Join(parts, ":")))) }
	var challenges atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		c, err := digest.ParseCredentials(r.Header.Get("Authorization"))
		if err == nil && c.Response == sum(sum("me", "realm", "right"), "n", fmt.Sprintf("%08x", c.Nc), c.Cnonce, "auth", sum("POST", "/a?b")) {
			echo(w, r)
			return
		}
		challenges.Add(1)
		w.Header().Set("WWW-Authenticate", `Digest realm="realm", nonce="n", qop="auth"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
	properties := settings{"HTTP Method": "POST", "Request Username": "me", "Request Password": "right", "Digest Authentication": "true"}
	content := strings.Repeat("x", 100_000)
	got := routes(invoke(t, url+"/a?b", properties).Enqueue(content).Enqueue(content))
	require.Len(t, got, 2)
	require.Len(t, got["Response"].Content, len(content))
	require.EqualValues(t, 1, challenges.Load())

	properties["Request Password"] = "wrong"
	require.Equal(t, "401", routes(invoke(t, url+"/a?b", properties).Enqueue(""))["No Retry"].Attributes["invokehttp.status.code"])
}

func TestOAuth2TokensAreSharedAndRenewed(t *testing.T) {
	forms := make(chan string, 10)
	tokens := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("client_secret") != "right" {
			http.Error(w, `{"error": "invalid_client", "error_description": "`+r.PostFormValue("client_secret")+`"}`, http.StatusUnauthorized)
			return
		}
		forms <- r.PostForm.Encode()
		_, _ = fmt.Fprintf(w, `{"access_token": "t%d", "refresh_token": "r", "expires_in": "600"}`, len(forms))
	})
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer t2" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	const service = "Request OAuth2 Access Token Provider"
	properties := settings{
		service: "StandardOauth2AccessTokenProvider", "OAuth2 Access Token Refresh Strategy": "ON_UNAUTHORIZED_RESPONSE", "Response Body Attribute Name": "b",
		service + ".Authorization Server URL": tokens, service + ".Grant Type": "client_credentials",
		service + ".Client ID": "me", service + ".Client Secret": "right", service + ".Scope": "a b", service + ".FORM.x": "&",
	}
	var got []string
	for _, r := range invoke(t, url, properties).Enqueue("").Enqueue("").Enqueue("").Process() {
		got = append(got, r.Relationship)
	}
	require.Equal(t, []string{"No Retry", "Original", "Original"}, got)
	require.Len(t, forms, 2)
	require.Equal(t, "client_id=me&client_secret=right&grant_type=client_credentials&scope=a+b&x=%26", <-forms)
	require.Equal(t, "client_id=me&client_secret=right&grant_type=refresh_token&refresh_token=r&scope=a+b&x=%26", <-forms)

	properties[service+".Client Secret"] = "hunter2"
	test := invoke(t, url, properties).Enqueue("")
	err := test.Run(t.Context())
	require.ErrorContains(t, err, "status 401, invalid_client")
	require.NotContains(t, err.Error(), "hunter2")
	require.EqualValues(t, 1, test.Queued())
}

func relay(t *testing.T, client net.Conn, address, greeting string) {
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if !assert.NoError(t, err) {
		return
	}
	defer server.Close()
	_, _ = io.WriteString(client, greeting)
	go func() { _, _ = io.Copy(client, server) }()
	_, _ = io.Copy(server, client)
}

func throughProxy(kind, address, password string, more settings) settings {
	const service = "Proxy Configuration Service"
	more[service], more[service+".Proxy Type"] = "StandardProxyConfigurationService", kind
	more[service+".Proxy Server Host"], more[service+".Proxy Server Port"], _ = net.SplitHostPort(strings.TrimPrefix(address, "http://"))
	more[service+".Proxy User Name"], more[service+".Proxy User Password"] = "a", password
	return more
}

func TestHTTPProxiesForwardAndTunnel(t *testing.T) {
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic YTpi":
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			if client, _, err := http.NewResponseController(w).Hijack(); assert.NoError(t, err) {
				relay(t, client, r.Host, "HTTP/1.1 200 OK\r\n\r\n")
			}
		default:
			_, _ = io.WriteString(w, "forwarded "+r.RequestURI)
		}
	})
	plain := serve(t, echo)
	require.Equal(t, "forwarded "+plain+"/", routes(invoke(t, plain, throughProxy("HTTP", proxy, "b", settings{})).Enqueue(""))["Response"].Content)

	authority := testpki.New(t, "ca", nil)
	secure := serveTLS(t, authority, authority, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "secure"+r.Header.Get("Proxy-Authorization"))
	})
	got := routes(invoke(t, secure, throughProxy("HTTP", proxy, "b", withTLS(authority, authority, settings{}))).Enqueue(""))
	require.Equal(t, "secure", got["Response"].Content)
	got = routes(invoke(t, secure, throughProxy("HTTP", proxy, "wrong", withTLS(authority, authority, settings{}))).Enqueue(""))
	require.Contains(t, got["Failure"].Attributes["invokehttp.java.exception.message"], "status 407")
}

func TestSOCKSProxy(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	account := make(chan string, 1)
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		step := func(size int, answer string) []byte {
			asked := make([]byte, size)
			_, _ = io.ReadFull(client, asked)
			_, _ = io.WriteString(client, answer)
			return asked
		}
		step(4, "\x05\x02")
		account <- string(step(5, "\x01\x00"))
		relay(t, client, fmt.Sprint("127.0.0.1:", binary.BigEndian.Uint16(step(10, "")[8:])), "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00")
	}()
	got := routes(invoke(t, serve(t, echo), throughProxy("SOCKS", listener.Addr().String(), "b", settings{"HTTP Method": "POST"})).Enqueue("data"))
	require.Equal(t, "data", got["Response"].Content)
	require.Len(t, account, 1)
	require.Equal(t, "\x01\x01a\x01b", <-account)
}
