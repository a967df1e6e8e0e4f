package api

import (
	"net/http"
	"reflect"
	"time"

	"github.com/runnelhq/runnel/host/auth"
)

const (
	nifiAPI   = "/nifi-api"
	runnelAPI = "/runnel-api"

	// anyone is the role of a route that needs no login. The empty role admits nobody.
	anyone auth.Role = "anyone"

	maxBody     = 16 << 20
	maxFlowFile = 128 << 20
	maxAsset    = 1 << 30
	maxLogin    = 16 << 10

	bodyPatience   = time.Minute
	uploadPatience = 30 * time.Minute
)

// route is one operation. The router, the checks and the OpenAPI document all come from it.
type route struct {
	// path names its parameters in braces.
	method, path string
	role         auth.Role
	summary      string
	status       int
	query        []string
	// in and out are the JSON bodies' types. takes and gives name other media.
	in, out      reflect.Type
	takes, gives string
	limit        int64
	// mainOnly keeps it from other tenants, and flowless lets it work while the
	// tenant's data directory does not.
	mainOnly, flowless bool
	handle             func(*call) error
}

// raw declares a route that writes its own reply.
func raw(method, path string, role auth.Role, summary, gives string, handle func(*call) error) *route {
	return &route{method: method, path: path, role: role, summary: summary, status: http.StatusOK, gives: gives, limit: maxBody, handle: handle}
}

// ask declares a route with no JSON in its request.
func ask[Out any](method, path string, role auth.Role, summary string, answer func(*call) (Out, error)) *route {
	r := raw(method, path, role, summary, "", nil)
	r.out, r.handle = reflect.TypeFor[Out](), func(c *call) error {
		out, err := answer(c)
		if err != nil {
			return err
		}
		return c.reply(r.status, &out)
	}
	return r
}

func get[Out any](path string, role auth.Role, summary string, answer func(*call) (Out, error)) *route {
	return ask(http.MethodGet, path, role, summary, answer)
}

// send declares a route that takes JSON.
func send[In, Out any](method, path string, role auth.Role, summary string, answer func(*call, *In) (Out, error)) *route {
	r := ask(method, path, role, summary, func(c *call) (out Out, err error) {
		in := new(In)
		if err := c.decode(in); err != nil {
			return out, err
		}
		return answer(c, in)
	})
	r.in = reflect.TypeFor[In]()
	return r
}

func post[In, Out any](path string, role auth.Role, summary string, answer func(*call, *In) (Out, error)) *route {
	return send(http.MethodPost, path, role, summary, answer)
}

func put[In, Out any](path string, role auth.Role, summary string, answer func(*call, *In) (Out, error)) *route {
	return send(http.MethodPut, path, role, summary, answer)
}

func (r *route) answers(status int) *route   { r.status = status; return r }
func (r *route) creates() *route             { return r.answers(http.StatusCreated) }
func (r *route) with(query ...string) *route { r.query = query; return r }
func (r *route) upTo(limit int64) *route     { r.limit = limit; return r }
func (r *route) taking(media string) *route  { r.takes = media; return r }
func (r *route) forMainTenant() *route       { r.mainOnly = true; return r }
func (r *route) withoutFlow() *route         { r.flowless = true; return r }

func under(prefix string, groups ...[]*route) (all []*route) {
	for _, routes := range groups {
		for _, r := range routes {
			r.path = prefix + r.path
			all = append(all, r)
		}
	}
	return all
}

func routes() []*route {
	return append(
		under(nifiAPI, accessRoutes(), systemRoutes(), typeRoutes(), groupRoutes(), scheduleRoutes(), processorRoutes(), serviceRoutes(),
			extensionRoutes(), connectionRoutes(), canvasRoutes(), snippetRoutes(), searchRoutes(), fileRoutes(), templateRoutes(), variableRoutes(),
			parameterRoutes(), assetRoutes(), queueRoutes(), provenanceRoutes(), lineageRoutes(), statusRoutes(), counterRoutes(),
			bulletinRoutes(), metricsRoutes(), auditRoutes(), registryRoutes(), versionRoutes()),
		under(runnelAPI, downloadRoutes(), traceRoutes(), needsRoutes(), placingRoutes(), layoutRoutes(), undoRoutes(),
			oidcRoutes(), userRoutes(), tenantRoutes(), pluginRoutes(), trialRoutes(), codeRoutes(), bucketRoutes(), eventRoutes(), documentRoutes())...)
}
