package cache

import (
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	cacheBundle = "nifi-distributed-cache-services-nar"
	leastOften  = "Least Frequently Used"
	leastLately = "Least Recently Used"
	oldest      = "First In, First Out"
)

func serverAPI(kind string) string { return "runnel." + kind + "CacheServer" }

func unusedTLS() sdk.Property {
	return sdk.Property{Name: "SSL Context Service", Service: tlscontext.API, Ignored: true, Description: "There is no connection to protect."}
}

func stateName(instance any) string { return instance.(*embedded).name }

// server declares a service that only gives its clients their limits.
func server(kind, subpackage string) sdk.ServiceType {
	prefix := "org.apache.nifi.distributed.cache.server." + subpackage
	build := func(c sdk.Config) (any, error) {
		port := c.Get("Port").Int()
		return &embedded{name: cacheName(kind, "localhost", port), port: port, maxEntries: int64(c.Get("Maximum Cache Entries").Int()), policy: c.Get("Eviction Strategy").Text}, nil
	}
	return sdk.ServiceType{New: build, Provides: []string{serverAPI(kind)}, SharedState: stateName, Descriptor: sdk.Descriptor{
		Type: prefix + kind + "CacheServer", EarlierTypes: []string{prefix + "Distributed" + kind + "CacheServer"}, Bundle: cacheBundle,
		Description: "Sets the size of the " + strings.ToLower(kind) + " cache whose clients name its port. It opens no port, and they work without it.",
		Tags:        []string{"cache", strings.ToLower(kind), "server"},
		Properties: []sdk.Property{
			{Name: "Port", Kind: sdk.Port, Default: "4557", Required: true, Description: "The port that its clients name."},
			{Name: "Maximum Cache Entries", Kind: sdk.PositiveInteger, Default: "10000", Required: true, Description: "How many entries are kept. There may be a sixteenth more."},
			{Name: "Eviction Strategy", Allowed: sdk.Choices(leastOften, leastLately, oldest), Default: leastOften, Required: true, Description: "Which entries go first."},
			{Name: "Persistence Directory", Ignored: true, Description: "The cache is always kept, in the data directory."},
			unusedTLS(),
			{Name: "Maximum Read Size", EarlierNames: []string{"maximum-read-size"}, Kind: sdk.DataSize, Default: "1 MB", Ignored: true, Description: "NiFi's limit on a request."},
		},
	}}
}

func client(kind string, apis ...string) sdk.ServiceType {
	const prefix = "org.apache.nifi.distributed.cache.client."
	build := func(c sdk.Config) (any, error) {
		port := c.Get("Server Port").Int()
		cache := embedded{name: cacheName(kind, c.Get("Server Hostname").Text, port), maxEntries: defaultEntries, policy: oldest}
		for _, seen := range c.Seen {
			if server := seen.(*embedded); server.port == port {
				cache = *server
			}
		}
		cache.host = c.Host
		return &cache, nil
	}
	return sdk.ServiceType{New: build, Provides: apis, Sees: serverAPI(kind), SharedState: stateName, Descriptor: sdk.Descriptor{
		Type: prefix + kind + "CacheClientService", EarlierTypes: []string{prefix + "Distributed" + kind + "CacheClientService"}, Bundle: cacheBundle,
		Description: "A " + strings.ToLower(kind) + " cache in the data directory, which commits with the FlowFiles that change it. It connects to nothing.",
		Tags:        []string{"cache", strings.ToLower(kind)},
		Properties: []sdk.Property{
			{Name: "Server Hostname", Required: true, Description: "Clients with the same host and port share a cache. If a server in the flow has the port, any host means that one."},
			{Name: "Server Port", Kind: sdk.Port, Default: "4557", Required: true, Description: "The other part of the cache's name."},
			unusedTLS(),
			{Name: "Communications Timeout", Kind: sdk.Duration, Default: "30 secs", Required: true, Ignored: true, Description: "There is no connection to wait for."},
		},
	}}
}

func cacheName(kind, host string, port int) string {
	own, _ := os.Hostname() // without one, no host has that name
	if host = strings.ToLower(strings.TrimSpace(host)); net.ParseIP(host).IsLoopback() || host == "0.0.0.0" || strings.EqualFold(host, own) {
		host = "localhost"
	}
	return strings.ToLower(kind) + " cache " + net.JoinHostPort(host, strconv.Itoa(port))
}
