package cache

import (
	"context"
	"crypto/tls"
	"net"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	redisPackage = "org.apache.nifi.redis.service."
	redisBundle  = "nifi-redis-nar"
	poolAPI      = "org.apache.nifi.redis.RedisConnectionPool"
)

func redisPool() sdk.ServiceType {
	const scope = sdk.EnvironmentScope
	properties := []sdk.Property{
		{Name: "Redis Mode", Allowed: sdk.Choices("Standalone", "Sentinel", "Cluster"), Default: "Standalone", Required: true, Description: "How Redis is run."},
		{Name: "Connection String", Required: true, Expressions: scope, Description: "host:port, or several sentinels or cluster nodes with commas between."},
		{Name: "Database Index", Kind: sdk.NonNegativeInteger, Default: "0", Required: true, Expressions: scope, Description: "The database's number."},
		{Name: "Communication Timeout", Kind: sdk.Duration, Default: "10 seconds", Required: true, Description: "How long to wait for a connection or an answer."},
		{Name: "Cluster Max Redirects", Kind: sdk.NonNegativeInteger, Default: "5", Required: true, Description: "How often a command follows a key to another node."},
		{Name: "Sentinel Master", Expressions: scope, Description: "The name that the sentinels know the master by."},
		{Name: "Username", Expressions: scope, Description: "The account."},
		{Name: "Password", Sensitive: true, Expressions: scope, Description: "Its password."},
		{Name: "Sentinel Username", Expressions: scope, Description: "The account at the sentinels."},
		{Name: "Sentinel Password", Sensitive: true, Expressions: scope, Description: "Its password."},
		{Name: "SSL Context Service", Service: tlscontext.API, Description: "Connects over TLS, with these keys and authorities."},
		{Name: "Pool - Max Total", Kind: sdk.Integer, Default: "8", Required: true, Description: "The most connections to a server."},
		{Name: "Pool - Max Wait Time", Kind: sdk.Duration, Default: "10 seconds", Required: true, Description: "How long to wait for one to be free."},
	}
	for _, name := range []string{
		"Max Idle", "Min Idle", "Block When Exhausted", "Min Evictable Idle Time", "Time Between Eviction Runs", "Num Tests Per Eviction Run",
		"Test On Create", "Test On Borrow", "Test On Return", "Test While Idle",
	} {
		properties = append(properties, sdk.Property{Name: "Pool - " + name, Ignored: true, Description: "Tunes Java's pool."})
	}
	return sdk.ServiceType{New: newPool, Provides: []string{poolAPI}, Descriptor: sdk.Descriptor{
		Type: redisPackage + "RedisConnectionPoolService", Bundle: redisBundle, Needs: []sdk.Grant{sdk.Connect}, Properties: properties,
		Description: "Connects to Redis.", Tags: []string{"redis", "cache"},
	}}
}

type pool struct {
	sdk.Config
	addresses []string
	client    redis.UniversalClient
}

func newPool(c sdk.Config) (any, error) {
	p, mode := &pool{Config: c}, c.Get("Redis Mode").Text
	for address := range strings.SplitSeq(c.Get("Connection String").Text, ",") {
		p.addresses = append(p.addresses, strings.TrimSpace(address))
		if _, _, err := net.SplitHostPort(strings.TrimSpace(address)); err != nil {
			return nil, sdk.Invalid("Connection String", "%q is not host:port", address)
		}
	}
	switch {
	case mode == "Standalone" && len(p.addresses) > 1:
		return nil, sdk.Invalid("Connection String", "names one server in this mode")
	case mode == "Sentinel" && !c.Get("Sentinel Master").IsSet:
		return nil, sdk.Invalid("Sentinel Master", "is required in this mode")
	}
	return p, nil
}

// silenceLibrary keeps the library off the terminal: its errors reach the components' own logs.
var silenceLibrary = sync.OnceFunc(logging.Disable)

func (p *pool) Start(context.Context) error {
	silenceLibrary()
	timeout := p.Get("Communication Timeout").Duration()
	options := &redis.UniversalOptions{
		Addrs: p.addresses, DB: p.Get("Database Index").Int(), Dialer: p.dial, MaxRedirects: p.Get("Cluster Max Redirects").Int(),
		Username: p.Get("Username").Text, Password: p.Get("Password").Text, MasterName: p.Get("Sentinel Master").Text,
		SentinelUsername: p.Get("Sentinel Username").Text, SentinelPassword: p.Get("Sentinel Password").Text,
		DialTimeout: timeout, ReadTimeout: timeout, WriteTimeout: timeout, ContextTimeoutEnabled: true, DisableIdentity: true, Protocol: 2,
		PoolSize: max(p.Get("Pool - Max Total").Int(), 0), PoolTimeout: p.Get("Pool - Max Wait Time").Duration(),
	}
	switch p.Get("Redis Mode").Text {
	case "Sentinel":
		p.client = redis.NewFailoverClient(options.Failover())
	case "Cluster":
		p.client = redis.NewClusterClient(options.Cluster())
	default:
		p.client = redis.NewClient(options.Simple())
	}
	return nil
}

func (p *pool) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := p.Host.Dial(ctx, network, address)
	keys := tlscontext.Of(p.Get("SSL Context Service"))
	if err != nil || keys == nil {
		return conn, err
	}
	config := keys.TLSConfig()
	config.ServerName, _, _ = net.SplitHostPort(address)
	return tls.Client(conn, config), nil
}

func (p *pool) Stop(context.Context) error { return p.client.Close() }
