package httpclient

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// cache keeps responses that have an ETag or Last-Modified. The server is always
// asked whether one still holds, so none is served stale.
type cache struct {
	limit int64

	mu      sync.Mutex
	size    int64
	entries map[cacheKey]*cached
}

// cacheKey covers the request's headers, so that no caller gets another's answer.
type cacheKey [sha256.Size]byte

type cached struct {
	message string
	header  Header
	body    []byte
	size    int64
}

func newCache(limit int64) *cache {
	if limit <= 0 {
		return nil
	}
	return &cache{limit: limit, entries: map[cacheKey]*cached{}}
}

func (c *cache) get(key cacheKey) *cached {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[key]
}

// put makes room by dropping entries at random.
func (c *cache) put(key cacheKey, entry *cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.entries[key]; old != nil {
		c.size -= old.size
	}
	c.entries[key] = entry
	c.size += entry.size
	for other, old := range c.entries {
		if c.size <= c.limit {
			break
		} else if other != key {
			c.size -= old.size
			delete(c.entries, other)
		}
	}
}

func (c *Client) sendCached(ctx context.Context, request Request) (*Response, error) {
	if c.cache == nil || request.Method != http.MethodGet || len(request.Header.only("If-None-Match", "If-Modified-Since", "Range")) > 0 {
		return c.sendWithDigest(ctx, request)
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%q%q", request.URL, request.Header.Without("Date")))
	entry := c.cache.get(key)
	if entry != nil {
		if tag := entry.header.Get("ETag"); tag != "" {
			request.Header = request.Header.With("If-None-Match", tag)
		} else {
			request.Header = request.Header.With("If-Modified-Since", entry.header.Get("Last-Modified"))
		}
	}
	response, err := c.sendWithDigest(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case entry != nil && response.Status == http.StatusNotModified:
		response.Close()
		entry.restore(response)
	case response.Status == http.StatusOK && canKeep(response.Header):
		entry := &cached{message: response.Message, header: response.Header, size: int64(len(fmt.Sprint(response.Header)))}
		response.Body = &keeper{response.Body, c.cache, key, entry}
	}
	return response, nil
}

func canKeep(header Header) bool {
	validators := header.only("ETag", "Last-Modified")
	for _, f := range validators {
		if f.Value == "" || f.Check() != nil {
			return false
		}
	}
	return len(validators) > 0 && !strings.Contains(header.Joined().Get("Cache-Control"), "no-store")
}

// restore turns a 304 into the response that it confirms.
func (e *cached) restore(r *Response) {
	fresh := r.Header.Without("Content-Length", "Content-Encoding", "Content-Type")
	var names []string
	for _, f := range fresh {
		names = append(names, f.Name)
	}
	r.Header = append(e.header.Without(names...), fresh...)
	r.Status, r.Message, r.Body = http.StatusOK, e.message, io.NopCloser(bytes.NewReader(e.body))
}

// keeper caches a body that is read to its end, and fits.
type keeper struct {
	io.ReadCloser
	cache *cache
	key   cacheKey
	entry *cached
}

func (k *keeper) Read(p []byte) (int, error) {
	n, err := k.ReadCloser.Read(p)
	if k.entry == nil {
		return n, err
	}
	k.entry.body = append(k.entry.body, p[:n]...)
	if k.entry.size += int64(n); k.entry.size > k.cache.limit {
		k.entry = nil
	} else if errors.Is(err, io.EOF) {
		k.cache.put(k.key, k.entry)
		k.entry = nil
	}
	return n, err
}
