package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
)

const maxAnswerSize = 1 << 20

type source struct {
	client   *httpclient.Client
	endpoint *url.URL
	header   httpclient.Header
	// grant has the fields that get a first token, and common those of every request.
	grant, common    url.Values
	window, lifetime time.Duration

	current atomic.Pointer[token]
	// turn is held while renewing, and guards refresh. A wait for it can be cancelled.
	turn    chan struct{}
	refresh string
}

type token struct {
	text    string
	renewAt time.Time
}

func (t *token) valid() bool { return t != nil && time.Now().Before(t.renewAt) }

func (s *source) Token(ctx context.Context) (string, error) {
	if t := s.current.Load(); t.valid() {
		return t.text, nil
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if t := s.current.Load(); t.valid() {
		return t.text, nil
	}
	if s.refresh != "" {
		if text, err := s.request(ctx, url.Values{"grant_type": {refreshGrant}, refreshGrant: {s.refresh}}); err == nil {
			return text, nil
		}
	}
	text, err := s.request(ctx, s.grant)
	if err != nil {
		return "", fmt.Errorf("cannot get an OAuth2 token from %s: %w", s.endpoint.Host, err)
	}
	return text, nil
}

func (s *source) Reject(text string) {
	if t := s.current.Load(); t != nil && t.text == text {
		s.current.CompareAndSwap(t, nil)
	}
}

func (s *source) Stop(context.Context) error {
	s.client.Close()
	return nil
}

type answer struct {
	AccessToken  string      `json:"access_token"`
	RefreshToken string      `json:"refresh_token"`
	ExpiresIn    json.Number `json:"expires_in"`
	Error        string      `json:"error"`
}

// errorCodes are all that is quoted of a refusal, since the rest may repeat a secret.
var errorCodes = []string{"invalid_request", "invalid_client", "invalid_grant", "unauthorized_client", "unsupported_grant_type", "invalid_scope"}

func (s *source) request(ctx context.Context, grant url.Values) (string, error) {
	form, asked := []byte(grant.Encode()), time.Now()
	if len(s.common) > 0 {
		form = append(append(form, '&'), s.common.Encode()...)
	}
	response, err := s.client.Do(ctx, httpclient.Request{
		Method: http.MethodPost, URL: s.endpoint, Header: s.header, Body: &httpclient.Body{Bytes: form, Length: int64(len(form))},
	})
	if err != nil {
		return "", err
	}
	defer response.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerSize))
	if err != nil {
		return "", err
	}
	var a answer
	switch err := json.Unmarshal(data, &a); {
	case slices.Contains(errorCodes, a.Error):
		return "", fmt.Errorf("status %d, %s", response.Status, a.Error)
	case response.Status/100 != 2:
		return "", fmt.Errorf("status %d", response.Status)
	case err != nil || a.AccessToken == "":
		return "", errors.New("the answer is not JSON with an access_token")
	}
	lifetime := s.lifetime
	if seconds, err := a.ExpiresIn.Float64(); err == nil {
		const century = 100 * 365 * 24 * 3600
		lifetime = time.Duration(min(max(seconds, 0), century)) * time.Second
	}
	s.refresh = cmp.Or(a.RefreshToken, s.refresh)
	s.current.Store(&token{a.AccessToken, asked.Add(lifetime - s.window)})
	return a.AccessToken, nil
}
