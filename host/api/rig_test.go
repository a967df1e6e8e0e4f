package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/tenant"
	"github.com/runnelhq/runnel/sdk"
)

const password = "correct horse"

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// rig is a real server on loopback, and a client that is logged in as its admin.
type rig struct {
	client
	dir     string
	options Options
	log     lockedBuffer
	stop    func()
	// unstick lets the Stuck processor return.
	unstick chan struct{}
	disk    disk.Disk
}

// testTypes are Teller, which is careless with its secret and keeps state and a
// counter, and Stuck, which ignores a stop.
func (r *rig) testTypes() []sdk.ProcessorType {
	success := []sdk.Relationship{{Name: sdk.Success}}
	return []sdk.ProcessorType{{
		Descriptor: sdk.Descriptor{Type: "Teller", Relationships: success, Properties: []sdk.Property{{Name: "Password", Sensitive: true, Required: true}}},
		New: func(c sdk.Config) (sdk.Processor, error) {
			return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
				secret := c.Get("Password").Text
				c.Host.Log().Error("refused "+secret, "error", errors.New(secret))
				s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: "ftp://user:" + secret + "@host", Details: secret})
				s.State(sdk.NodeState).Set("length", strconv.Itoa(len(secret)))
				s.Count("told", 1)
				return sdk.Success, nil
			}), nil
		},
	}, {
		Descriptor: sdk.Descriptor{Type: "Stuck", Relationships: success},
		New: func(sdk.Config) (sdk.Processor, error) {
			return sdk.Each(func(context.Context, sdk.Session, sdk.FlowFile) (string, error) { <-r.unstick; return sdk.Success, nil }), nil
		},
	}}
}

func newRig(t *testing.T, adjust ...func(*rig)) *rig {
	t.Parallel()
	r := &rig{client: client{t: t}, dir: t.TempDir(), unstick: make(chan struct{})}
	for _, fn := range adjust {
		fn(r)
	}
	r.open()
	t.Cleanup(func() {
		close(r.unstick)
		r.stop()
		require.NotContains(t, r.log.String(), "a request failed")
	})
	if _, exists := r.options.Hub.Users.User("admin"); !exists {
		require.NoError(t, r.options.Hub.Users.Add(auth.User{Name: "admin", Tenant: tenant.Main, Role: auth.Admin}, new(password)))
	}
	r.token = r.logIn("admin").token
	return r
}

func (r *rig) open() {
	cache, err := expr.NewCache()
	require.NoError(r.t, err)
	catalog := &plan.Catalog{}
	require.NoError(r.t, errors.Join(catalog.AddProcessors(append(builtin.Processors(), r.testTypes()...)...), catalog.AddServices(builtin.Services()...)))
	r.options.Hub, err = tenant.Open(tenant.Options{
		Disk: r.disk, Dir: r.dir, Bind: "127.0.0.1", Log: slog.New(slog.NewTextHandler(&r.log, nil)), Compiler: plan.Compiler{Catalog: catalog, Expressions: cache},
	})
	require.NoError(r.t, err)
	handler, err := New(r.options)
	require.NoError(r.t, err)
	server := httptest.NewServer(handler)
	r.url, r.stop = server.URL, func() {
		handler.EndStreams()
		server.Close()
		require.NoError(r.t, r.options.Hub.Close())
		cache.Close()
	}
}

func (r *rig) restart() {
	r.stop()
	r.open()
}

func (r *rig) tryLogIn(name, password string) reply {
	return client{t: r.t, url: r.url}.with("Content-Type", "application/x-www-form-urlencoded").
		do("POST", "/access/token", url.Values{"username": {name}, "password": {password}}.Encode())
}

func (r *rig) logIn(name string) client {
	return client{t: r.t, url: r.url, token: r.tryLogIn(name, password).is(201).text}
}

// addUser gives a client of a new user, in a tenant that is made if need be.
func (r *rig) addUser(tenantName, name string, role auth.Role) client {
	r.do("POST", "/runnel-api/tenants", object{"name": tenantName})
	r.with(tenantHeader, tenantName).do("POST", "/runnel-api/users", object{"name": name, "role": role, "password": password}).is(201)
	return r.logIn(name)
}

type client struct {
	t          *testing.T
	url, token string
	headers    [][2]string
}

func (c client) with(name, value string) client {
	c.headers = append(c.headers[:len(c.headers):len(c.headers)], [2]string{name, value})
	return c
}

// send takes a string as the body, and anything else as JSON. NiFi's prefix may be left out.
func (c client) send(method, path string, body any) *http.Response {
	c.t.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		require.NoError(c.t, err)
		text = string(encoded)
	}
	if !strings.HasPrefix(path, runnelAPI) && !strings.HasPrefix(path, "/nifi") && path != healthPath {
		path = nifiAPI + path
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(text))
	require.NoError(c.t, err)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	for _, header := range c.headers {
		if request.Header.Set(header[0], header[1]); header[0] == "Host" {
			request.Host = header[1]
		}
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(c.t, err)
	return response
}

func (c client) do(method, path string, body any) reply {
	c.t.Helper()
	response := c.send(method, path, body)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	r := reply{t: c.t, request: method + " " + path, status: response.StatusCode, header: response.Header, text: string(data)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&r.value) // not every reply is JSON
	return r
}

