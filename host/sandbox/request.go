package sandbox

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/runnelhq/runnel/sdk"
)

// newTransport has no proxy, so every connection is one that the Env has allowed.
func newTransport(env func() sdk.Env) *http.Transport {
	var dialling atomic.Int32
	return &http.Transport{
		// A dial outlives a request that gives up on it, so it has limits of its own.
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			defer dialling.Add(-1)
			if dialling.Add(1) > maxDials {
				return nil, fmt.Errorf("over the limit of %d connections being opened", maxDials)
			}
			ctx, cancel := context.WithTimeout(ctx, httpTimeout)
			defer cancel()
			return env().Dial(ctx, network, address)
		},
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		TLSHandshakeTimeout:    10 * time.Second,
		MaxResponseHeaderBytes: maxHeaderBytes,
		MaxConnsPerHost:        maxDials,
		MaxIdleConns:           maxExchanges,
		MaxIdleConnsPerHost:    maxExchanges,
		IdleConnTimeout:        httpTimeout,
	}
}

var (
	// hostHeaders would steer the connection, or reach another site at a granted address.
	hostHeaders = []string{"Host", "Connection", "Keep-Alive", "Proxy-Connection", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}
	// portableHeaders follow a redirect to another origin. Any other may be a credential.
	portableHeaders = []string{"Accept", "Accept-Encoding", "Accept-Language", "Content-Encoding", "Content-Type", "Range", "User-Agent"}
)

func newRequest(ctx context.Context, method, address string, headers iter.Seq2[string, string]) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	} else if strings.EqualFold(method, http.MethodConnect) {
		return nil, errors.New("a plugin may not use the method CONNECT")
	}
	for name, value := range headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf("the header %.80q has a character that HTTP does not allow", name)
		} else if slices.Contains(hostHeaders, http.CanonicalHeaderKey(name)) {
			return nil, fmt.Errorf("a plugin may not set the header %s", name)
		}
		request.Header.Add(name, value)
	}
	if request.Header["User-Agent"] == nil {
		request.Header.Set("User-Agent", "Runnel")
	}
	if user := request.URL.User; user != nil && request.Header["Authorization"] == nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	request.URL.User = nil
	return request, checkURL(request.URL)
}

// withoutURL keeps the secrets that a URL may hold out of logs and attributes.
func withoutURL(err error) error {
	if bad, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the URL is not valid: %w", bad.Err)
	}
	return err
}

func checkURL(u *url.URL) error {
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return errors.New("the URL must start with http:// or https:// and a host")
	}
	return nil
}

// redirect gives the request that a response asks for, or nil, and says whether
// it has the same body.
func redirect(from *http.Request, response *http.Response) (next *http.Request, sameBody bool, err error) {
	status, location := response.StatusCode, response.Header.Get("Location")
	if location == "" || !slices.Contains([]int{301, 302, 303, 307, 308}, status) {
		return nil, false, nil
	}
	next = from.Clone(from.Context())
	if next.URL, err = from.URL.Parse(location); err != nil {
		return nil, false, fmt.Errorf("a redirect: %w", withoutURL(err))
	} else if err := checkURL(next.URL); err != nil {
		return nil, false, fmt.Errorf("a redirect: %w", err)
	} else if from.URL.Scheme == "https" && next.URL.Scheme == "http" {
		return nil, false, errors.New("a redirect leads from https to http")
	}
	next.Host, next.URL.User = "", nil
	if next.URL.Scheme != from.URL.Scheme || !strings.EqualFold(next.URL.Host, from.URL.Host) {
		maps.DeleteFunc(next.Header, func(name string, _ []string) bool { return !slices.Contains(portableHeaders, name) })
	}
	becomesGet := status == http.StatusSeeOther && from.Method != http.MethodHead || status < http.StatusSeeOther && from.Method == http.MethodPost
	if becomesGet {
		next.Method = http.MethodGet
		maps.DeleteFunc(next.Header, func(name string, _ []string) bool { return strings.HasPrefix(name, "Content-") })
	}
	return next, !becomesGet, nil
}
