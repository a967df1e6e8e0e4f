package api

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
)

func (c client) evaluate(id, text string, sample any) reply {
	c.t.Helper()
	return c.do("POST", "/runnel-api/components/"+id+"/evaluate", object{"expression": text, "sample": sample})
}

func (c client) try(id string, request object) reply {
	c.t.Helper()
	return c.do("POST", "/runnel-api/processors/"+id+"/trial", request).is(200)
}

func (r reply) contents() (all []string) {
	for _, encoded := range r.all("outputs", "content") {
		content, err := base64.StdEncoding.DecodeString(encoded)
		require.NoError(r.t, err)
		all = append(all, string(content))
	}
	return all
}

func with(properties object) object { return object{"properties": properties} }

func TestAnExpressionSeesItsGroupAndNoSecret(t *testing.T) {
	r := newRig(t)
	guest := r.addUser("guest", "guest", auth.Editor)
	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"env:PATH"}}).is(200)
	ids := guest.apply("g", line+"variables: {unit: kg}\n")
	context := guest.do("POST", "/parameter-contexts", object{"revision": object{"version": 0}, "component": object{"name": "keys", "parameters": []object{
		{"parameter": object{"name": "key", "sensitive": true, "value": "hunter2"}}, {"parameter": object{"name": "city", "value": "Oslo"}},
		{"parameter": object{"name": "alias", "value": "#{key}"}},
	}}}).is(201).str("id")
	guest.update("/process-groups/"+ids[""], object{"parameterContext": object{"id": context}}).is(200)
	guest.runOnce(ids["Make"])
	samples := guest.get("/runnel-api/processors/" + ids["Change"] + "/samples")
	require.Len(t, samples.all("samples", "uuid"), 3)
	evaluate := func(text string) reply {
		return guest.evaluate(ids["Change"], text, samples.at("samples/0").value).is(200)
	}

	for text, want := range map[string]string{
		"${fileSize:plus(1)} ${unit} #{city}": "6 kg Oslo", "${uuid}": samples.str("samples/0/uuid"), "${PATH}[${HOME}]": "********[]",
		"${nextInt()}": "0", "${literal('#{key}'):evaluateELString()}": "", "#{alias}": "#{key}",
	} {
		require.Equal(t, want, evaluate(text).str("result"), text)
	}
	for _, text := range []string{"#{key}", "${#{key}:toUpper()}"} {
		require.NotContains(t, evaluate(text).is(200, "is sensitive").text, "hunter2")
	}
	evaluate("é ${a:toUper()}").is(200, `"column":7`, "toUper", `"failed":false`)
	evaluate("${fileSize:divide(0)}").is(200, `"failed":true`)
	require.Len(t, evaluate("${unit:repeat(100000)}").is(200, `"truncated":true`).str("result"), 64<<10)
	r.addUser("guest", "operator", auth.Operator).evaluate(ids["Change"], "x", nil).is(403)
	guest.get("/runnel-api/expressions/functions").is(200, `"name":"substring","help":"The part`, `"arguments":["from","to"],"optional":1`)
}

func TestATrialAndAPreviewChangeNothing(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", line+"variables: {who: Ada}\n")
	r.runOnce(ids["Make"])
	change := "/processors/" + ids["Change"]
	before, sample := r.get(change).at("component").value, r.get("/runnel-api"+change+"/samples").at("samples/0").value

	tried := r.try(ids["Change"], object{"sample": sample, "config": with(object{"Replacement Value": "hi ${who}"})})
	require.Equal(t, []string{"hi Ada"}, tried.contents())
	require.Equal(t, []string{"success"}, tried.all("outputs", "relationship"))
	require.Equal(t, []string{"bye you"}, r.try(ids["Change"], object{"sample": object{"content": "hello you"}}).contents())
	require.Equal(t, []string{"hello", "hello", "hello"}, r.try(ids["Make"], nil).contents())
	many := r.try(ids["Make"], object{"config": with(object{"Batch Size": "150"})}).is(200, `"total":150`)
	require.Len(t, many.contents(), 100)
	r.try(ids["End"], object{"sample": object{"attributes": object{"colour": "teal"}}}).is(200, `"level":"INFO"`, "teal")
	r.try(ids["Change"], nil).is(200, "it needs a sample")
	r.try(ids["Change"], object{"sample": sample, "config": with(object{"Search Value": "("})}).is(200, `"problems":["property`, "unclosed group")
	r.do("POST", "/runnel-api"+change+"/preview", with(object{"Search Value": "("})).is(200, "unclosed group")

	require.Equal(t, before, r.get(change).at("component").value)
	r.awaitQueued(ids["Make>Change"], 3)
	require.NoDirExists(t, filepath.Join(r.dir, "trial"))
	r.get("/flow/history?offset=0&count=100").is(200, `"operation":"Try"`)
}

