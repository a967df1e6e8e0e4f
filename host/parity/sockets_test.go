package parity_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func (tr *trial) sendMessages() {
	var messages [][]byte
	for _, message := range tr.Messages {
		messages = append(messages, []byte(message))
	}
	tr.system.send(tr.t, tr.Network, tr.ports[0], messages)
}

func (tr *trial) noteSunk(heard func() [][]byte) {
	for _, data := range heard() {
		tr.note("heard %s", brief(string(data)))
	}
}

func dial(t *testing.T, network string, port int) net.Conn {
	conn, err := net.Dial(network, fmt.Sprint("127.0.0.1:", port))
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
	t.Cleanup(func() { conn.Close() })
	return conn
}

// send waits until each connection is read. The listener's stop reads the datagrams that are left.
func (r *runnel) send(t *testing.T, network string, port int, messages [][]byte) {
	for _, message := range messages {
		conn := dial(t, network, port)
		_, err := conn.Write(message)
		if stream, ok := conn.(*net.TCPConn); ok && err == nil {
			if err = stream.CloseWrite(); err == nil {
				_, err = io.ReadAll(conn)
			}
		}
		require.NoError(t, err)
	}
}

// sink knows that all has come when it hears its own last word.
func (r *runnel) sink(t *testing.T, network string, port int) func() [][]byte {
	const lastWord = "\x00the end"
	address, all := fmt.Sprint("127.0.0.1:", port), make(chan [][]byte, 1)
	var next func() ([]byte, error)
	if network == "udp" {
		socket, err := net.ListenPacket(network, address)
		require.NoError(t, err)
		t.Cleanup(func() { socket.Close() })
		next = func() ([]byte, error) {
			data := make([]byte, 64<<10)
			n, _, err := socket.ReadFrom(data)
			return data[:n], err
		}
	} else {
		socket, err := net.Listen(network, address)
		require.NoError(t, err)
		t.Cleanup(func() { socket.Close() })
		next = func() ([]byte, error) {
			conn, err := socket.Accept()
			if err != nil {
				return nil, err
			}
			defer conn.Close()
			return io.ReadAll(conn)
		}
	}
	go func() {
		var heard [][]byte
		for data, err := next(); err == nil && string(data) != lastWord; data, err = next() {
			heard = append(heard, data)
		}
		all <- heard
	}()
	return func() [][]byte {
		conn := dial(t, network, port)
		_, err := io.WriteString(conn, lastWord)
		require.NoError(t, cmp.Or(err, conn.Close()))
		return <-all
	}
}

func frontProperties(port int) map[string]string {
	return map[string]string{"Listening Port": strconv.Itoa(port), "HTTP Context Map": "StandardHttpContextMap", "Allow HEAD": "true"}
}

// serve passes the FlowFiles on from a runner of their own, which shares the processor's context map.
func (r *runnel) serve(t *testing.T, port int) {
	front := flowtest.New(t, flowtest.Setup{Type: processorNamed(t, "HandleHttpRequest"), Properties: frontProperties(port), Services: r.services, Dialect: r.dialect})
	require.NoError(t, cmp.Or(front.Start(), r.runner.Start()))
	r.whileWaiting = func() {
		for _, request := range front.Results() {
			delete(request.Attributes, sdk.UUID)
			require.NoError(t, r.runner.Feed(bytes.NewReader([]byte(request.Content)), request.Attributes))
		}
	}
}
