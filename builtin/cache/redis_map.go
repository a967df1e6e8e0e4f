package cache

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/runnelhq/runnel/sdk"
)

func redisClient(variant string, apis ...string) sdk.ServiceType {
	build := func(c sdk.Config) (any, error) {
		return &remote{c.Get("Redis Connection Pool").Service.(*pool), c.Get("TTL").Duration().Truncate(time.Second)}, nil
	}
	return sdk.ServiceType{New: build, Provides: apis, Descriptor: sdk.Descriptor{
		Type: redisPackage + variant + "RedisDistributedMapCacheClientService", Bundle: redisBundle, Effects: true,
		Description: "A map cache in Redis, with the keys and values that NiFi would write.", Tags: []string{"redis", "cache", "map"},
		Properties: []sdk.Property{
			{Name: "Redis Connection Pool", EarlierNames: []string{"redis-connection-pool"}, Service: poolAPI, Required: true, Description: "The connection."},
			{Name: "TTL", EarlierNames: []string{"redis-cache-ttl"}, Kind: sdk.Duration, Default: "0 secs", Required: true,
				Description: "How long an entry lasts, in whole seconds. Zero is for ever."},
		},
	}}
}

type remote struct {
	pool *pool
	ttl  time.Duration
}

// writerKey is where an entry's writer is named. In a cluster it has the entry's slot.
func writerKey(key string) string {
	if strings.Contains(key, "}") {
		return key + ":runnel"
	}
	return "{" + key + "}:runnel"
}

func (r *remote) Get(ctx context.Context, _ sdk.Session, key string) (Entry, error) {
	value, err := r.pool.client.Get(ctx, key).Result()
	if errors.Is(err, redis.Nil) {
		return Entry{}, nil
	}
	return Entry{Value: value, Found: true}, explain(err)
}

func (r *remote) Update(ctx context.Context, s sdk.Session, key, writer string, decide func(Entry) (Action, string)) error {
	// One round trip is enough for what only looks, as Wait mostly does.
	if writer == "" {
		entry, err := r.Get(ctx, s, key)
		if err != nil {
			return err
		}
		if action, _ := decide(entry); action == Leave || action == Touch {
			return nil
		}
	}
	keys := []string{key}
	if writer != "" {
		keys = append(keys, writerKey(key))
	}
	attempt := func(tx *redis.Tx) error {
		values, err := tx.MGet(ctx, keys...).Result()
		if err != nil {
			return err
		}
		value, found := values[0].(string)
		action, value := decide(Entry{Value: value, Found: found, Own: found && writer != "" && values[1] == writer})
		if action != Store && action != Remove {
			return nil
		}
		_, err = tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			if action == Remove {
				return pipe.Del(ctx, keys...).Err()
			}
			if writer != "" {
				pipe.Set(ctx, keys[1], writer, r.ttl)
			}
			return pipe.Set(ctx, key, value, r.ttl).Err()
		})
		return err
	}
	for {
		// It fails only where another writer has succeeded.
		if err := r.pool.client.Watch(ctx, attempt, key); !errors.Is(err, redis.TxFailedErr) {
			return explain(err)
		}
	}
}

func explain(err error) error {
	if err != nil {
		return fmt.Errorf("cannot use Redis: %w", err)
	}
	return nil
}