func TestATrialUsesDisabledServicesAndMasksSecrets(t *testing.T) {
	r := newRig(t)
	ids := r.apply("g", `
services: [{name: In, type: CSVReader}, {name: Out, type: JsonRecordSetWriter}]
processors:
  - {name: Convert, type: ConvertRecord, properties: {Record Reader: In, Record Writer: Out}}
  - {name: Tell, type: Teller, properties: {Password: hunter2-saved}}`)
	require.Equal(t, []string{`[{"a":1}]`}, r.try(ids["Convert"], object{"sample": object{"content": "a\n1\n"}}).contents())
	for _, given := range []string{"********", "hunter2-typed"} {
		told := r.try(ids["Tell"], object{"sample": object{}, "config": with(object{"Password": given})})
		require.NotContains(t, told.is(200, "refused ********").text, "hunter2")
	}
	r.do("POST", "/runnel-api/controller-services/"+ids["In"]+"/preview", with(object{"No Such": "x"})).is(200, "has no such property")
}

func TestATrialActsOutsideOnlyWithConsentAndGrants(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t)
	flow := fmt.Sprintf(`
processors:
  - {name: Put, type: PutFile, properties: {Directory: %[1]q}}
  - {name: Get, type: GetFile, properties: {Input Directory: %[1]q}}
  - {name: Listen, type: ListenHTTP, properties: {Listening Port: 9}}`, dir)
	sample := object{"content": "kept", "attributes": object{"filename": "file"}}
	guest := r.addUser("guest", "guest", auth.Editor)
	guest.try(guest.apply("g", flow)["Put"], object{"sample": sample, "consent": true}).is(200, "not granted", `"relationship":"failure"`)
	ids := r.apply("g", flow)
	r.try(ids["Put"], object{"sample": sample}).is(200, `"needsConsent":true`)
	require.NoFileExists(t, filepath.Join(dir, "file"))

	r.try(ids["Put"], object{"sample": sample, "consent": true}).is(200, `"relationship":"success"`)
	require.Equal(t, []string{"kept"}, r.try(ids["Get"], object{"consent": true}).contents())
	content, err := os.ReadFile(filepath.Join(dir, "file"))
	require.NoError(t, err)
	require.Equal(t, "kept", string(content))
	r.try(ids["Listen"], object{"consent": true}).is(200, "can only be started")
}

func TestATrialEndsWithTheTenantsGrants(t *testing.T) {
	r := newRig(t)
	called, hungUp := make(chan struct{}), make(chan struct{})
	service := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		close(called)
		<-request.Context().Done()
		close(hungUp)
	}))
	defer service.Close()
	guest := r.addUser("guest", "guest", auth.Editor)
	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"connect:127.0.0.1"}}).is(200)
	ids := guest.apply("g", fmt.Sprintf("processors: [{name: Call, type: InvokeHTTP, properties: {HTTP URL: %q}}]", service.URL))
	tried := make(chan reply)
	go func() {
		tried <- guest.do("POST", "/runnel-api/processors/"+ids["Call"]+"/trial", object{"consent": true})
	}()
	<-called
	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{}}).is(200)
	require.NoDirExists(t, filepath.Join(r.dir, "tenants", "guest", "trial"))
	<-hungUp
	(<-tried).is(200, `"timedOut":false`)
}

func TestEveryTypeAnswersATrialWithItsDefaults(t *testing.T) {
	r := newRig(t)
	for _, name := range r.get("/flow/processor-types").all("processorTypes", "type") {
		if name == "Stuck" {
			continue
		}
		id := r.create("root", "processors", object{"type": name})
		r.try(id, object{"sample": object{"content": "{}"}}).is(200, `"timedOut":false`)
	}
}