func (c client) get(path string) reply { c.t.Helper(); return c.do("GET", path, nil).is(200) }

func (c client) upload(path string, parts map[string]string) reply {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for name, value := range parts {
		require.NoError(c.t, form.WriteField(name, value))
	}
	require.NoError(c.t, form.Close())
	return c.with("Content-Type", form.FormDataContentType()).do("POST", path, body.String())
}

type reply struct {
	t             *testing.T
	request, text string
	status        int
	header        http.Header
	value         any
}

func (r reply) is(status int, words ...string) reply {
	r.t.Helper()
	require.Equal(r.t, status, r.status, "%s: %.500s", r.request, r.text)
	for _, word := range words {
		require.Contains(r.t, r.text, word, r.request)
	}
	return r
}

// at follows keys and indexes, parted by slashes.
func (r reply) at(path string) reply {
	for key := range strings.SplitSeq(path, "/") {
		list, _ := r.value.([]any)
		members, _ := r.value.(object)
		if index, err := strconv.Atoi(key); err == nil && index < len(list) {
			r.value = list[index]
		} else {
			r.value = members[key]
		}
	}
	return r
}

func (r reply) str(path string) string { return fmt.Sprint(r.at(path).value) }

// all gives one thing of each element of a list.
func (r reply) all(list, path string) (values []string) {
	elements, _ := r.at(list).value.([]any)
	for _, r.value = range elements {
		values = append(values, r.str(path))
	}
	return values
}

// create makes a component in a group, and gives its ID.
func (c client) create(group, kind string, component object) string {
	c.t.Helper()
	return c.do("POST", "/process-groups/"+group+"/"+kind, object{"revision": object{"version": 0}, "component": component}).is(201).str("id")
}

func (c client) revision(path string) any { c.t.Helper(); return c.get(path).at("revision").value }

func (c client) update(path string, component object) reply {
	c.t.Helper()
	return c.do("PUT", path, object{"revision": c.revision(path), "component": component})
}

func (c client) configure(processor string, properties object) reply {
	c.t.Helper()
	return c.update("/processors/"+processor, object{"config": object{"properties": properties}})
}

func (c client) setState(path, state string) reply {
	c.t.Helper()
	return c.do("PUT", path+"/run-status", object{"revision": c.revision(path), "state": state})
}

func (c client) remove(path string) reply {
	c.t.Helper()
	return c.do("DELETE", path+"?version="+c.get(path).str("revision/version"), nil)
}

func (c client) schedule(group, state string) {
	c.t.Helper()
	c.do("PUT", "/flow/process-groups/"+group, object{"state": state}).is(200)
}

// apply makes a group from YAML, and gives the IDs of it and of what is in it by name.
// A connection is named by its ends, as in "A>B".
func (c client) apply(name, yaml string) map[string]string {
	c.t.Helper()
	return c.idsIn(c.do("POST", "/runnel-api/flow/apply?group="+name, yaml).is(200).str("groupId"))
}

func (c client) idsIn(group string) map[string]string {
	ids, canvas := map[string]string{"": group}, c.get("/flow/process-groups/"+group).at("processGroupFlow/flow")
	for _, kind := range []string{"processors", "processGroups", "inputPorts", "outputPorts"} {
		for i, name := range canvas.all(kind, "component/name") {
			ids[name] = canvas.all(kind, "id")[i]
		}
	}
	for i, id := range canvas.all("connections", "id") {
		ids[canvas.all("connections", "component/source/name")[i]+">"+canvas.all("connections", "component/destination/name")[i]] = id
	}
	services := c.get("/flow/process-groups/" + group + "/controller-services?includeAncestorGroups=false")
	for i, name := range services.all("controllerServices", "component/name") {
		ids[name] = services.all("controllerServices", "id")[i]
	}
	return ids
}

func (c client) await(path, field, want string) {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); c.get(path).str(field) != want; time.Sleep(5 * time.Millisecond) {
		require.True(c.t, time.Now().Before(deadline), "%s has %s, not %s", path, c.get(path).str(field), want)
	}
}

func (c client) awaitQueued(connection string, count int) {
	c.t.Helper()
	c.await("/connections/"+connection, "status/aggregateSnapshot/flowFilesQueued", strconv.Itoa(count))
}

func (c client) runOnce(processor string) {
	c.t.Helper()
	c.setState("/processors/"+processor, "RUN_ONCE").is(200)
	c.await("/processors/"+processor, "status/aggregateSnapshot/activeThreadCount", "0")
}

// line makes three FlowFiles an hour, changes them, and leaves them before End.
const line = `
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: hello, Batch Size: 3}}
  - {name: Change, type: ReplaceText, properties: {Search Value: hello, Replacement Value: bye}, terminate: failure}
  - {name: End, type: LogAttribute, terminate: success, state: disabled}
connections:
  - {from: Make, to: Change}
  - {from: Change, to: End}
`

func (c client) awaitStatus(path string, status int) {
	c.t.Helper()
	require.Eventually(c.t, func() bool { return c.do("GET", path, nil).status == status }, 30*time.Second, 5*time.Millisecond)
}
