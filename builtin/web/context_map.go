package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	contextMapAPI      = "org.apache.nifi.http.HttpContextMap"
	contextMapProperty = "HTTP Context Map"
	contextID          = "http.context.identifier"
)

// ContextMap declares StandardHttpContextMap.
func ContextMap() sdk.ServiceType {
	return sdk.ServiceType{New: newContextMap, Provides: []string{contextMapAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.http.StandardHttpContextMap",
		Bundle:      "nifi-http-context-map-nar",
		Description: "Keeps the requests that HandleHttpRequest has taken, until HandleHttpResponse answers them.",
		Tags:        []string{"http", "request", "response"},
		Properties: []sdk.Property{
			{Name: "Maximum Outstanding Requests", Kind: sdk.PositiveInteger, Default: "5000", Required: true, Description: "Further requests get 503."},
			{Name: "Request Expiration", Kind: sdk.Duration, Default: "1 min", Required: true, Description: "A request that waits longer gets 503."},
		},
	}}
}

type contextMap struct {
	capacity int
	expiry   time.Duration

	mu      sync.Mutex
	waiting map[string]*call
}

// call is a request that awaits its answer. Whoever takes it out of the map may write that.
type call struct {
	w http.ResponseWriter
	// answered is closed once the writing is over.
	answered chan struct{}
}

func newContextMap(c sdk.Config) (any, error) {
	return &contextMap{capacity: c.Get("Maximum Outstanding Requests").Int(), expiry: c.Get("Request Expiration").Duration(), waiting: map[string]*call{}}, nil
}

func (m *contextMap) add(id string, c *call) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.waiting) >= m.capacity {
		return false
	}
	m.waiting[id] = c
	return true
}

func (m *contextMap) take(id string) *call {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.waiting[id]
	delete(m.waiting, id)
	return c
}
