package socket

import (
	"cmp"
	"crypto/tls"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/testpki"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func put(t testing.TB, port int, more settings, config *tls.Config) *flowtest.Test {
	setup := setupOf(PutTCP(), port, more, config)
	setup.Properties["Hostname"], setup.Properties["Outgoing Message Delimiter"] = "127.0.0.1", `\n`
	return flowtest.New(t, setup)
}

func TestMutualTLS(t *testing.T) {
	authority := testpki.New(t, "authority", nil)
	r := listen(t, ListenTCP(), nil, authority.Config(testpki.New(t, "server", authority)))
	sent := put(t, r.listener.port, nil, authority.Config(testpki.New(t, "client", authority))).Enqueue("a").Enqueue("é").Process()
	require.Equal(t, sdk.Success, sent[1].Relationship)
	require.Equal(t, sdk.Send, sent[1].Events[0].Type)
	received := r.await(2)
	require.Equal(t, []string{"a", "é"}, contents(received))
	require.Equal(t, "CN=client,O=Runnel", received[0].Attributes["client.certificate.subject.dn"])

	for _, config := range []*tls.Config{authority.Config(), testpki.New(t, "stranger", nil).Config()} {
		require.Equal(t, sdk.Failure, put(t, r.listener.port, nil, config).Enqueue("b").Process()[0].Relationship)
	}
	require.Empty(t, r.Results())
}

func TestAConnectionThatTheReceiverClosedIsNotUsed(t *testing.T) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer socket.Close()
	setup, sender := setupOf(PutTCP(), socket.Addr().(*net.TCPAddr).Port, settings{"Hostname": "127.0.0.1"}, nil), new(tcpSender)
	setup.Type.New = func(c sdk.Config) (sdk.Processor, error) {
		p, err := newTCPSender(c)
		sender = p.(*tcpSender)
		return p, err
	}
	test := flowtest.New(t, setup)
	require.NoError(t, test.Start())
	for _, content := range []string{"a", "b"} {
		test.Enqueue(content)
		conn, err := socket.Accept()
		require.NoError(t, err)
		heard, err := io.ReadAll(io.LimitReader(conn, 1))
		require.NoError(t, cmp.Or(err, conn.Close()))
		require.Equal(t, content, string(heard))
		require.Eventually(t, func() bool {
			sender.mu.Lock()
			defer sender.mu.Unlock()
			return len(sender.idle) == 1 && sender.idle[0].hasEnded()
		}, 20*time.Second, time.Millisecond)
	}
}

func TestAReceiverThatTakesNothingFailsTheFlowFile(t *testing.T) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer socket.Close()
	test := put(t, socket.Addr().(*net.TCPAddr).Port, settings{"Timeout": "100 millis", "Max Size of Socket Send Buffer": "8 KB"}, nil)
	result := test.Enqueue(strings.Repeat("a", 8<<20)).Process()[0]
	require.Equal(t, sdk.Failure, result.Relationship)
	require.Contains(t, result.Attributes[sdk.ErrorAttribute], "timeout")
}

func TestSendingNeedsAGrant(t *testing.T) {
	for _, processor := range []sdk.ProcessorType{PutTCP(), PutUDP()} {
		setup := setupOf(processor, listen(t, ListenTCP(), nil, nil).listener.port, nil, nil)
		setup.Env = &grant.Env{Confined: true}
		require.Contains(t, flowtest.New(t, setup).Enqueue("a").Process()[0].Attributes[sdk.ErrorAttribute], "not granted")
	}
}
