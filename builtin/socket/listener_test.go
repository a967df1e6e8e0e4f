package socket

import (
	"fmt"
	"io"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func TestAFullFlowHoldsASenderBackAndLosesNothing(t *testing.T) {
	r := listen(t, ListenTCP(), settings{queueSize: "10"}, nil)
	r.full.Store(true)
	conn, line := r.dial("tcp"), func(n int) string { return fmt.Sprintf("%60000d\n", n) }
	count, rest := 0, ""
	for ; rest == ""; count++ {
		require.Less(t, count, 2000, "it reads without end")
		require.NoError(t, conn.SetWriteDeadline(time.Now().Add(200*time.Millisecond)))
		if n, err := io.WriteString(conn, line(count)); err != nil {
			require.ErrorIs(t, err, os.ErrDeadlineExceeded)
			rest = line(count)[n:]
		}
	}
	r.full.Store(false)
	require.NoError(t, conn.SetWriteDeadline(time.Time{}))
	send(t, conn, rest)
	for n, content := range contents(r.await(count)) {
		require.True(t, line(n) == content+"\n", "message %d", n)
	}
}

func TestAStopStoresWhatHasArrived(t *testing.T) {
	for network, processor := range map[string]sdk.ProcessorType{"tcp": ListenTCP(), "udp": ListenUDP()} {
		r := listen(t, processor, settings{batchSize: "1000", delimiterName: "|"}, nil)
		conn := r.dial(network)
		message := map[string]string{"tcp": "a|", "udp": "a"}[network]
		send(t, conn, message)
		require.Equal(t, fmt.Sprintf("%s://127.0.0.1:%d", network, r.listener.port), r.await(1)[0].Events[0].TransitURI)
		for range 50 {
			send(t, conn, message)
		}
		require.NoError(t, r.Stop())
		require.Equal(t, strings.Repeat("a|", 50), strings.Join(contents(r.Results()), "|")+"|")
	}
}

func TestASilentClientMakesWayForAnother(t *testing.T) {
	r := listen(t, ListenTCP(), nil, nil, func(l *listener) {
		l.transport.(*streams).capacity, l.transport.(*streams).patience = 1, 100*time.Millisecond
	})
	silent := r.dial("tcp")
	send(t, silent, "a\n")
	r.await(1)
	send(t, r.dial("tcp"), "b\n")
	require.Equal(t, []string{"b"}, contents(r.await(1)))
	_, err := silent.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}

func TestAnIdleConnectionIsClosed(t *testing.T) {
	_, err := listen(t, ListenTCP(), settings{"Idle Connection Timeout": "10 millis"}, nil).dial("tcp").Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}

func TestAddressesAreSpelledAsInJava(t *testing.T) {
	require.Equal(t, "2001:db8:0:0:0:0:0:10", peerAt(netip.MustParseAddrPort("[2001:db8::10]:1")).address)
	require.Equal(t, "192.0.2.1", peerAt(netip.MustParseAddrPort("[::ffff:192.0.2.1]:1")).address)
}

func BenchmarkListeners(b *testing.B) {
	const message = "<34>Oct 11 22:14:15 host su: a message of about the length that a line of a log usually has, or so\n"
	for name, c := range map[string]struct {
		processor sdk.ProcessorType
		more      settings
		network   string
	}{
		"TCP": {ListenTCP(), nil, "tcp"}, "UDP": {ListenUDP(), nil, "udp"}, "Syslog": {ListenSyslog(), settings{"Protocol": "TCP"}, "tcp"},
	} {
		b.Run(name, func(b *testing.B) {
			r, burst, sent := listen(b, c.processor, c.more, nil), map[string]int{"tcp": 1000, "udp": 1}[c.network], int64(0)
			conn, data := r.dial(c.network), []byte(strings.Repeat(message, burst))
			b.ResetTimer()
			for ; sent < int64(b.N); sent += int64(burst) {
				if _, err := conn.Write(data); err != nil {
					b.Fatal(err)
				}
			}
			require.NoError(b, r.Stop())
			b.ReportMetric(float64(r.Status().Out)/b.Elapsed().Seconds(), "messages/s")
			b.ReportMetric(float64(r.Status().Out)/float64(sent), "kept")
		})
	}
}
