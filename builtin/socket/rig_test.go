package socket

import (
	"context"
	"crypto/tls"
	"maps"
	"net"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

type settings = map[string]string

// rig is a running listener on a free port.
type rig struct {
	*flowtest.Test
	t        testing.TB
	listener *listener
	// full has it told of back pressure.
	full atomic.Bool
}

type watchedHost struct {
	sdk.Host
	rig *rig
}

func (h watchedHost) Transact(ctx context.Context, fn func(sdk.Session) error) error {
	if h.rig.full.Load() {
		return sdk.ErrBackPressure
	}
	return h.Host.Transact(ctx, fn)
}

type keys struct{ config *tls.Config }

func (k keys) TLSConfig() *tls.Config { return k.config.Clone() }

func setupOf(processor sdk.ProcessorType, port int, more settings, config *tls.Config) flowtest.Setup {
	setup := flowtest.Setup{Type: processor, Properties: settings{"Port": strconv.Itoa(port)}}
	if maps.Copy(setup.Properties, more); config != nil {
		setup.Properties[sslService] = "Keys"
		setup.Services = []sdk.ServiceType{{
			Descriptor: sdk.Descriptor{Type: "Keys"}, Provides: []string{tlscontext.API}, New: func(sdk.Config) (any, error) { return keys{config}, nil },
		}}
	}
	return setup
}

func listen(t testing.TB, processor sdk.ProcessorType, more settings, config *tls.Config, adjust ...func(*listener)) *rig {
	r, build := &rig{t: t}, processor.New
	processor.New = func(c sdk.Config) (sdk.Processor, error) {
		c.Host = watchedHost{c.Host, r}
		p, err := build(c)
		require.NoError(t, err)
		r.listener = p.(*listener)
		r.listener.port = 0
		for _, change := range adjust {
			change(r.listener)
		}
		return p, nil
	}
	r.Test = flowtest.New(t, setupOf(processor, 1, more, config))
	require.NoError(t, r.Start())
	return r
}

func (r *rig) dial(network string) net.Conn {
	conn, err := net.Dial(network, "127.0.0.1:"+strconv.Itoa(r.listener.port))
	require.NoError(r.t, err)
	require.NoError(r.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	r.t.Cleanup(func() { conn.Close() })
	return conn
}

func (r *rig) await(count int) (results []flowtest.Result) {
	require.Eventually(r.t, func() bool {
		results = append(results, r.Results()...)
		return len(results) >= count
	}, 30*time.Second, 2*time.Millisecond)
	return results
}

func send(t testing.TB, conn net.Conn, text string) {
	_, err := conn.Write([]byte(text))
	require.NoError(t, err)
}

func contents(results []flowtest.Result) (all []string) {
	for _, result := range results {
		all = append(all, result.Content)
	}
	return all
}
