package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/testpki"
	"github.com/runnelhq/runnel/sdk"
)

func withTLS(authority, holder *testpki.Identity, more settings) settings {
	const service = "SSL Context Service"
	more[service] = "PEMEncodedSSLContextProvider"
	more[service+".Private Key"], more[service+".Certificate Chain"] = holder.KeyPEM(), holder.CertificatePEM()
	more[service+".Certificate Authorities"] = authority.CertificatePEM()
	return more
}

// sendTLS gives the status 0 if the connection is refused.
func (s *server) sendTLS(port int, method, path string, authority *testpki.Identity, holders ...*testpki.Identity) (status, version int) {
	transport := &http.Transport{TLSClientConfig: authority.Config(holders...), ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	request, err := http.NewRequest(method, "https://"+s.addresses[port]+path, strings.NewReader("data"))
	require.NoError(s.t, err)
	request.Header["x-ID"] = []string{"7"}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, 0
	}
	defer response.Body.Close()
	return response.StatusCode, response.ProtoMajor
}

func TestTLSNamesTheClientAndKeepsHeaderSpelling(t *testing.T) {
	authority := testpki.New(t, "ca", nil)
	holder := testpki.New(t, "me", authority)
	for _, c := range []struct {
		protocols, header string
		version           int
	}{{"HTTP_1_1", "x-ID", 1}, {"H2_HTTP_1_1", "x-id", 2}, {"H2", "", 2}} {
		properties := withTLS(authority, holder, settings{"HTTP Protocols": c.protocols})
		if c.header != "" {
			properties["HTTP Headers for Attributes"] = "x-.*"
		}
		s := listen(t, sdk.NiFi2, properties)
		status, version := s.sendTLS(0, http.MethodPost, "/in", authority, holder)
		require.Equal(t, []int{200, c.version}, []int{status, version})
		result := s.Results()[0]
		require.Equal(t, "CN=me, O=Runnel", result.Attributes["restlistener.remote.user.dn"])
		require.Equal(t, "CN=ca, O=Runnel", result.Attributes["restlistener.remote.issuer.dn"])
		require.Equal(t, "https://"+s.addresses[0]+"/in", result.Events[0].TransitURI)
		if c.header != "" {
			require.Equal(t, "7", result.Attributes[c.header])
		}
	}
}

func TestClientAuthentication(t *testing.T) {
	authority := testpki.New(t, "ca", nil)
	holder := testpki.New(t, "me", authority)
	// The last has the right names, from another authority.
	clients := [][]*testpki.Identity{{holder}, {testpki.New(t, "other", authority)}, nil, {testpki.New(t, "me", testpki.New(t, "ca", nil))}}
	for mode, want := range map[string][]int{"AUTO": {200, 403, 0, 0}, "REQUIRED": {200, 403, 0, 0}, "WANT": {200, 403, 200, 0}, "NONE": {200, 200, 200, 200}} {
		s := listen(t, sdk.NiFi2, withTLS(authority, holder, settings{
			"Client Authentication": mode, "Authorized Subject DN Pattern": "CN=me, .*", "Listening Port for Health Check Requests": "2",
		}))
		var got []int
		for _, holders := range clients {
			status, _ := s.sendTLS(0, http.MethodPost, "/in", authority, holders...)
			got = append(got, status)
		}
		require.Equal(t, want, got, mode)
		status, _ := s.sendTLS(1, http.MethodGet, "/in/healthcheck", authority)
		require.Equal(t, 200, status, "health checks need no certificate")
	}
	s := listen(t, sdk.NiFi2, withTLS(authority, holder, settings{"Authorized Issuer DN Pattern": "CN=another.*"}))
	status, _ := s.sendTLS(0, http.MethodPost, "/in", authority, holder)
	require.Equal(t, 403, status)
	require.Empty(t, s.Results())
}
