//go:build integration

package builtin_test

import (
	"fmt"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func startRedis(t *testing.T, port string, flags ...string) *redis.Client {
	cmd := exec.CommandContext(t.Context(), "redis-server", append([]string{"--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", "s3 cret"}, flags...)...)
	cmd.Dir = t.TempDir()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the context has ended it
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + port, Password: "s3 cret"})
	t.Cleanup(func() { client.Close() })
	require.Eventually(t, func() bool { return client.Ping(t.Context()).Err() == nil }, 20*time.Second, 10*time.Millisecond)
	return client
}

func redisClients(port, mode string) string {
	return fmt.Sprintf(`
services:
  - {name: Pool, type: RedisConnectionPoolService, properties: {Connection String: "127.0.0.1:%s", Password: s3 cret, Redis Mode: %s, Communication Timeout: 2 sec}}
  - {name: A, type: RedisDistributedMapCacheClientService, properties: {Redis Connection Pool: Pool, TTL: 1 hour}}
  - {name: B, type: RedisDistributedMapCacheClientService, properties: {Redis Connection Pool: Pool, TTL: 1 hour}}
`, port, mode)
}

func TestRedisIsACache(t *testing.T) {
	port := freePort(t)
	client := startRedis(t, port)
	waitsForItsSignal(t, redisClients(port, "Standalone"), "wait")
	passesEachKeyOnce(t, redisClients(port, "Standalone"))
	require.InDelta(t, time.Hour, client.TTL(t.Context(), "key 7").Val(), float64(time.Minute))
	require.Len(t, client.Get(t.Context(), "key 7").Val(), 8, "NiFi's value is the time, and the description")
}

func TestRedisAsACluster(t *testing.T) {
	port := freePort(t)
	client := startRedis(t, port, "--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1", "--cluster-port", freePort(t))
	require.NoError(t, client.ClusterAddSlotsRange(t.Context(), 0, 16383).Err())
	require.Eventually(t, func() bool { return strings.Contains(client.ClusterInfo(t.Context()).Val(), "cluster_state:ok") }, 20*time.Second, 50*time.Millisecond)
	passesEachKeyOnce(t, redisClients(port, "Cluster"))
}

func TestRedisTakesRedoneWorkForNoDuplicate(t *testing.T) {
	port := freePort(t)
	startRedis(t, port)
	// A retry undoes the session, as a crash would, and Redis keeps the entry.
	r := newRig(t, redisClients(port, "Standalone")+strings.Replace(twoDetectors, "name: First,", "name: First, penalty: 1 ms, retry: [non-duplicate], retryCount: 2,", 1))
	r.feed("In", settings{"k": "a"}, "first", "second")
	require.Len(t, r.drained(), 1)
}

func TestRedisMayBeAwayForAWhile(t *testing.T) {
	port := freePort(t)
	r := newRig(t, redisClients(port, "Standalone")+`
processors:
  - {type: In}
  - {type: Notify, yield: 50 ms, terminate: failure, properties: {Distributed Cache Service: A, Release Signal Identifier: x}}
  - {type: Out}
connections: [{from: In, to: Notify}, {from: Notify, to: Out}]`)
	r.feed("In", nil, "a")
	require.Eventually(t, func() bool { return r.status("Notify").Totals.Tasks > 0 }, 30*time.Second, 10*time.Millisecond)
	client := startRedis(t, port)
	r.await(1)
	require.JSONEq(t, `{"counts": {"default": 1}, "attributes": {}, "releasableCount": 0}`, client.Get(t.Context(), "x").Val())
}
