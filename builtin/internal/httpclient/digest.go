package httpclient

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"

	"github.com/icholy/digest"
)

// challenges has the last digest challenge, so that later requests to its server go out once.
type challenges struct {
	mu     sync.Mutex
	server string
	last   *digest.Challenge
	uses   int
}

func (c *challenges) take(server string, fresh *digest.Challenge) (_ *digest.Challenge, use int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if fresh != nil {
		c.server, c.last, c.uses = server, fresh, 0
	}
	if c.server != server {
		return nil, 0
	}
	c.uses++
	return c.last, c.uses
}

func (c *Client) sendWithDigest(ctx context.Context, request Request) (*Response, error) {
	if c.options.Digest == nil || request.elsewhere {
		return c.sendWithCookies(ctx, request)
	}
	response, err := c.answer(ctx, request, nil)
	if err != nil || response.Status != http.StatusUnauthorized {
		return response, err
	}
	if fresh, _ := digest.FindChallenge(response.Header.canonical()); fresh != nil {
		response.Close()
		return c.answer(ctx, request, fresh)
	}
	return response, nil
}

func (c *Client) answer(ctx context.Context, request Request, fresh *digest.Challenge) (*Response, error) {
	if challenge, use := c.challenges.take(request.URL.Scheme+"://"+request.URL.Host, fresh); challenge != nil {
		options := digest.Options{Method: request.Method, URI: request.URL.RequestURI(), Count: use, Username: c.options.Digest.Username()}
		options.Password, _ = c.options.Digest.Password()
		if body := request.Body; body != nil {
			options.GetBody = func() (io.ReadCloser, error) {
				if body.Open == nil {
					return io.NopCloser(bytes.NewReader(body.Bytes)), nil
				}
				return io.NopCloser(body.Open()), nil
			}
		}
		credentials, err := digest.Digest(challenge, options)
		if err != nil {
			return nil, err
		}
		request.Header = request.Header.With("Authorization", credentials.String())
	}
	return c.sendWithCookies(ctx, request)
}
