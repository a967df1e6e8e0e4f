package api

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"regexp"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
)

const (
	ticketLife     = 30 * time.Second
	ticketsPerUser = 100
)

var contentPath = regexp.MustCompile(`^` + nifiAPI + `/(flowfile-queues/[\w-]+/flowfiles/[\w-]+/content|provenance-events/\d+/content/(input|output))$`)

// downloadRoutes let a browser stream content to disk. A link cannot carry a bearer
// token, and a script that adds one must hold all of the reply in memory.
func downloadRoutes() []*route {
	return []*route{
		post("/downloads", auth.Operator, "Gives a ticket for one download of queued or past content", issueTicket).creates(),
		raw(http.MethodGet, "/downloads/{ticket}", anyone, "Downloads the content that a ticket is for", echo.MIMEOctetStream, redeemTicket),
	}
}

// ticket is a request that is put off. It is checked only when it is made, so it dies with the login.
type ticket struct {
	owner                       resultOwner
	path, authorization, tenant string
}

type tickets struct {
	mu      sync.Mutex
	open    map[string]ticket
	byOwner map[resultOwner]int
}

func (t *tickets) add(issued ticket) (secret string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == nil {
		t.open, t.byOwner = map[string]ticket{}, map[resultOwner]int{}
	}
	if t.byOwner[issued.owner] >= ticketsPerUser {
		return "", refusal.Throttled.Errorf("You have %d downloads that have not begun.", ticketsPerUser)
	}
	secret = rand.Text()
	t.open[secret] = issued
	t.byOwner[issued.owner]++
	time.AfterFunc(ticketLife, func() { t.take(secret) })
	return secret, nil
}

func (t *tickets) take(secret string) (taken ticket, found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if taken, found = t.open[secret]; found {
		delete(t.open, secret)
		if t.byOwner[taken.owner]--; t.byOwner[taken.owner] == 0 {
			delete(t.byOwner, taken.owner)
		}
	}
	return taken, found
}

func issueTicket(c *call, in *dto.DownloadRequest) (out dto.DownloadTicket, err error) {
	if !contentPath.MatchString(in.Path) {
		return out, refusal.Invalid.Errorf("The path must be that of a queued FlowFile's content, or of an event's.")
	}
	header := c.Request().Header
	out.Ticket, err = c.server.tickets.add(ticket{c.owner(), in.Path, header.Get(echo.HeaderAuthorization), header.Get(tenantHeader)})
	return out, err
}

func redeemTicket(c *call) error {
	t, found := c.server.tickets.take(c.param("ticket"))
	if !found {
		return refusal.NotFound.Errorf("This download has been used, or has expired. Start it again.")
	}
	request := c.Request().Clone(c.ctx())
	request.URL = &url.URL{Path: t.path}
	request.Header.Set(echo.HeaderAuthorization, t.authorization)
	request.Header.Set(tenantHeader, t.tenant)
	c.server.ServeHTTP(c.Response(), request)
	return nil
}
